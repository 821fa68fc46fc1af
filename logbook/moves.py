"""Declaring a move on a voyage, and its form on the voyage's page."""

import functools
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Concatenate, ParamSpec, cast

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Event, Member
from campaign.writing import Caller, Turn
from fleet.formations import force_of
from fleet.moves import require, require_allowed
from forum.forms import Files
from logbook.models import Voyage
from logbook.progress import advance
from rules import Refusal
from rules.voyage.checks import Force
from rules.voyage.formation import descriptions
from rules.voyage.moves import Move
from web.api.operations import OPERATIONS, Fields
from web.forms import Question
from web.moves import DeclaredMove, MoveForm, move

# The form of each move that the voyage's page offers.
MOVE_FORMS: dict[str, type["VoyageForm"]] = {}

P = ParamSpec("P")


def voyage_move(
    name: Move,
    path: str,
    *,
    has_own_page: bool = False,
    ask_first: Callable[..., Question | None] | None = None,
    **details: Any,
) -> Callable[[Callable[Concatenate[Turn, Voyage, P], Event]], DeclaredMove[Concatenate[Voyage, P]]]:
    """Declare a move on a voyage. The moves table must allow it, and afterwards the voyage goes on as far as it can.

    The voyage's page offers its form, unless it `has_own_page`. For the other arguments, see `web.moves.move`.
    """

    def ask_if_allowed(viewer: Member, voyage: Voyage, **inputs: Any) -> Question | None:
        require_allowed(viewer, voyage.fleet, name, voyage.phase)
        return ask_first(voyage, **inputs) if ask_first else None

    def declare(function: Callable[Concatenate[Turn, Voyage, P], Event]) -> DeclaredMove[Concatenate[Voyage, P]]:
        @functools.wraps(function)
        def checked(turn: Turn, voyage: Voyage, *args: P.args, **kwargs: P.kwargs) -> Event:
            require(turn, voyage.fleet, name, voyage.phase)
            event = function(turn, voyage, *args, **kwargs)
            advance(turn, voyage)
            return event

        declared: DeclaredMove[Concatenate[Voyage, P]] = move(
            path, name, ask_first=ask_first and ask_if_allowed, **details
        )(cast(Any, checked))
        if not has_own_page:
            # A subclass that is written by hand takes this one's place.
            type(f"{function.__name__}_form", (VoyageForm,), {"makes": declared})
        return declared

    return declare


def request_body_of(path: str) -> Fields:
    """Return the serializer that was made for the move at this address, so that its preview takes the same fields."""
    return next(operation.fields for operation in OPERATIONS if operation.path == path and operation.writes)


def require_fresh(voyage: Voyage, seen: int | None) -> None:
    """Refuse a move that was sent from an outdated page. `seen` is the voyage's version on that page."""
    if seen not in (None, voyage.version):
        message = _("The voyage has moved on since this page was drawn. Read what is new, then send it again.")
        raise Refusal("moved_on", message)


class VoyageForm(MoveForm):
    """The form of a move on the voyage's page. Defining a subclass puts it on that page."""

    move: ClassVar[Move]

    def __init_subclass__(cls) -> None:
        assert cls.makes.name is not None
        cls.move = cls.makes.name
        MOVE_FORMS[cls.move] = cls

    def __init__(self, data: QueryDict | None, voyage: Voyage, viewer: Member, files: Files = None) -> None:
        self.voyage = voyage
        super().__init__(data, viewer, files=files, auto_id=f"{self.move}_%s", voyage=voyage)
        self.about = self.makes.about
        self.initial.setdefault("seen", voyage.version)

    def keep_preview(self, caller: Caller) -> None:
        """Store whatever must outlast a preview of this form."""

    def notes(self) -> list[str]:
        """Return the warnings to show the sender once the move is made."""
        return []

    @property
    def url(self) -> str:
        return reverse("move", args=[self.voyage.pk, self.move])

    @property
    def template(self) -> list[str]:
        return [f"logbook/moves/{self.move}.html", "logbook/move.html"]

    @cached_property
    def force(self) -> Force:
        return force_of(self.voyage.fleet, self.voyage.formation)

    @cached_property
    def names(self) -> dict[int, str]:
        """The name to show for each item of the formation, by id."""
        return descriptions(self.force.slots)

    @property
    def so_far(self) -> dict[str, Any]:
        """The valid fields of what was sent, which is enough for a preview."""
        self.is_valid()
        return getattr(self, "cleaned_data", {})
