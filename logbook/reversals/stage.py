"""A stage that a Master set gives way to the one before it. A roll or a player's choice is no ruling."""

from campaign.models import Event
from fleet.voiding import Reversal, Voiding, live_since
from fleet.voiding.unwinding import moved_on
from logbook import events
from logbook.models import Voyage
from logbook.reversals.resuming import voyage_of
from rules.voyage.flow import stage_phase
from rules.voyage.moves import Phase

_STAGINGS = (events.STAGED, events.STAGE_VOIDED)


def _undo_stage(voiding: Voiding, event: Event) -> None:
    voyage = voyage_of(voiding, event)
    # The two sides of a scene share the thread, and so the stage.
    sides = Voyage.objects.filter(thread=voyage.thread_id)
    opened = sides.earliest("pk").opened
    assert opened is not None
    stagings = live_since(opened, *_STAGINGS).filter(post__thread=voyage.thread_id)
    last, *earlier = stagings.order_by("-number")
    before = earlier[0].data if earlier else {}
    place, time, name = before.get("place"), before.get("time"), before.get("place_name", "")
    if last != event or voyage.closed_id or (voyage.formation_id and place is None):
        raise moved_on(voyage.fleet)
    sides.update(place=place, time=time, place_name=name, chart_shift=before.get("shift", 0))
    if voyage.formation_id is None:
        sides.filter(closed=None).update(phase=Phase.STAGE if place is None else stage_phase(place, time, name))


Reversal(events.STAGED, _undo_stage, is_ruling=True)
