"""A campaign's Atom feed. It shows only what a spectator sees, because feed readers keep and share copies."""

import re
from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils import translation
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page

from accounts.tokens import make_feed_key, may_read_feed
from campaign.members import private_to, spectator_of
from campaign.models import Campaign, FeedKey
from forum.reading import posts, with_extras
from logbook.chronicle import post_text, speaker_of
from web.pages import viewer_in
from web.sharing import site_address

ENTRIES = 50
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Feed(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """Date an empty feed by the campaign's start. Django would use the present, and so change the ETag."""
        began: datetime = self.feed["began"]
        return super().latest_post_date() if self.items else began


def _xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def _atom(campaign: Campaign, site: str) -> Atom1Feed:
    reader = spectator_of(campaign)
    atom = _Feed(
        title=_xml_safe(campaign.name),
        link=site + campaign.get_absolute_url(),
        feed_url=site + reverse("feed", args=[campaign.pk]),
        began=campaign.created_at,
        description="",
        subtitle=_xml_safe(campaign.description) or None,
        language=campaign.language,
    )
    latest = posts(reader).select_related("thread", "event__void__by", "author__user", "audience").order_by("-pk")
    for post in with_extras(reader, list(latest[:ENTRIES])):
        if not post.removal and (text := post_text(post)):
            void = getattr(post.event, "void", None)
            # A reader fetches an entry again only when its date has moved.
            changes = [post.created_at, post.edited_at, void and void.by.created_at]
            mark = f"〔{_('Void')}〕" if void else ""
            atom.add_item(
                title=_xml_safe(f"{mark}{post.thread.title} #{post.number}"),
                link=site + post.get_absolute_url(),
                unique_id=site + post.get_absolute_url(),
                description=linebreaksbr(_xml_safe(text)),
                author_name=_xml_safe(speaker_of(post) if post.author else campaign.name),
                pubdate=post.created_at,
                updateddate=max(filter(None, changes)),
            )
    return atom


@login_not_required
@conditional_page
def feed(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Serve the feed. Its key is in the query, which the site's logs leave out, and the feed does not repeat it."""
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    if request.method not in ("GET", "HEAD") or not may_read_feed(campaign, request.GET.get("key", "")):
        raise Http404
    with translation.override(campaign.language):
        atom = _atom(campaign, site_address(request))
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def subscribe(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    link, new_link = site_address(request) + reverse("feed", args=[campaign_id]), ""
    if viewer.in_person and "revoke" in request.POST:
        FeedKey.objects.filter(member=viewer).delete()
        messages.success(request, _("Your feed address no longer works."))
        return redirect("subscribe", campaign_id)
    if viewer.in_person and "make" in request.POST:
        new_link = f"{link}?key={make_feed_key(viewer)}"
    key = FeedKey.objects.filter(private_to(viewer, "member")).first()
    return render(request, "chronicle/subscribe.html", {"link": link, "new_link": new_link, "key": key})
