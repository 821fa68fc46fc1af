"""Effects: all that an outcome can do to a fleet or to the world, and what it can cost."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from rules import Refusal
from rules.i18n import Term, counted, gettext_noop, listed
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER
from rules.typed import checked_amount, checked_name, required_text
from rules.voyage.damage import read_amount
from rules.voyage.items import ItemSpec
from rules.voyage.prices import require_item_limit
from rules.world.marks import MarkRules, checked_mark

MOST_EFFECTS = 30


class EffectKind(Term):
    """A label holds the words with which a Master begins the effect's line, in both languages."""

    GIVE = "give", gettext_noop("Give (入手)")
    DAMAGE = "damage", gettext_noop("Damage (損害)")
    ASSETS = "assets", gettext_noop("Assets (資産)")
    PEOPLE = "people", gettext_noop("People (人員)")
    FUEL = "fuel", gettext_noop("Fuel (燃料)")
    DSP = "dsp", gettext_noop("DSP")
    PROMISE = "promise", gettext_noop("Promise (約束)")
    RIVAL_DAMAGE = "rival_damage", gettext_noop("Rival damage (相手損害)")
    TAKE = "take", gettext_noop("Take (喪失)")
    IDENTIFY = "identify", gettext_noop("Identify (鑑定)")
    REFIT = "refit", gettext_noop("Refit (改装)")
    DEAL = "deal", gettext_noop("Deal (取引)")
    MARK = "mark", gettext_noop("Mark (称号)")
    PROGRESS = "progress", gettext_noop("Progress (進捗)")
    DISCOVER = "discover", gettext_noop("Discover (発見)")
    PLACE = "place", gettext_noop("Place (地名)")
    CLAIM = "claim", gettext_noop("Claim (領有)")
    LOSE_PLACE = "lose_place", gettext_noop("Lose place (失陥)")
    BOARD = "board", gettext_noop("Board (乗船)")
    LEAVE = "leave", gettext_noop("Leave (下船)")
    FOE = "foe", gettext_noop("Foe (敵出現)")
    SCOUT = "scout", gettext_noop("Scout (偵察)")
    HIT = "hit", gettext_noop("Hit (損傷)")
    SINK = "sink", gettext_noop("Sink (撃沈)")
    CAPTURE = "capture", gettext_noop("Capture (拿捕)")
    FLEE = "flee", gettext_noop("Flee (敵逃走)")
    TABLE = "table", gettext_noop("Table (表)")


# The effects that add to one of a fleet's numbers, or take from it.
MEANS = (EffectKind.ASSETS, EffectKind.PEOPLE, EffectKind.FUEL)
IN_BATTLE = (EffectKind.SCOUT, EffectKind.HIT, EffectKind.SINK, EffectKind.CAPTURE, EffectKind.FLEE)


@dataclass(frozen=True)
class Owned:
    """One of a fleet's items. Its id is filled in once the fleet is known."""

    name: str = ""
    item_id: int | None = None


@dataclass(frozen=True)
class Cost:
    """What a fleet must hand over in full. A loss, by contrast, takes whatever there is."""

    assets: int = 0
    people: int = 0
    fuel: int = 0
    items: tuple[Owned, ...] = ()

    def __bool__(self) -> bool:
        return self != Cost()

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.assets + other.assets, self.people + other.people, self.fuel + other.fuel, self.items + other.items
        )

    @property
    def means(self) -> dict[EffectKind, int]:
        return {kind: amount for kind in MEANS if (amount := getattr(self, kind))}

    @property
    def text(self) -> str:
        amounts = [f"{kind.short} {amount}" for kind, amount in self.means.items()]
        return listed(filter(None, [counted(each.name for each in self.items), *amounts]))


FREE = Cost()


@dataclass(frozen=True)
class Refit:
    """What a refit adds to each of an item's numbers, and its new name if it gets one."""

    name: str = ""
    power: int = 0
    arms: int = 0
    culture: int = 0
    wit: int = 0
    craft: int = 0
    intel: int = 0
    crew: int = 0
    slots: int = 0
    price: int = 0

    @property
    def changes(self) -> dict[str, int]:
        return {name: amount for name in REFIT_NUMBERS if (amount := getattr(self, name))}

    def applied_to(self, spec: ItemSpec) -> ItemSpec:
        """Return the refitted item. A bonus may fall below 0, and its other numbers stop there."""
        numbers: dict[str, Any] = {}
        for name, amount in self.changes.items():
            least = 0 if name in ("crew", "slots", "price") else -LARGEST_NUMBER
            numbers[name] = min(max(getattr(spec, name) + amount, least), LARGEST_NUMBER)
        return replace(spec, name=self.name or spec.name, **numbers)


REFIT_NUMBERS = [field.name for field in fields(Refit) if field.name != "name"]


@dataclass(frozen=True)
class Effect:
    """One thing that happens. `_USES` says which fields each kind has."""

    kind: EffectKind
    # What it is about: an item, an entry of the atlas or a foe's unit. It is the words of a promise, and the other
    # party of a deal.
    name: str = ""
    amount: int = 0
    # A number or dice.
    dice: str = ""
    # What `name` means, once that is known.
    item_id: int | None = None
    entry_id: int | None = None
    # The items that the fleet gets, or the units of a new foe.
    specs: tuple[ItemSpec, ...] = ()
    true_form: ItemSpec | None = None
    refit: Refit | None = None
    # The rules of a mark that is new. For one that exists, only `lasts` counts.
    mark: MarkRules | None = None
    # What the fleet hands over in a deal.
    cost: Cost = FREE
    for_all: bool = False


