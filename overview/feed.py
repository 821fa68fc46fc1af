"""A campaign's Atom feed. Whoever's key opens it, it is read as a spectator: feed readers keep and share copies."""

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

from accounts.tokens import feed_key_of, make_feed_key, may_read_feed, revoke_feed_key
from campaign.members import spectator_of
from campaign.models import Campaign
from forum.reading import posts, with_extras
from logbook.chronicle import post_text, speaker_of
from web.pages import site_address, viewer_in

ENTRIES = 50
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Feed(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """With no entry Django would give the present time, and so another ETag at every request."""
        began: datetime = self.feed["began"]
        return super().latest_post_date() if self.items else began


@login_not_required
@conditional_page
def feed(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The key is in the query, which the site's logs leave out, and the feed does not repeat it."""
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
        revoke_feed_key(viewer)
        messages.success(request, _("Your feed address no longer works."))
        return redirect("subscribe", campaign_id)
    if viewer.in_person and "make" in request.POST:
        new_link = f"{link}?key={make_feed_key(viewer)}"
    return render(request, "chronicle/subscribe.html", {"link": link, "new_link": new_link, "key": feed_key_of(viewer)})


def _atom(campaign: Campaign, site: str) -> Atom1Feed:
    reader = spectator_of(campaign)
    atom = _Feed(
        title=_legal(campaign.name),
        link=site + campaign.get_absolute_url(),
        feed_url=site + reverse("feed", args=[campaign.pk]),
        began=campaign.created_at,
        description="",
        subtitle=_legal(campaign.description) or None,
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
                title=_legal(f"{mark}{post.thread.title} #{post.number}"),
                link=site + post.get_absolute_url(),
                unique_id=site + post.get_absolute_url(),
                description=linebreaksbr(_legal(text)),
                author_name=_legal(speaker_of(post) if post.author else campaign.name),
                pubdate=post.created_at,
                updateddate=max(filter(None, changes)),
            )
    return atom


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
