"""Effects on what a fleet holds: taking, identifying and refitting an item, deals with NPCs, and costs."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet import ledger
from fleet.formations import formation_in_play
from fleet.item_changes import as_identified, change_item, undo_item_change, unidentified
from fleet.models import Account, Fleet, FormationSlot, Item, Origin
from fleet.voids import Voiding, live_since
from logbook.effects.applying import SKIPPED, EffectRule, Hindered, Hindrance, Occasion
from logbook.effects.means import to_spare
from logbook.models import Voyage
from logbook.progress import AT_CLOSE
from logbook.state import log_voyage, open_voyage_of
from rules.i18n import gains
from rules.names import Names
from rules.stored import restore
from rules.text import fold
from rules.voyage.naming import FLAGSHIP_WORDS
from rules.world.effect_lines import refit_text
from rules.world.effects import Cost, Effect, EffectKind, Owned, Refit


def _describe_payment(data: EventData) -> str:
    return _("Paid: %(cost)s.") % {"cost": restore(Cost, data["cost"]).text}


def _describe_deal(data: EventData) -> str:
    words = {"given": restore(Cost, data["cost"]).text, "gains": gains(data), "other": data["other"]}
    if data["other"]:
        return _("A deal with %(other)s: %(given)s for %(gains)s.") % words
    return _("A deal: %(given)s for %(gains)s.") % words


def _describe_order(data: EventData) -> str:
    words = {"item": data["item"], "changes": refit_text(restore(Refit, data["refit"]))}
    return _("%(item)s will be refitted when the voyage closes: %(changes)s.") % words


def _describe_refit(data: EventData) -> str:
    words = {"item": data["item"], "changes": refit_text(restore(Refit, data["refit"]))}
    return _("%(item)s has been refitted: %(changes)s.") % words


def _back_into_formation(_voiding: Voiding, event: Event) -> None:
    returned = event.ledger.filter(account=Account.ITEM, amount=-1, item__fleet=event.data["fleet_id"])
    FormationSlot.objects.filter(item__in=returned.values("item")).update(lost=False)


def _refit_made(_voiding: Voiding, order: Event) -> Iterable[Event]:
    return live_since(order, REFITTED, SKIPPED, event_id=order.pk)


TAKEN = EventKind(
    "effect.item_taken", gettext_noop("Lost: %(item)s."), undo=Reversal(_back_into_formation), is_story=True
)
PAID = EventKind("effect.cost_paid", _describe_payment, undo=Reversal(_back_into_formation))
DEALT = EventKind(
    "effect.deal_made", _describe_deal, undo=Reversal(_back_into_formation, is_exchange=True), is_story=True
)
IDENTIFIED = EventKind(
    "effect.item_identified",
    gettext_noop("%(item)s turns out to be %(item_after)s."),
    "cards/identified.html",
    undo=Reversal(undo_item_change),
    is_story=True,
)
REFIT_ORDERED = EventKind("effect.refit_ordered", _describe_order, undo=Reversal(followers=_refit_made))
REFITTED = EventKind("effect.item_refitted", _describe_refit, undo=Reversal(undo_item_change))


def _items_meant(fleet: Fleet, owned: Owned, *, besides: Collection[Item] = ()) -> list[Item]:
    """Return the fleet's items that this may mean, or raise `Hindered` if there is none."""
    held = [item for item in fleet.items.all() if item not in besides]
    if owned.item_id or fold(owned.name) in FLAGSHIP_WORDS:
        meant = [item for item in held if item.pk == (owned.item_id or fleet.flagship_id)]
    else:
        meant = Names((name, item) for item in held for name in (item.label, item.name)).meant_by(owned.name)
    if not meant:
        raise Hindered(Hindrance.NOT_OWNED, owned.name or _("that item"))
    return meant


def _to_hand_over(fleet: Fleet, wanted: Sequence[Owned]) -> list[Item]:
    """Return an item for each of these that could leave the fleet now. Of several alike, a spare one goes."""
    formation = formation_in_play(fleet)
    at_sea = {slot.item_id: slot.spec for slot in formation.slots.select_related("item")} if formation else {}
    must_stay = {fleet.flagship_id, *(item_id for item_id, spec in at_sea.items() if spec.required_crew or spec.slots)}
    chosen: list[Item] = []
    for owned in wanted:
        meant = _items_meant(fleet, owned, besides=chosen)
        free = [item for item in meant if not item.disabled and item.pk not in must_stay]
        if not free:
            raise Hindered(Hindrance.MUST_STAY, meant[0].label)
        chosen.append(min(free, key=lambda item: item.pk in at_sea))
    return chosen


def _hand_over(event: Event, fleet: Fleet, item: Item, price: int | None = None) -> None:
    if formation := formation_in_play(fleet):
        formation.slots.filter(item=item).update(lost=True)
    ledger.release(event, fleet, item, price=price)


def with_items(fleet: Fleet, cost: Cost) -> Cost:
    """Return a cost with the ids of its items, or raise `Hindered` if the fleet cannot hand them over."""
    items = _to_hand_over(fleet, cost.items) if cost.items else []
    return replace(cost, items=tuple(Owned(item.label, item.pk) for item in items))


def payable(fleet: Fleet, cost: Cost) -> Cost:
    """As `with_items`, but the fleet must also be able to spare the rest of the cost."""
    if any(amount > to_spare(fleet, Account(kind)) for kind, amount in cost.means.items()):
        raise Hindered(Hindrance.CANNOT_PAY, replace(cost, items=()).text)
    return with_items(fleet, cost)