_ITEM, _ENTRY = "name item_id", "name entry_id"
_USES: Mapping[EffectKind, str] = {
    **dict.fromkeys((*MEANS, EffectKind.DSP), "amount"),
    **dict.fromkeys((EffectKind.DAMAGE, EffectKind.RIVAL_DAMAGE), f"{_ITEM} dice"),
    **dict.fromkeys((EffectKind.CLAIM, EffectKind.LOSE_PLACE, EffectKind.BOARD, EffectKind.LEAVE), _ENTRY),
    **dict.fromkeys((EffectKind.HIT, EffectKind.SINK, EffectKind.CAPTURE, EffectKind.TABLE), _ENTRY),
    **dict.fromkeys((EffectKind.PROGRESS, EffectKind.PLACE, EffectKind.SCOUT), f"{_ENTRY} amount"),
    EffectKind.GIVE: "specs true_form",
    EffectKind.PROMISE: "name",
    EffectKind.TAKE: _ITEM,
    EffectKind.IDENTIFY: f"{_ITEM} true_form",
    EffectKind.REFIT: f"{_ITEM} refit",
    EffectKind.DEAL: "name cost amount specs",
    EffectKind.MARK: f"{_ENTRY} amount mark",
    EffectKind.DISCOVER: f"{_ENTRY} for_all",
    EffectKind.FOE: f"{_ENTRY} specs",
    EffectKind.FLEE: "entry_id",
}
# The least and the most `amount`, where it is not any number. For a place it is the danger, and 0 is the row's own.
_AMOUNTS = {
    EffectKind.DSP: (1, LARGEST_NUMBER),
    EffectKind.DEAL: (0, LARGEST_NUMBER),
    EffectKind.PROGRESS: (1, LARGEST_NUMBER),
    EffectKind.PLACE: (0, 5),
    EffectKind.SCOUT: (1, 3),
}
# These can do without a name. They then mean the voyage's place, every unit, or no unit in particular.
_NAME_IS_OPTIONAL = (
    EffectKind.DAMAGE,
    EffectKind.RIVAL_DAMAGE,
    EffectKind.DEAL,
    EffectKind.CLAIM,
    EffectKind.LOSE_PLACE,
    EffectKind.SCOUT,
)


def checked_cost(cost: Cost) -> Cost:
    for amount in cost.means.values():
        checked_amount(amount)
    require_item_limit(len(cost.items))
    return cost


def checked_effects(effects: Sequence[Effect]) -> tuple[Effect, ...]:
    if len(effects) > MOST_EFFECTS:
        raise Refusal("too_many_effects", _("An outcome has at most %(limit)s effects."), limit=MOST_EFFECTS)
    require_item_limit(len(specs_in(effects)))
    return tuple(map(checked_effect, effects))


def checked_effect(effect: Effect) -> Effect:
    """Refuse an effect that makes no sense for any fleet. Return it with its dice as a command."""
    kind, uses = effect.kind, _USES[effect.kind].split()
    for name, default in vars(Effect(kind)).items():
        if name not in uses and getattr(effect, name) != default:
            raise Refusal("bad_effect", _("“%(effect)s” takes no %(field)s."), effect=kind.short, field=name)
    if _is_incomplete(effect, uses):
        raise Refusal("incomplete_effect", _("“%(effect)s” needs to say what, or how much."), effect=kind.short)
    if "amount" in uses:
        least, most = _AMOUNTS.get(kind, (-LARGEST_NUMBER, LARGEST_NUMBER))
        checked_amount(effect.amount, least=least, most=most)
    if effect.refit:
        for amount in effect.refit.changes.values():
            checked_amount(amount, least=-LARGEST_NUMBER)
    if effect.mark:
        checked_mark(effect.mark)
    checked_cost(effect.cost)
    name = required_text(effect.name) if kind is EffectKind.PROMISE else effect.name and checked_name(effect.name)
    return replace(effect, name=name, dice=read_amount(effect.dice) if "dice" in uses else "")


def _is_incomplete(effect: Effect, uses: Sequence[str]) -> bool:
    is_named = effect.name or effect.item_id or (effect.entry_id and effect.kind not in IN_BATTLE)
    if "name" in uses and effect.kind not in _NAME_IS_OPTIONAL and not is_named:
        return True
    match effect.kind:
        case EffectKind.GIVE:
            return not effect.specs
        case EffectKind.REFIT:
            return effect.refit in (None, Refit())
        case EffectKind.DEAL:
            return not (effect.cost and (effect.amount or effect.specs))
        case _:
            return effect.kind in (*MEANS, EffectKind.MARK) and not effect.amount


def specs_in(effects: Iterable[Effect]) -> list[ItemSpec]:
    return [spec for effect in effects for spec in (*effect.specs, effect.true_form) if spec]


def for_any_fleet(effect: Effect) -> Effect:
    """Return the effect without the ids that hold only for one fleet or one battle. The names stay."""
    entry_id = None if effect.kind in IN_BATTLE else effect.entry_id
    return replace(effect, item_id=None, entry_id=entry_id, cost=cost_for_any_fleet(effect.cost))


def cost_for_any_fleet(cost: Cost) -> Cost:
    return replace(cost, items=tuple(Owned(each.name) for each in cost.items))
