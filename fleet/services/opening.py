from dataclasses import asdict

from django.utils.translation import gettext as _

from campaign.models import Event, Member
from campaign.services.campaigns import require_master
from campaign.writing import Turn, write
from fleet.events.catalog import CARRIED_OVER
from fleet.models import Fleet, Origin
from fleet.selectors.fleets import living_fleet, rules_on
from fleet.services import ledger
from fleet.services.catalog import spec_problems
from fleet.services.founding import endow, register
from fleet.services.moves import log, require, set_phase
from rules import Refusal
from rules.typed import checked_text
from rules.voyage.moves import Move, Phase
from rules.voyage.opening import Opening, opening_problems


@write
def carry_over_fleet(turn: Turn, player: Member, opening: Opening, note: str = "") -> Event:
    """Enter a fleet that was played elsewhere. It takes the place of an application that is not yet approved."""
    require_master(turn)
    if not rules_on(turn.actor, is_party=player == turn.actor):
        raise Refusal("own_fleet", _("Another Master must enter your own fleet, unless the campaign is played solo."))
    fleet = living_fleet(player) or Fleet(campaign=turn.campaign, player=player)
    if fleet.is_founded:
        raise Refusal("one_fleet_each", _("%(player)s already has a fleet in this campaign."), player=player.name)
    require(turn, fleet, Move.CARRY_OVER)
    specs = [opening.flagship, *(spec for spec, _count in opening.items)]
    if problems := [*opening_problems(opening), *(problem for spec in specs for problem in spec_problems(spec))]:
        raise Refusal("bad_opening", _("Please correct the following."), problems=problems)

    leader = {"leader": opening.leader, "profile": opening.profile}
    register(turn, fleet, opening.name, opening.flagship_class, **leader, generation=opening.generation)
    event = log(turn, fleet, CARRIED_OVER, body=checked_text(note))
    fleet.application = asdict(opening.application) | {"event_number": event.number}
    fleet.save(update_fields=["application"])
    endow(event, fleet, opening.application)
    # No one can tell who first found these, so none of them is a find that earns the premium.
    for spec, count in opening.items:
        for _copy in range(count):
            ledger.make_item(event, fleet, spec, Origin.ISSUED)
    set_phase(turn, fleet, Phase.PORT)
    return event
