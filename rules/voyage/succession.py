"""What a fleet gives up so that a new leader may take over from a dead one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from rules.i18n import gettext as _
from rules.i18n import numbered
from rules.refusal import Refusal
from rules.typed import checked_name, checked_text
from rules.voyage.founding import allocation_cost
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Phase
from rules.voyage.prices import repair_cost, repair_problems
from rules.voyage.terms import BASE_VALUES, UNITS, Kind, Stat

LEADERLESS = frozenset({Phase.SUCCESSION, Phase.SUCCESSION_RULING})
HALVED = UNITS | {Kind.EQUIPMENT, Kind.INDIVIDUAL}


@dataclass(frozen=True)
class Holding:
    item_id: int
    spec: ItemSpec
    disabled: bool = False
    number: int = 0

    @property
    def label(self) -> str:
        return numbered(self.spec.name, self.number)

    @property
    def repair_cost(self) -> int:
        return repair_cost(self.spec)


@dataclass(frozen=True)
class Estate:
    """What the dead leader left. The flagship is exempt from every step, so it is not among the holdings."""

    base_values: Mapping[Stat, int]
    unspent: int
    assets: int
    people: int
    holdings: tuple[Holding, ...] = ()

    @property
    def total_dsp(self) -> int:
        return sum(self.base_values.values()) + self.unspent

    @property
    def inherited_dsp(self) -> int:
        return self.total_dsp // 2

    @property
    def wrecks(self) -> list[Holding]:
        return [holding for holding in self.holdings if holding.disabled]


@dataclass(frozen=True)
class Plan:
    """The player's choices. Items are named by id."""

    points: Mapping[Stat, int] = field(default_factory=dict)
    repair: frozenset[int] = frozenset()
    give_up: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Share:
    """How many items are held and how many were chosen to be given up: of one kind, or of all kinds together."""

    held: int
    chosen: int

    @property
    def due(self) -> int:
        return self.held // 2


@dataclass(frozen=True)
class Settlement:
    """The result of a plan. While it has problems it can be shown, but not applied."""

    base_values: Mapping[Stat, int]
    unspent: int
    assets: int
    repaired: tuple[Holding, ...]
    # Each lost item is in exactly one of these four.
    wrecks: tuple[Holding, ...]
    treasures: tuple[Holding, ...]
    given_up: tuple[Holding, ...]
    unmanned: tuple[Holding, ...]
    kept: tuple[Holding, ...]
    share: Share
    shares: Mapping[Kind, Share]
    problems: tuple[Refusal, ...]

    @property
    def lost(self) -> tuple[Holding, ...]:
        return self.wrecks + self.treasures + self.given_up + self.unmanned

    @property
    def repair_bill(self) -> int:
        return sum(holding.repair_cost for holding in self.repaired)

    @property
    def value_lost(self) -> int:
        return value_of(self.lost)

    @property
    def value_given_up(self) -> int:
        return value_of(self.given_up)

    @property
    def value_at_stake(self) -> int:
        """The price of all the items from which the half was chosen, for a Master to compare with."""
        return value_of(holding for holding in self.given_up + self.unmanned + self.kept if holding.spec.kind in HALVED)

    @property
    def repaired_in_vain(self) -> list[Holding]:
        return [holding for holding in self.given_up + self.unmanned if holding.disabled]


def names_of(holdings: Iterable[Holding]) -> list[str]:
    return [holding.label for holding in holdings]


def value_of(holdings: Iterable[Holding]) -> int:
    return sum(holding.spec.price for holding in holdings)


