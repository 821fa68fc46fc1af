"""What every page does: find who is looking, and turn a form into a write."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from campaign.members import members_ever, memberships, spectator_of, view_as
from campaign.models import Campaign, Event, Member, Receipt, User
from campaign.writing import Caller, new_key
from rules import Refusal
from rules.dice.fair import NONCE
from web.forms import BACK, Form, Unanswered
from web.held_files import release_held_files
from web.moves import DeclaredMove, MoveForm

M = TypeVar("M", bound=Model)
T = TypeVar("T")
# Each is called after a form has been carried out. Other apps add theirs.
AFTER_WRITE: list[Callable[[HttpRequest], None]] = [release_held_files]

# The pages that anyone may read in a campaign that is open to spectators.
SPECTATOR_ROUTES = frozenset(
    {
        "campaign",
        "more",
        "my_voyage",
        "board",
        "thread",
        "first_unread",
        "post",
        "anchor",
        "anchor_preview",
        "voyage",
        "scene",
        "call",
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
        "atlas",
        "atlas_entry",
        "atlas_picture",
        "chart",
        "marks_ledger",
        "guide",
    }
)


def may_spectate(request: HttpRequest) -> bool:
    """Whether a spectator may make this request.

    Polls are excluded. Otherwise, when a member's sign-in expired, a spectator's page would replace what they are
    typing.
    """
    is_listed = request.resolver_match is not None and request.resolver_match.view_name in SPECTATOR_ROUTES
    return is_listed and request.method in ("GET", "HEAD") and "HX-Request" not in request.headers


def campaign_of(model: type[Model], pk: int) -> QuerySet[Any, int]:
    column = "pk" if model is Campaign else "campaign"
    return model._default_manager.filter(pk=pk).order_by().values_list(column, flat=True)


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def first_or_404(rows: Iterable[T]) -> T:
    """Return the first of the rows, or raise 404 if there is none."""
    for row in rows:
        return row
    raise Http404


def memberships_of(request: HttpRequest) -> list[Member]:
    """Read the signed-in person's memberships. A visitor has none."""
    user = request.user
    found = list(memberships(user)) if isinstance(user, User) else []
    request.memberships = found  # type: ignore[attr-defined]
    return found


def memberships_to_show(request: HttpRequest) -> list[Member]:
    """Return the memberships that the view has read, unless it read none or may have changed them."""
    read: list[Member] | None = getattr(request, "memberships", None)
    return read if read is not None and request.method == "GET" else memberships_of(request)


def member_in(request: HttpRequest, campaign_id: int) -> Member:
    """Return the signed-in person's own membership of the campaign. An outsider gets 404."""
    if not request.user.is_authenticated:
        raise PermissionDenied
    return first_or_404(member for member in memberships_of(request) if member.campaign_id == campaign_id)


def _member_or_spectator(request: HttpRequest, campaign_id: int) -> Member:
    member = next((member for member in memberships_of(request) if member.campaign_id == campaign_id), None)
    return member or spectator_of(get_object_or_404(Campaign, pk=campaign_id, open_to_spectators=True))


def viewing_as_key(campaign_id: int) -> str:
    """Return the session key that holds the id of the member whom a Master is viewing as."""
    return f"lens:{campaign_id}"


def viewer_in(request: HttpRequest, campaign_id: int) -> Member:
    """Return the member for whom the page is drawn: the person, a spectator, or the player whom a Master views as."""
    viewer = _member_or_spectator(request, campaign_id) if may_spectate(request) else member_in(request, campaign_id)
    player_id = request.session.get(viewing_as_key(campaign_id)) if viewer.is_master else None
    if player_id and (player := members_ever(viewer).select_related("campaign").filter(pk=player_id).first()):
        viewer = view_as(viewer, player)
    request.viewer = viewer  # type: ignore[attr-defined]
    return viewer


def viewer_of(request: HttpRequest, model: type[Model], pk: int) -> Member:
    """Return the viewer in the campaign that holds this row."""
    return viewer_in(request, first_or_404(campaign_of(model, pk)))


def find(request: HttpRequest, model: type[M], pk: int, shown: Callable[[Member], QuerySet[M]]) -> tuple[Member, M]:
    """Return the viewer and the row with this id, or raise 404. `shown` gives the rows that a viewer may see."""
    viewer = viewer_of(request, model, pk)
    for row in shown(viewer).filter(pk=pk):
        return viewer, row
    # Drawn for the viewer, the page would name the campaign, and so tell a hidden row from one that does not exist.
    del request.viewer  # type: ignore[attr-defined]
    raise Http404


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def query_number(request: HttpRequest, name: str) -> int | None:
    value = request.GET.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 10 else None


def posted_id(request: HttpRequest, name: str) -> int:
    """Return the id that a button sent. Anything else gives 0, which no row has."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 19 else 0


def posted_row(request: HttpRequest, name: str, rows: QuerySet[M]) -> M:
    """Return the row that a button names.

    If the row is gone, return a blank one with its id. A second press of Delete is then recognised as a repeat.
    """
    row_id = posted_id(request, name)
    return rows.filter(pk=row_id).first() or rows.model(pk=row_id)


def chosen_form(
    request: HttpRequest, button: str, moves: Mapping[str, DeclaredMove[...]], viewer: Member, **subjects: Any
) -> MoveForm | None:
    """On a page with a button for each of `moves`, return the form of the one that was pressed."""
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
    """Carry out a move's form, as `attempt` does."""
    return attempt(request, form.viewer, form, form.submit)


def page(request: HttpRequest, template: str, context: dict[str, Any], form: Form | None = None) -> HttpResponse:
    """Render a page. If `form` was sent and failed, its refusal or errors head the page, and the status is 422."""
    failed = form if form and form.is_bound and (form.refusal or form.errors) else None
    return render(request, template, {"form": form, "failed": failed, **context}, status=422 if failed else 200)


def link_closed(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/link_closed.html", status=410)


def next_path(request: HttpRequest) -> str:
    return own_path(request.POST.get("next", ""))


def own_path(path: str) -> str:
    """Return a path on this site as it is, and "" for anything else."""
    # A browser reads a second slash or a backslash as the start of a host, and skips tabs and line ends.
    return path if path.startswith("/") and not path.startswith(("//", "/\\")) and path.isprintable() else ""
