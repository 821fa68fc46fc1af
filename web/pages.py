"""What every page does: find who is looking, and turn a form into a write."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaign.members import members_ever, memberships, spectator_of, view_as
from campaign.models import Campaign, Event, Member, Receipt, User
from campaign.writing import Caller, new_key
from rules import Refusal
from rules.dice.fair import NONCE
from web.forms import BACK, Form, Unanswered
from web.held_files import release_held_files
from web.moves import DeclaredMove, MoveForm

SPECTATOR_ROUTES = frozenset(
    {
        "campaign",
        "board",
        "thread",
        "first_unread",
        "post",
        "anchor",
        "anchor_preview",
        "voyage",
        "scene",
        "roster",
        "fleet",
        "application",
        "fleet_voyages",
        "ledger",
        "port_log",
        "bazaar",
        "price_dice",
        "item",
        "tables",
        "table",
        "chronicle",
        "replay",
        "replay_html",
        "replay_text",
        "rolls",
        "roll_log",
        "picture",
        "guide",
    }
)


def may_spectate(request: HttpRequest) -> bool:
    """Never a poll: when a member's sign-in expires, it must not swap a spectator's page over what they are typing."""
    is_listed = request.resolver_match is not None and request.resolver_match.view_name in SPECTATOR_ROUTES
    return is_listed and request.method in ("GET", "HEAD") and "HX-Request" not in request.headers


def campaign_of(model: type[Model], pk: int) -> QuerySet[Any, int]:
    column = "pk" if model is Campaign else "campaign"
    return model._default_manager.filter(pk=pk).order_by().values_list(column, flat=True)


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


def viewing_as_key(campaign_id: int) -> str:
    """Where the session keeps the id of the member whom a Master is viewing as."""
    return f"lens:{campaign_id}"


def viewer_in(request: HttpRequest, campaign_id: int) -> Member:
    """Whose eyes the page is drawn for: the person's own, or for a Master those of the player that they view as."""
    viewer = _member_or_spectator(request, campaign_id) if may_spectate(request) else member_in(request, campaign_id)
    player_id = request.session.get(viewing_as_key(campaign_id)) if viewer.is_master else None
    if player_id and (player := members_ever(viewer).select_related("campaign").filter(pk=player_id).first()):
        viewer = view_as(viewer, player)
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


def posted_id(request: HttpRequest, name: str) -> int:
    """The id that a button sent. Anything else gives 0, which no row has."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 19 else 0


def posted_row(request: HttpRequest, name: str, rows: QuerySet[M]) -> M:
    """The row that a button names. If it is gone, a blank one with its id, so that the move can tell a repeat."""
    row_id = posted_id(request, name)
    return rows.filter(pk=row_id).first() or rows.model(pk=row_id)


def chosen_form(
    request: HttpRequest, button: str, moves: Mapping[str, DeclaredMove[...]], viewer: Member, **subjects: Any
) -> MoveForm | None:
    """On a page with a button for each of `moves`: the form of the one that was pressed."""
    chosen = moves.get(request.POST.get(button, ""))
    return MoveForm(request.POST, viewer, makes=chosen, **subjects) if chosen else None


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


def attempt(request: HttpRequest, viewer: Member, form: Form, write: Callable[[Caller], Event]) -> Event | None:
    """Carry out a valid form. When nothing happens, the form says why and still holds what was typed."""
    if not form.is_valid() or form.question_answer == BACK:
        return None
    nonce = request.POST.get("nonce", "")
    try:
        require_answer(request, form)
        event = write(Caller(viewer, key_of(request), nonce if NONCE.fullmatch(nonce) else ""))
    except Refusal as refusal:
        form.refusal = refusal
        return None
    for tidy_up in AFTER_WRITE:
        tidy_up(request)
    if event.is_repeat:
        messages.info(request, _("That had already been sent, so it was done only once."))
    return event


def submit(request: HttpRequest, form: MoveForm) -> Event | None:
    """`attempt` the move that this is the form of."""
    return attempt(request, form.viewer, form, form.submit)


def page(request: HttpRequest, template: str, context: dict[str, Any], form: Form | None = None) -> HttpResponse:
    """`form` is the one that was sent, if it was; its refusal or its errors head the page."""
    failed = form if form and form.is_bound and (form.refusal or form.errors) else None
    return render(request, template, {"form": form, "failed": failed, **context}, status=422 if failed else 200)


def site_address(request: HttpRequest) -> str:
    """For a link that is shown to whoever asked. What is mailed uses `SITE_URL` alone."""
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def link_closed(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/link_closed.html", status=410)


def next_path(request: HttpRequest) -> str:
    path = request.POST.get("next", "")
    return path if path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None) else ""
