from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo, WaitKind
from rules.voyage.flow import GameOver


def _game_over(data: EventData) -> str:
    return _("Game over for %(fleet)s: %(how)s.") % {"fleet": data["fleet"], "how": GameOver(data["how"]).label}


GAME_OVER = EventKind("fleet.game_over", _game_over, card="succession/ending_card.html", undo=Undo.REVERSED)
DISBANDED = EventKind(
    "fleet.disbanded", gettext_noop("%(fleet)s was disbanded."), card="succession/ending_card.html", undo=Undo.REVERSED
)
PROPOSED = EventKind(
    "succession.proposed", gettext_noop("%(leader)s was proposed as the next leader of %(fleet)s."), undo=Undo.STANDS
)
RETURNED = EventKind(
    "succession.returned", gettext_noop("The succession of %(fleet)s was sent back."), undo=Undo.REVERSED
)
SUCCEEDED = EventKind(
    "succession.approved",
    gettext_noop("%(leader)s took over %(fleet)s from %(predecessor)s."),
    card="succession/succeeded_card.html",
    undo=Undo.REVERSED,
)

CHOOSE_SUCCESSOR = WaitKind("choose_successor", gettext_noop("To continue or to disband"), "succession")
SUCCESSION = WaitKind("succession", gettext_noop("A succession to approve"), "succession")