def settle(estate: Estate, plan: Plan) -> Settlement:
    """Work out a plan's result. Wrecks come first: a scrapped one neither counts toward the half nor pays for it."""
    repaired = tuple(holding for holding in estate.wrecks if holding.item_id in plan.repair)
    wrecks = tuple(holding for holding in estate.wrecks if holding.item_id not in plan.repair)
    working = [holding for holding in estate.holdings if not holding.disabled or holding.item_id in plan.repair]
    at_stake = [holding for holding in working if holding.spec.kind in HALVED]
    given_up = tuple(holding for holding in at_stake if holding.item_id in plan.give_up)
    unmanned = tuple(
        holding
        for holding in at_stake
        if holding.item_id not in plan.give_up and holding.spec.required_crew > estate.people
    )
    treasures = tuple(holding for holding in working if holding.spec.kind is Kind.TREASURE)
    gone = {holding.item_id for holding in given_up + unmanned + treasures}

    held, chosen = (Counter(holding.spec.kind for holding in group) for group in (at_stake, given_up))
    share = Share(len(at_stake), len(given_up))
    shares = {kind: Share(held[kind], chosen[kind]) for kind in Kind if held[kind]}
    bill = sum(holding.repair_cost for holding in repaired)
    base_values = {stat: plan.points.get(stat, 0) for stat in BASE_VALUES}
    return Settlement(
        base_values=base_values,
        unspent=estate.inherited_dsp - sum(base_values.values()),
        assets=estate.assets - bill,
        repaired=repaired,
        wrecks=wrecks,
        treasures=treasures,
        given_up=given_up,
        unmanned=unmanned,
        kept=tuple(holding for holding in working if holding.item_id not in gone),
        share=share,
        shares=shares,
        problems=(
            *_repair_problems(estate, plan, bill),
            *_allocation_problems(estate, plan),
            *_choice_problems(estate, plan),
            *_count_problems(share, shares),
        ),
    )


def successor_problems(name: str, profile: str) -> Iterator[Refusal]:
    for check, text in ((checked_name, name), (checked_text, profile)):
        try:
            check(text)
        except Refusal as problem:
            yield problem if text.strip() else Refusal("bad_name", _("Name the new leader."))


def require_no_problems(problems: Iterable[Refusal]) -> None:
    if problems := tuple(problems):
        raise Refusal("bad_succession", _("The succession cannot go ahead as it stands."), problems=problems)


def _repair_problems(estate: Estate, plan: Plan, bill: int) -> Iterator[Refusal]:
    yield from repair_problems(plan.repair, {holding.item_id for holding in estate.wrecks})
    if bill > estate.assets:
        message = _("The repairs cost %(cost)s, and the fleet's assets are %(assets)s.")
        yield Refusal("not_enough_assets", message, cost=bill, assets=estate.assets)


def _allocation_problems(estate: Estate, plan: Plan) -> Iterator[Refusal]:
    try:
        allocation_cost(plan.points, estate.inherited_dsp)
    except Refusal as problem:
        yield problem


def _choice_problems(estate: Estate, plan: Plan) -> Iterator[Refusal]:
    if plan.give_up - {holding.item_id for holding in estate.holdings}:
        yield Refusal("not_owned", _("Only the fleet's own items can be given up, and not its flagship."))
    for holding in estate.holdings:
        if holding.item_id not in plan.give_up:
            continue
        if holding.spec.kind not in HALVED:
            message = _("%(item)s does not count: give up units, equipment or individuals.")
            yield Refusal("not_halved", message, item=holding.label)
        elif holding.disabled and holding.item_id not in plan.repair:
            message = _("%(item)s is a wreck, and does not count toward the half unless it is repaired.")
            yield Refusal("wreck_given_up", message, item=holding.label)


def _count_problems(share: Share, shares: Mapping[Kind, Share]) -> Iterator[Refusal]:
    if share.chosen != share.due:
        message = _("Give up %(due)s of the %(held)s items in all; you chose %(chosen)s.")
        yield Refusal("not_half", message, due=share.due, held=share.held, chosen=share.chosen)
    for kind, of_kind in shares.items():
        if of_kind.chosen < of_kind.due:
            message = _("%(kind)s: give up at least %(due)s of %(held)s; you chose %(chosen)s.")
            yield Refusal(
                "too_few_of_kind", message, kind=kind.label, due=of_kind.due, held=of_kind.held, chosen=of_kind.chosen
            )
