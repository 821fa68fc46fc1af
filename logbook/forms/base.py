from functools import cached_property
from typing import Any, ClassVar

from django.http import QueryDict
from django.urls import reverse

from campaign.forms import Form
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.forms.parts import require_allowed
from fleet.selectors.formations import force_of
from forum.forms import Files
from logbook.models import Voyage
from rules.voyage.checks import Force
from rules.voyage.formation import descriptions
from rules.voyage.moves import Move


class MoveForm(Form):
    """One move of the moves table, as the voyage's page offers it. Its template is `logbook/moves/<move>.html`.

    Choices take in more than is legal now, so that a stale page hears from the service what has changed.
    """

    move: ClassVar[Move]

    def __init__(self, data: QueryDict | None, voyage: Voyage, viewer: Member, files: Files = None) -> None:
        super().__init__(data, files, auto_id=f"{self.move}_%s")
        self.voyage, self.viewer = voyage, viewer
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the voyage."""

    def submit(self, caller: Caller) -> Event:
        raise NotImplementedError

    def require_allowed(self) -> None:
        """For `question`, which must not ask about a move that the service would refuse."""
        require_allowed(self.viewer, self.voyage.fleet, self.move, self.voyage.phase)

    def keep_preview(self, caller: Caller) -> None:
        """Store whatever must outlast a preview of this form."""

    def notes(self) -> list[str]:
        """What the sender should hear about this move once it is made."""
        return []

    @property
    def url(self) -> str:
        return reverse("move", args=[self.voyage.pk, self.move])

    @property
    def template(self) -> str:
        return f"logbook/moves/{self.move}.html"

    @cached_property
    def force(self) -> Force:
        return force_of(self.voyage.fleet, self.voyage.formation)

    @cached_property
    def names(self) -> dict[int, str]:
        """What to call each item of the formation, by id."""
        return descriptions(self.force.slots)

    @property
    def so_far(self) -> dict[str, Any]:
        """For a preview: whatever is valid in what was sent."""
        self.is_valid()
        return getattr(self, "cleaned_data", {})
