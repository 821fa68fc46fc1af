"""What every page does: find who is looking, and turn a form into a write."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.models import Campaign, Event, Member, Receipt, User
from campaign.questions import BACK, Unanswered
from campaign.selectors.finding import campaign_of
from campaign.selectors.lens import through_lens
from campaign.selectors.people import members_ever, memberships, spectator_of
from campaign.spectators import may_spectate
from campaign.views.held_files import release_held_files
from campaign.writing import Caller, new_key
from rules import Refusal
from rules.dice.fair import NONCE

M = TypeVar("M", bound=Model)
T = TypeVar("T")
# Each is told of every form that was carried out. Later apps add theirs in `ready`.
AFTER_WRITE: list[Callable[[HttpRequest], None]] = [release_held_files]


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def only(rows: Iterable[T]) -> T:
    """The row that was looked for, or else 404."""
    for row in rows:
        return row
    raise Http404


def places_of(request: HttpRequest) -> list[Member]:
    """The signed-in person's memberships, read once for a request that changes none."""
    if request.method != "GET" or not hasattr(request, "places"):
        request.places = list(memberships(user_of(request))) if request.user.is_authenticated else []  # type: ignore[attr-defined]
    return list(request.places)  # type: ignore[attr-defined]


def member_in(request: HttpRequest, campaign_id: int) -> Member:
    """The signed-in person's own place. To an outsider, a campaign and all that is in it do not exist."""
    user_of(request)
    return only(member for member in places_of(request) if member.campaign_id == campaign_id)


def _member_or_spectator(request: HttpRequest, campaign_id: int) -> Member:
    member = next((member for member in places_of(request) if member.campaign_id == campaign_id), None)
    return member or spectator_of(get_object_or_404(Campaign, pk=campaign_id, open_to_spectators=True))


def lens_key(campaign_id: int) -> str:
    """Where the session keeps the id of the member whom a Master is viewing as."""
    return f"lens:{campaign_id}"


def viewer_in(request: HttpRequest, campaign_id: int) -> Member:
    """Whose eyes the page is drawn for: the person's own, or for a Master those of the player that they view as."""
    viewer = _member_or_spectator(request, campaign_id) if may_spectate(request) else member_in(request, campaign_id)
    player_id = request.session.get(lens_key(campaign_id)) if viewer.is_master else None
    if player_id and (player := members_ever(viewer).select_related("campaign").filter(pk=player_id).first()):
        viewer = through_lens(viewer, player)
    request.viewer = viewer  # type: ignore[attr-defined]
    return viewer


def viewer_of(request: HttpRequest, model: type[Model], pk: int) -> Member:
    """The viewer in the campaign that holds this row."""
    return viewer_in(request, only(campaign_of(model, pk)))


def find(request: HttpRequest, model: type[M], pk: int, shown: Callable[[Member], QuerySet[M]]) -> tuple[Member, M]:
    """A row by its id, through the selector that says which of them its campaign's member may see."""
    viewer = viewer_of(request, model, pk)
    return viewer, only(shown(viewer).filter(pk=pk))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def query_number(request: HttpRequest, name: str) -> int | None:
    value = request.GET.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 10 else None


def key_of(request: HttpRequest) -> str:
    key = request.POST.get("key", "")
    return key if NONCE.fullmatch(key) else new_key()


def require_answer(request: HttpRequest, form: Form) -> None:
    """Show the form's question, unless this request answers it or repeats one that was carried out."""
    repeated = Receipt.objects.filter(user=user_of(request), key=key_of(request))
    try:
        question = form.question()
    except Refusal:
        if repeated.exists():
            return
        raise
    if question and request.POST.get("question_asked") != question.digest and not repeated.exists():
        raise Unanswered(question)


def attempt(request: HttpRequest, viewer: Member, form: Form, service: Callable[[Caller], Event]) -> Event | None:
    """Carry out a valid form. When nothing happens, the form says why and still holds what was typed."""
    if not form.is_valid() or form.question_answer == BACK:
        return None
    nonce = request.POST.get("nonce", "")
    try:
        require_answer(request, form)
        event = service(Caller(viewer, key_of(request), nonce if NONCE.fullmatch(nonce) else ""))
    except Refusal as refusal:
        form.refusal = refusal
        return None
    for tidy_up in AFTER_WRITE:
        tidy_up(request)
    if event.is_repeat:
        messages.info(request, _("That had already been sent, so it was done only once."))
    return event


def page(request: HttpRequest, template: str, context: dict[str, Any], form: Form | None = None) -> HttpResponse:
    """`form` is the one that was sent, if it was; its refusal or its errors head the page."""
    failed = form if form and form.is_bound and (form.refusal or form.errors) else None
    return render(request, template, {"form": form, "failed": failed, **context}, status=422 if failed else 200)
