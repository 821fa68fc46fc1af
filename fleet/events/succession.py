from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, WaitKind
from rules.voyage.flow import GameOver


def _game_over(data: EventData) -> str:
    return _("Game over for %(fleet)s: %(how)s.") % {"fleet": data["fleet"], "how": GameOver(data["how"]).label}


GAME_OVER = EventKind("fleet.game_over", _game_over)

CHOOSE_SUCCESSOR = WaitKind("choose_successor", gettext_noop("To continue or to disband"), "succession")
SUCCESSION = WaitKind("succession", gettext_noop("A succession to approve"), "succession")
