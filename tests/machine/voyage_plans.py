"""A way to make each move of a voyage, with random and sometimes illegal contents."""

from fleet import fleets, founding
from fleet.formations import slots_of
from logbook import damage, entries, game_over, homecoming, offers, overruling, retreats, rulings, stage
from logbook.state import actions_to_rule_on, open_offers, unsettled_damage
from market import market, shop
from market.models import Lot
from rules.voyage.checks import FORMULAS
from rules.voyage.damage import strike, suggest
from rules.voyage.flow import GameOver
from rules.voyage.formation import Placement
from rules.voyage.moves import Move
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import BASE_VALUES, Check, Kind, MainAction
from tests.machine.base import PLANS, plan

WARES = ["短艇", "砲艇", "水兵", "難破船の航跡図", "黒真珠"]
FINDS = ["黒真珠", "虹色珊瑚", "自由港の通商免状", "短艇"]
ENTRIES = [
    "【島を探索する】",
    "【石板を解析する】\n【撤退】",
    "【達成値10を選択】",
    "【撤退】",
    "【危なければ撤退】",
    " ",
]


def on_voyage(move, service):
    """`arguments(game, voyage)` gives the service's other keywords, or None."""

    def register(arguments):
        def planned(game, owner):
            voyage = owner.fleet.voyages.last()
            keywords = arguments(game, voyage) if voyage else None
            return None if keywords is None else lambda call: service(call, voyage, **keywords)

        PLANS[move] = planned

    return register


def units(voyage):
    return [slot.item_id for slot in slots_of(voyage.fleet, voyage.formation) if slot.is_unit]


def finds(game):
    return tuple(game.world.entry(name).spec for name in game.some(FINDS))


def outcome(game, voyage):
    return Outcome(
        "そうなった。",
        loot=finds(game),
        assets=game.one([0, 20]),
        damage=game.one(["", "", "1", "2", "1D3", "1D6+6"]),
        hit_id=game.one([None, None, game.one(units(voyage))]),
    )


def stage_choice(game, fleet):
    chart = fleet.items.filter(kind=Kind.CHART).first()
    return game.one([{}, {}, {"place": 7, "time": 7}, {"place": 13}, {"chart": chart}, {"chart": chart}])


@plan(Move.APPROVE_FLEET)
def _approve(game, owner):
    return lambda call: founding.approve_application(call, owner.fleet)


@plan(Move.RETURN_FLEET)
def _send_back(game, owner):
    return lambda call: founding.return_application(call, owner.fleet, "考え直して。")


@plan(Move.ALLOCATE)
def _allocate(game, owner):
    return lambda call: fleets.allocate_dsp(call, owner.fleet, {game.one(BASE_VALUES): game.one([1, 1, -1, 50])})


@plan(Move.SHOP)
def _shop(game, owner):
    order = [(game.world.entry(game.one(WARES)), game.one([1, 1, 2, 90]))]
    return lambda call: shop.buy_from_catalog(call, owner.fleet, order)


@plan(Move.RECRUIT)
def _recruit(game, owner):
    return lambda call: shop.recruit(call, owner.fleet, game.one([1, 5, 0, 9000]))


@plan(Move.SELL)
def _sell(game, owner):
    items = [*owner.fleet.items.filter(purchasable=False, kind=Kind.TREASURE), *game.some(owner.fleet.items.all(), 1)]
    return lambda call: market.sell_items(call, owner.fleet, items)


@plan(Move.BUY_LOT)
def _buy(game, owner):
    lot = game.one(Lot.objects.order_by("pk"))
    return lot and (lambda call: market.buy_lot(call, owner.fleet, lot))


@plan(Move.OPEN_VOYAGE)
def _open(game, owner):
    choice = stage_choice(game, owner.fleet)
    return lambda call: stage.open_voyage(call, owner.fleet, game.one(MainAction), text="出航。", **choice)


@on_voyage(Move.SET_SAIL, entries.set_sail)
def _set_sail(game, voyage):
    items = voyage.fleet.items
    boats = list(items.filter(kind=Kind.SHIP)[: game.one([0, 1, 2, 3, 3])])
    picked = [Placement(item.pk) for item in (*boats, *game.one([[], [], [voyage.fleet.flagship]]))]
    for extra in game.some(items.filter(kind__in=[Kind.EQUIPMENT, Kind.INDIVIDUAL])):
        picked.append(Placement(extra.pk, boats[0].pk if boats else None))
    return {"text": "【島を探索する】", "picked": picked}