def _hand_over_cost(event: Event, fleet: Fleet, cost: Cost, price: int | None = None) -> None:
    for kind, amount in cost.means.items():
        ledger.change(event, fleet, Account(kind), -amount)
    for item in fleet.items.filter(pk__in=[each.item_id for each in cost.items]):
        _hand_over(event, fleet, item, price)


def pay(at: Occasion, cost: Cost) -> None:
    """Pay a cost in full, or refuse."""
    if cost:
        cost = payable(at.fleet, cost)
        _hand_over_cost(at.log(PAID, cost=asdict(cost)), at.fleet, cost)


def _naming(effect: Effect, item: Item) -> Effect:
    return replace(effect, name=item.label, item_id=item.pk)


def _check_take(at: Occasion, effect: Effect) -> Effect:
    item = _to_hand_over(at.fleet, [Owned(effect.name, effect.item_id)])[0]
    # Of several alike, one is chosen only when it goes, so that two lines take two.
    return effect if at.is_trial and effect.name == item.name != item.label else _naming(effect, item)


def _take(at: Occasion, effect: Effect) -> None:
    _hand_over(at.log(TAKEN, item=effect.name), at.fleet, at.fleet.items.get(pk=effect.item_id or 0))


def _check_deal(at: Occasion, effect: Effect) -> Effect:
    return replace(effect, cost=payable(at.fleet, effect.cost))


def _deal(at: Occasion, effect: Effect) -> None:
    cost, specs = effect.cost, effect.specs
    loot = [spec.name for spec in specs]
    event = at.log(DEALT, other=effect.name, cost=asdict(cost), loot=loot, assets=effect.amount)
    # Where one item went for assets alone, its history shows that price, and a void of its finding takes that back.
    is_sale = len(cost.items) == 1 and not (cost.means or specs)
    is_purchase = len(specs) == 1 and cost == Cost(assets=cost.assets) and not effect.amount
    _hand_over_cost(event, at.fleet, cost, effect.amount if is_sale else None)
    ledger.change(event, at.fleet, Account.ASSETS, effect.amount)
    ledger.make_items(event, at.fleet, specs, Origin.BOUGHT, price=cost.assets if is_purchase else None)


def _check_identify(at: Occasion, effect: Effect) -> Effect:
    meant = _items_meant(at.fleet, Owned(effect.name, effect.item_id))
    hidden = unidentified(meant).select_related("item").first()
    if hidden is None and (effect.true_form is None or meant[0].pk == at.fleet.flagship_id):
        raise Hindered(Hindrance.IDENTIFIED, meant[0].label)
    return _naming(effect, hidden.item if hidden else meant[0])


def _identify(at: Occasion, effect: Effect) -> None:
    item = at.fleet.items.get(pk=effect.item_id or 0)
    hidden = unidentified([item])
    true_form = effect.true_form or hidden.get().spec
    spec = as_identified(item, true_form)
    about = {"item_id": item.pk, "item": item.label, "item_after": spec.name}
    event = at.log(IDENTIFIED, **about, spec=asdict(spec), identified_as=asdict(true_form))
    change_item(event, item, spec)
    hidden.update(revealed=event)


def _check_refit(at: Occasion, effect: Effect) -> Effect:
    meant = _items_meant(at.fleet, Owned(effect.name, effect.item_id))
    if at.is_trial and len(meant) > 1:
        raise Hindered(Hindrance.SEVERAL, effect.name)
    return _naming(effect, meant[0])


def _refit(at: Occasion, effect: Effect) -> None:
    assert effect.refit is not None
    item = at.fleet.items.get(pk=effect.item_id or 0)
    about = {"item_id": item.pk, "item": item.label, "refit": asdict(effect.refit)}
    if at.voyage or open_voyage_of(at.fleet):
        at.log(REFIT_ORDERED, **about)
    else:
        change_item(at.log(REFITTED, **about), item, effect.refit.applied_to(item.spec))


def refits_ordered(voyage: Voyage) -> QuerySet[Event]:
    orders = Event.objects.filter(post__thread=voyage.thread_id, kind=REFIT_ORDERED.name, void=None)
    return orders.filter(data__fleet_id=voyage.fleet_id).order_by("number")


def _make_refits(turn: Turn, voyage: Voyage) -> None:
    """Make the refits that have waited for the voyage to close."""
    for order in refits_ordered(voyage):
        if live_since(order, REFITTED, event_id=order.pk).exists():
            continue
        item = voyage.fleet.items.filter(pk=order.data["item_id"]).first()
        how = {"by_the_rules": True, "cause": voyage.closed, "event_id": order.pk}
        if item is None:
            why = {"effect": EffectKind.REFIT, "hindrance": Hindrance.NOT_OWNED, "what": order.data["item"]}
            log_voyage(turn, voyage, SKIPPED, **how, **why)
        else:
            event = log_voyage(
                turn, voyage, REFITTED, **how, item_id=item.pk, item=item.label, refit=order.data["refit"]
            )
            change_item(event, item, restore(Refit, order.data["refit"]).applied_to(item.spec))


AT_CLOSE.append(_make_refits)
EffectRule(EffectKind.TAKE, _take, _check_take)
EffectRule(EffectKind.DEAL, _deal, _check_deal)
EffectRule(EffectKind.IDENTIFY, _identify, _check_identify)
EffectRule(EffectKind.REFIT, _refit, _check_refit)
