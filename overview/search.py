"""Searching a campaign. It is here and not in the forum because it filters by fleet, and also looks in the atlas."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _
from rest_framework.serializers import DateField

from campaign.members import members_ever
from campaign.models import Campaign, Member
from fleet.models import Fleet
from fleet.moves import fleets
from forum.models import Post, Thread
from forum.posts import PostSerializer
from forum.reading import threads
from forum.search import Matches, hits, likely_threads, listed_posts, search, threads_titled
from web.api.fields import Input, RowId, Search
from web.api.operations import listing
from web.api.paging import Pager, require_id_cursor
from web.forms import Form
from web.pages import page, query_number, viewer_in
from world.atlas import entries_matching

HITS_PER_PAGE = 20
# Hits are counted only this far past the page that is shown, so that a common word costs no more than a rare one.
PAGES_COUNTED_AHEAD = 4
TITLES_SHOWN = 5
ENTRIES_SHOWN = 10
THREADS_OFFERED = 100


def find_posts(viewer: Member, query: str, fleet: Fleet | None, **limits: Any) -> Matches:
    """Search the forum. With a fleet, search only its voyages and its port log."""
    found = search(viewer, query, **limits)
    if fleet is None:
        return found
    return found.filter(Q(thread=fleet.port_thread_id) | Q(thread__in=fleet.voyages.values("thread")))


class SearchFilterSerializer(Input):
    q = Search(
        "Every word must be in the post, its loot, hints or image descriptions, whatever the width, case or kana."
    )
    author_id = RowId(members_ever, source="author", required=False)
    fleet_id = RowId(fleets, source="fleet", required=False, help_text="In its voyages and its port log.")
    thread_id = RowId(threads, source="thread", required=False)
    since = DateField(required=False, help_text="On or after this day, in your time zone.")
    until = DateField(required=False, help_text="On or before this day.")


@listing("campaigns/{campaign_id}/search", PostSerializer, SearchFilterSerializer)
def search_posts(viewer: Member, campaign: Campaign, q: str = "", fleet: Fleet | None = None, **limits: Any) -> Pager:
    """Search the posts that you may read"""
    found = find_posts(viewer, q, fleet, **limits)

    def pager(beyond: int | None, newest_first: bool, count: int) -> list[tuple[int, Post]]:
        require_id_cursor(beyond)
        ids = found.first_ids(count, beyond, newest_first)
        return [(post.pk, post) for post in listed_posts(viewer, ids, newest_first)]

    return pager


class LongSelect(forms.Select):
    template_name = "forum/long_select.html"


class SearchForm(Form):
    q = forms.CharField(label=_("Words to find"), required=False, widget=forms.SearchInput)
    author = forms.ModelChoiceField(Member.objects.none(), label=_("Written by"), required=False, widget=LongSelect)
    fleet = forms.ModelChoiceField(Fleet.objects.none(), label=_("Fleet"), required=False, widget=LongSelect)
    thread = forms.ModelChoiceField(Thread.objects.none(), label=_("Thread"), required=False, widget=LongSelect)
    since = forms.DateField(label=_("On or after"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("On or before"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: QueryDict, viewer: Member, thread_id: int | None) -> None:
        super().__init__(data)
        authors, all_fleets = members_ever(viewer), fleets(viewer)
        recent = list(likely_threads(viewer, THREADS_OFFERED).values_list("pk", "title")[:THREADS_OFFERED])
        chosen = threads(viewer).filter(pk=thread_id).values_list("pk", "title") if thread_id else ()
        self._offer("author", authors, {author.pk: author.name for author in authors})
        self._offer("fleet", all_fleets, dict(all_fleets.values_list("pk", "name")))
        self._offer("thread", threads(viewer), dict([*chosen, *recent]))

    def _offer(self, name: str, allowed: QuerySet[Any], listed: dict[int, str]) -> None:
        self.limit(name, allowed)
        self.fields[name].widget.choices = [("", _("Any")), *listed.items()]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day is before the first."))

    @property
    def is_narrowed(self) -> bool:
        return any(field.value() for field in self if field.name != "q")


def _results(viewer: Member, page_number: int, *, q: str, fleet: Fleet | None, **limits: Any) -> dict[str, Any]:
    counted = (page_number + PAGES_COUNTED_AHEAD) * HITS_PER_PAGE
    ids = find_posts(viewer, q, fleet, **limits).first_ids(counted + 1)
    listed = Paginator(ids, HITS_PER_PAGE).get_page(page_number)
    shows_titles = listed.number == 1 and not fleet and not any(limits.values())
    return {
        "listed": listed,
        "more_than": counted if len(ids) > counted else None,
        "hits": hits(viewer, listed_posts(viewer, list(listed)), q),
        "titled": threads_titled(viewer, q)[:TITLES_SHOWN] if shows_titles else [],
        "entries": entries_matching(viewer, q).filter(thread=None)[:ENTRIES_SHOWN] if shows_titles else [],
    }


def search_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = SearchForm(request.GET, viewer, query_number(request, "thread"))
    context: dict[str, Any] = {}
    if form.is_valid() and any(form.cleaned_data.values()):
        with form.catching_refusal():
            context = _results(viewer, query_number(request, "page") or 1, **form.cleaned_data)
    return page(request, "forum/search.html", context, form)