@on_voyage(Move.PICK, offers.pick_target)
def _pick(game, voyage):
    offer = open_offers(voyage).first() or voyage.offers.last()
    return offer and {"offer": offer, "target": game.one(offer.tiers), "left_out": game.some(units(voyage), 1)}


@on_voyage(Move.DECLINE, offers.decline_offer)
def _decline(game, voyage):
    offer = voyage.offers.last()
    return offer and {"offer": offer}


@on_voyage(Move.WITHDRAW, entries.withdraw_action)
def _withdraw(game, voyage):
    action = voyage.actions.last()
    return action and {"action": action}


@on_voyage(Move.OFFER, rulings.make_offer)
def _offer(game, voyage):
    return {
        "formula": FORMULAS[game.one([Check.STANDARD, Check.STANDARD, Check.ATTACK, Check.DEFENCE])],
        "tiers": [Tier(target, "", outcome(game, voyage), outcome(game, voyage)) for target in (game.one([5, 14]), 10)],
        "actions": actions_to_rule_on(voyage),
        "attacked_id": game.one(units(voyage)),
        "compulsory": game.one([False, True]),
    }


@on_voyage(Move.FILE_CASUALTIES, damage.file_casualties)
def _file(game, voyage):
    due = unsettled_damage(voyage).first() or voyage.damages.last()
    if due is None:
        return None
    slots = slots_of(voyage.fleet, voyage.formation)
    deaths = suggest(strike(slots, due.amount or 0, due.hit_id), slots)
    return {"damage": due, "deaths": game.one([deaths, deaths, deaths, {}])}


@on_voyage(Move.RULE_ON_DAMAGE, damage.rule_on_damage)
def _rule_on_damage(game, voyage):
    due = unsettled_damage(voyage).first() or voyage.damages.last()
    return due and {"damage": due, "deaths": game.one([0, 0, 1])}


@on_voyage(Move.OVERRULE, overruling.overrule_crew)
def _overrule(game, voyage):
    return {"unit_id": game.one(units(voyage)) or 0, "crew": game.one([4, 4, 3, 1, 0]), "reason": "数え直し。"}


for _move, _service, _arguments in [
    (Move.CHOOSE_STAGE, stage.choose_stage, lambda game, voyage: stage_choice(game, voyage.fleet)),
    (Move.SET_STAGE, stage.set_stage, lambda game, voyage: {"place": game.one([0, 1, 13]), "time": 12}),
    (Move.VOID_STAGE, stage.void_stage, lambda game, voyage: {"reason": "やり直し。"}),
    (Move.CANCEL, stage.cancel_voyage, lambda game, voyage: {}),
    (Move.WRITE_ENTRY, entries.write_entry, lambda game, voyage: {"text": game.one(ENTRIES)}),
    (Move.RETREAT, retreats.retreat, lambda game, voyage: {"seen": game.one([None, voyage.version, 0])}),
    (
        Move.NARRATE,
        rulings.narrate,
        lambda game, voyage: {"outcome": outcome(game, voyage), "actions": actions_to_rule_on(voyage)},
    ),
    (
        Move.REFUSE,
        rulings.refuse_actions,
        lambda game, voyage: {"reason": "だめ。", "actions": actions_to_rule_on(voyage)},
    ),
    (
        Move.SET_CONDITIONS,
        rulings.set_conditions,
        lambda game, voyage: {"engaged": True, "retreat_contested": game.one([True, True, False])},
    ),
    (Move.CONCLUDE, rulings.conclude_voyage, lambda game, voyage: {}),
    (Move.TAKE_BACK_RETREAT, retreats.take_back_retreat, lambda game, voyage: {}),
    (Move.VOID_RETREAT, retreats.void_retreat, lambda game, voyage: {"reason": "まだ早い。"}),
    (Move.REPORT, homecoming.send_report, lambda game, voyage: {}),
    (
        Move.GIVE_RESULT,
        homecoming.give_result,
        lambda game, voyage: {"dsp": game.one([2, 2, -1]), "assets": 10, "people": 3, "loot": finds(game)},
    ),
    (
        Move.REPAIR,
        homecoming.repair_units,
        lambda game, voyage: {"units": game.some(voyage.fleet.items.filter(disabled=True))},
    ),
    (Move.END_GAME, game_over.end_game, lambda game, voyage: {"how": GameOver.FLAGSHIP_SUNK, "text": "沈んだ。"}),
]:
    on_voyage(_move, _service)(_arguments)
