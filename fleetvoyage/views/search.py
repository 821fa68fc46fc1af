"""Search lives here because it filters by fleet, which the forum knows nothing of."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form
from campaign.models import Member
from campaign.selectors.people import members_ever
from campaign.views.acting import page, query_number, viewer_in
from fleet.models import Fleet
from fleet.selectors.fleets import fleets
from fleet.selectors.guests import guests, guests_matching
from forum.models import Post, Thread
from forum.selectors import search as finding
from forum.selectors.posts import threads
from rules import Refusal

HITS_PER_PAGE = 20
TITLES_SHOWN = 5
GUESTS_SHOWN = 10
THREADS_OFFERED = 100


class SearchForm(Form):
    q = forms.CharField(label=_("Words to find"), required=False, widget=forms.SearchInput)
    author = forms.ModelChoiceField(Member.objects.none(), label=_("Written by"), required=False)
    fleet = forms.ModelChoiceField(Fleet.objects.none(), label=_("Fleet"), required=False)
    thread = forms.ModelChoiceField(Thread.objects.none(), label=_("Thread"), required=False)
    since = forms.DateField(label=_("On or after"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("On or before"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: QueryDict, viewer: Member, thread_id: int | None) -> None:
        super().__init__(data)
        authors = members_ever(viewer)
        recent = list(finding.likely_threads(viewer, THREADS_OFFERED).values_list("pk", "title")[:THREADS_OFFERED])
        chosen = threads(viewer).filter(pk=thread_id).values_list("pk", "title") if thread_id else ()
        self._offer("author", authors, {author.pk: author.name for author in authors})
        self._offer("fleet", fleets(viewer), dict(fleets(viewer).values_list("pk", "name")))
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


def of_fleet(found: QuerySet[Post], fleet: Fleet) -> QuerySet[Post]:
    """The posts of its voyages and of its port log."""
    return found.filter(Q(thread=fleet.port_thread_id) | Q(thread__in=fleet.voyages.values("thread")))


def search(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = SearchForm(request.GET, viewer, query_number(request, "thread"))
    context: dict[str, Any] = {}
    if form.is_valid() and any(form.cleaned_data.values()):
        try:
            context = _results(viewer, query_number(request, "page") or 1, **form.cleaned_data)
        except Refusal as refusal:
            form.refusal = refusal
    return page(request, "forum/search.html", context, form)


def _results(viewer: Member, page_number: int, *, q: str, fleet: Fleet | None, **limits: Any) -> dict[str, Any]:
    found = finding.search(viewer, q, **limits)
    ids = list((of_fleet(found, fleet) if fleet else found).values_list("pk", flat=True))
    listed = Paginator(ids, HITS_PER_PAGE).get_page(page_number)
    shows_titles = listed.number == 1 and not fleet and not any(limits.values())
    return {
        "listed": listed,
        "hits": finding.hits(viewer, finding.listed_posts(viewer, list(listed)), q),
        "titled": finding.threads_titled(viewer, q)[:TITLES_SHOWN] if shows_titles else [],
        "guests": guests_matching(guests(viewer), q)[:GUESTS_SHOWN] if shows_titles else [],
    }
