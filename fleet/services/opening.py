from dataclasses import asdict

from django.utils.translation import gettext as _

from campaign.models import Event, Member
from campaign.services.campaigns import require_master
from campaign.writing import Turn, write
from fleet.events.catalog import CARRIED_OVER
from fleet.events.founding import PORT_THREAD
from fleet.models import Account, Fleet, Leader, Origin
from fleet.selectors.fleets import living_fleet
from fleet.services import ledger
from fleet.services.catalog import spec_problems
from fleet.services.founding import raise_base_values
from fleet.services.moves import log, require, set_phase
from forum.services.posts import open_thread
from rules import Refusal
from rules.typed import checked_text
from rules.voyage.founding import Application, Endowment
from rules.voyage.moves import Move, Phase
from rules.voyage.opening import Opening, opening_problems


@write
def carry_over_fleet(turn: Turn, player: Member, opening: Opening, note: str = "") -> Event:
    """Enter a fleet that was played elsewhere. It takes the place of an application that is not yet approved."""
    require_master(turn)
    if player == turn.actor and not turn.campaign.house_rules.solo_play:
        raise Refusal("own_fleet", _("Another Master must enter your own fleet, unless the campaign is played solo."))
    fleet = living_fleet(player) or Fleet(campaign=turn.campaign, player=player)
    if fleet.is_founded:
        raise Refusal("one_fleet_each", _("%(player)s already has a fleet in this campaign."), player=player.name)
    require(turn, fleet, Move.CARRY_OVER)
    specs = [opening.flagship, *(spec for spec, _count in opening.items)]
    if problems := [*opening_problems(opening), *(problem for spec in specs for problem in spec_problems(spec))]:
        raise Refusal("bad_opening", _("Please correct the following."), problems=problems)

    _register(turn, fleet, opening)
    event = log(turn, fleet, CARRIED_OVER, body=checked_text(note))
    # The base values are bought with DSP, as they were where the fleet came from.
    means = Endowment(opening.dsp + sum(opening.points.values()), opening.assets, opening.people, opening.fuel)
    for account, amount in asdict(means).items():
        ledger.change(event, fleet, Account(account), amount)
    raise_base_values(event, fleet, opening.points)
    fleet.flagship = ledger.make_item(event, fleet, opening.flagship, Origin.ISSUED)
    fleet.application = asdict(Application(opening.flagship, means, opening.points, ())) | {
        "event_number": event.number
    }
    fleet.save(update_fields=["flagship", "application"])
    # No one can tell who first found these, so none of them is a find that earns the premium.
    for spec, count in opening.items:
        for _copy in range(count):
            ledger.make_item(event, fleet, spec, Origin.ISSUED)
    set_phase(turn, fleet, Phase.PORT)
    return event


def _register(turn: Turn, fleet: Fleet, opening: Opening) -> None:
    fleet.name, fleet.flagship_class = opening.name.strip(), opening.flagship_class
    if fleet.pk is None:
        fleet.port_thread = open_thread(turn, PORT_THREAD, fleet.name)
        fleet.save()
    fleet.port_thread.title = fleet.name
    fleet.port_thread.save(update_fields=["title"])
    leader = {"name": opening.leader.strip(), "profile": opening.profile, "generation": opening.generation}
    fleet.leader, _created = Leader.objects.update_or_create(fleet=fleet, defaults=leader)
    fleet.save()
