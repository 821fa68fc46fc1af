from collections.abc import Mapping, Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn, write
from fleet.events import founding as events
from fleet.models import Account, CatalogEntry, Fleet, Leader, Origin
from fleet.selectors.fleets import application_of, living_fleet
from fleet.services import ledger
from fleet.services.moves import log, require, set_phase
from forum.services.posts import open_thread
from rules import Refusal
from rules.typed import checked_name, checked_text, chosen, required_reason
from rules.voyage import founding
from rules.voyage.founding import Application, FlagshipClass
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move, Phase
from rules.voyage.prices import order_cost, require_as_quoted
from rules.voyage.terms import Stat


@write
def apply_for_fleet(
    turn: Turn,
    *,
    name: str,
    leader: str,
    flagship: str,
    flagship_class: FlagshipClass,
    points: Mapping[Stat, int],
    order: Sequence[tuple[CatalogEntry, int]] = (),
    profile: str = "",
    quoted: int | None = None,
) -> Event:
    """Propose a fleet, or revise a proposal that is not yet approved. `quoted` is the order's total as shown."""
    fleet = living_fleet(turn.actor) or Fleet(campaign=turn.campaign, player=turn.actor)
    if fleet.is_founded:
        raise Refusal("one_fleet_each", _("You already have a fleet in this campaign."))
    require(turn, fleet, Move.APPLY)
    application = Application(
        flagship=founding.flagship(checked_name(flagship), flagship_class),
        means=founding.endowment(flagship_class, turn.campaign.house_rules),
        points=points,
        order=tuple((entry.spec, count) for entry, count in order),
    )
    require_as_quoted(order_cost(application.order), quoted)
    founding.check_application(application)

    fleet.application = asdict(application)
    register(turn, fleet, name, flagship_class, leader=leader, profile=profile)
    event = log(turn, fleet, events.APPLIED)
    fleet.application["event_number"] = event.number
    fleet.save(update_fields=["application"])
    if turn.campaign.house_rules.approve_fleets:
        set_phase(turn, fleet, Phase.APPROVAL)
    else:
        _launch(turn, fleet, log(turn, fleet, events.APPROVED, by_the_rules=True))
    return event


def register(
    turn: Turn,
    fleet: Fleet,
    name: str,
    flagship_class: FlagshipClass,
    *,
    leader: str,
    profile: str,
    generation: int = 1,
) -> None:
    """Save a fleet that is not yet founded, with its port log and its leader."""
    fleet.name, fleet.flagship_class = checked_name(name), flagship_class
    if fleet.pk is None:
        fleet.port_thread = open_thread(turn, events.PORT_THREAD, fleet.name)
        fleet.save()
    fleet.port_thread.title = fleet.name
    fleet.port_thread.save(update_fields=["title"])
    person = {"name": checked_name(leader), "profile": checked_text(profile), "generation": generation}
    fleet.leader, _created = Leader.objects.update_or_create(fleet=fleet, defaults=person)
    fleet.save()


@write
def return_application(turn: Turn, fleet: Fleet, reason: str) -> Event:
    require(turn, fleet, Move.RETURN_FLEET)
    set_phase(turn, fleet, Phase.FOUNDING)
    return log(turn, fleet, events.RETURNED, body=required_reason(reason))


@write
def approve_fleet(turn: Turn, fleet: Fleet, text: str = "", *, seen: int | None = None) -> Event:
    """`seen` is the `event_number` of the application that the Master read."""
    require(turn, fleet, Move.APPROVE_FLEET)
    if seen not in (None, fleet.application["event_number"]):
        raise Refusal("moved_on", _("The application was revised after you opened it. Please read it again."))
    event = log(turn, fleet, events.APPROVED, body=text)
    _launch(turn, fleet, event)
    return event


def _launch(turn: Turn, fleet: Fleet, approval: Event) -> None:
    endow(approval, fleet, application_of(fleet))
    set_phase(turn, fleet, Phase.PORT)


def endow(event: Event, fleet: Fleet, application: Application) -> None:
    for account, amount in asdict(application.means).items():
        ledger.change(event, fleet, Account(account), amount)
    fleet.flagship = ledger.make_item(event, fleet, application.flagship, Origin.ISSUED)
    fleet.save(update_fields=["flagship"])
    raise_base_values(event, fleet, application.points)
    buy_new(event, fleet, application.order)


@write
def allocate_dsp(turn: Turn, fleet: Fleet, points: Mapping[Stat, int]) -> Event:
    require(turn, fleet, Move.ALLOCATE)
    founding.allocation_cost(points, fleet.dsp)
    raised = chosen((stat, amount) for stat, amount in points.items() if amount)
    event = log(turn, fleet, events.ALLOCATED, points=dict(raised))
    raise_base_values(event, fleet, points)
    return event


def raise_base_values(event: Event, fleet: Fleet, points: Mapping[Stat, int]) -> None:
    ledger.change(event, fleet, Account.DSP, -sum(points.values()))
    for stat, amount in points.items():
        ledger.change(event, fleet, Account(stat), amount)


def buy_new(event: Event, fleet: Fleet, order: Sequence[tuple[ItemSpec, int]]) -> None:
    ledger.change(event, fleet, Account.ASSETS, -order_cost(order))
    for spec, count in order:
        for _copy in range(count):
            ledger.make_item(event, fleet, spec, Origin.BOUGHT, price=spec.price)
