from functools import cached_property

from django.utils.translation import gettext_lazy as _

from campaign.forms import TextField
from campaign.models import Event
from campaign.writing import Caller
from logbook.forms.base import MoveForm
from logbook.selectors.retreats import obstacle_to_taking_back
from logbook.services import retreats
from rules.voyage.moves import Move


class TakeBackRetreatForm(MoveForm):
    move = Move.TAKE_BACK_RETREAT

    @cached_property
    def is_possible(self) -> bool:
        return not obstacle_to_taking_back(self.voyage)

    def submit(self, caller: Caller) -> Event:
        return retreats.take_back_retreat(caller, self.voyage)


class VoidRetreatForm(TakeBackRetreatForm):
    move = Move.VOID_RETREAT
    reason = TextField(label=_("Reason"), rows=2, required=True)

    def submit(self, caller: Caller) -> Event:
        return retreats.void_retreat(caller, self.voyage, self.cleaned_data["reason"])
