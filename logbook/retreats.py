"""Sounding a retreat, and taking it back."""

from functools import cached_property

from django.db.models import Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Undo
from campaign.models import Event, Void
from campaign.writing import Turn
from fleet.voids import live_since
from logbook.declarations import ENTRY, begin_retreat, withdraw_retreat
from logbook.models import Action, ActionState, Voyage
from logbook.moves import VoyageForm, require_fresh, voyage_move
from logbook.progress import PLAY_ENDED
from logbook.rounds import require_no_open_round, seal
from logbook.state import entries_are_sealed, log_voyage
from market.market import LOT_BOUGHT, SOLD
from market.shop import RECRUITED, SHOPPED
from market.trades import DONE
from market.visits import end_visit
from rules import Refusal
from rules.voyage.flow import Ending
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import ActionKind
from web.asks import Reason, Seen
from web.moves import DeclaredMove

_DEALINGS = (SOLD, LOT_BOUGHT, SHOPPED, RECRUITED, DONE)

RETREAT_DECLARED = EventKind("voyage.retreat_declared", gettext_noop("The retreat was sounded."), undo=Undo.STANDS)
RETREAT_TAKEN_BACK = EventKind(
    "voyage.retreat_taken_back", gettext_noop("The retreat was taken back, and play goes on."), undo=Undo.STANDS
)


def play_ended(voyage: Voyage) -> Event:
    ends = Event.objects.filter(post__thread=voyage.thread_id, kind=PLAY_ENDED.name, data__voyage_id=voyage.pk)
    return ends.latest("number")


def obstacle_to_taking_back(voyage: Voyage) -> str:
    """Return why the retreat of a voyage at market cannot be taken back, or "" if it can."""
    if voyage.ending is not Ending.RETREAT or voyage.formation is None:
        return _("Play did not end by a retreat that the fleet sounded.")
    ended, slots = play_ended(voyage), voyage.formation.slots.filter(lost=False)
    if live_since(ended, *_DEALINGS, fleet_id=voyage.fleet_id).exists():
        return _("The fleet has bought, sold or traded since it retreated.")
    crew = slots.aggregate(crew=Sum("crew", default=0))["crew"]
    if crew > voyage.fleet.people or slots.exclude(item__fleet=voyage.fleet_id).exists():
        return _("The fleet no longer has all of its formation.")
    # Both sides of a scene write in one thread.
    if voyage.scene and (voyage.scene.awarded_id or live_since(ended, ENTRY).filter(post__thread=voyage.thread)):
        return _("The scene has gone on without this fleet.")
    return ""


def _return_to_play(turn: Turn, voyage: Voyage, reason: str) -> Event:
    """Void the end of play, and bring the fleet back from the market."""
    if obstacle := obstacle_to_taking_back(voyage):
        raise Refusal("retreat_stands", "%(why)s", why=obstacle)
    event = log_voyage(turn, voyage, RETREAT_TAKEN_BACK, body=reason)
    Void.objects.create(campaign=turn.campaign, event=play_ended(voyage), by=event)
    end_visit(voyage.fleet)
    sounded = voyage.actions.filter(kind=ActionKind.RETREAT).exclude(state=ActionState.IGNORED)
    withdraw_retreat(voyage, sounded.latest("pk"), event)
    voyage.ending, voyage.phase = None, Phase.PLAY
    return event


@voyage_move(Move.RETREAT, "voyages/{voyage_id}/retreat", example={"seen": 4})
def retreat(turn: Turn, voyage: Voyage, *, seen: Seen = None) -> Event:
    """Retreat, which ends play

    Offers that may be declined lapse. Other open business is settled first, and a contested retreat needs a ruling.
    """
    require_fresh(voyage, seen)
    require_no_open_round(voyage)
    text = "撤退" if turn.campaign.language == "ja" else "Retreat"
    if entries_are_sealed(voyage):
        return seal(turn, voyage, f"【{text}】")
    event = log_voyage(turn, voyage, RETREAT_DECLARED)
    action = Action.objects.create(
        campaign=turn.campaign, voyage=voyage, post=event.post, kind=ActionKind.RETREAT, text=text
    )
    begin_retreat(voyage, action, event)
    return event


@voyage_move(Move.TAKE_BACK_RETREAT, "voyages/{voyage_id}/take-back-retreat")
def take_back_retreat(turn: Turn, voyage: Voyage) -> Event:
    """Take a retreat back

    Until the fleet has bought, sold or reported. The offers that it passed up open again, and the price die stands.
    """
    return _return_to_play(turn, voyage, "")


@voyage_move(Move.VOID_RETREAT, "voyages/{voyage_id}/void-retreat", example={"reason": "Only the cave."})
def void_retreat(turn: Turn, voyage: Voyage, reason: Reason) -> Event:
    """Void a retreat

    As taking it back, but by a Master.
    """
    return _return_to_play(turn, voyage, reason)


class TakeBackRetreatForm(VoyageForm):
    makes: DeclaredMove[...] = take_back_retreat

    @cached_property
    def is_possible(self) -> bool:
        return not obstacle_to_taking_back(self.voyage)


class VoidRetreatForm(TakeBackRetreatForm):
    makes = void_retreat
