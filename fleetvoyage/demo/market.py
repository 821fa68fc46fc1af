"""A stocked bazaar, a black pearl that three fleets have held, a finished trade and one that awaits a Master."""

from fleetvoyage.demo.cast import Seat
from logbook.services import entries, homecoming, rulings
from market.models import Lot, Trade
from market.services import trades, visits
from rules.voyage.offers import Outcome
from rules.voyage.terms import MainAction


def the_black_pearl(master: Seat, finder: Seat, raider: Seat, merchant: Seat) -> None:
    """`finder` has sold the pearl already."""
    raider.open(MainAction.EXPLORE, "船の墓場", place=2, time=11)
    salvage = ["海賊の金貨箱", "溺れた船長の時計", "幽霊艀", "墨塗りの海図"]
    _bring_to_market(master, raider, "【難破船の船倉を探索する】", "船倉は手つかずのまま眠っていた。", salvage)
    lot = Lot.objects.get(campaign=raider.member.campaign_id, item__name="黒真珠", taken=None)
    visits.buy_from_bazaar(raider.call, raider.fleet, lot)
    _come_home(master, raider)

    pearl, partner = [raider.item("黒真珠")], merchant.fleet
    offered = trades.propose_trade(raider.call, raider.fleet, partner, give=pearl, ask_assets=30, text="上物だぞ。")
    trade = Trade.objects.get(pk=offered.data["trade_id"])
    trades.counter_trade(
        merchant.call, trade, 1, give_assets=22, ask=pearl, text="バザールでのお値段は存じております。"
    )
    trades.accept_trade(raider.call, trade, 2, "……持っていけ。")
    trades.approve_trade(master.call, trade, 2)

    merchant.open(MainAction.EXPLORE, "逆さ時計の島", place=12, time=2)
    wonders = ["止まらない歯車", "潮麦の種籾", "生きている海図"]
    _bring_to_market(
        master, merchant, "【時計塔を探索する】", "塔の主は、がらくたを好きなだけ持たせてくれた。", wonders
    )
    visits.sell(merchant.call, merchant.fleet, [merchant.item("黒真珠")])
    _come_home(master, merchant)

    offered = trades.propose_trade(
        finder.call,
        finder.fleet,
        merchant.fleet,
        give=[finder.item("望遠鏡")],
        give_assets=10,
        ask=[merchant.item("火山島の糖蜜酒")],
        text="出航の前に、みんなへ一杯ふるまいたくて。",
    )
    trades.accept_trade(merchant.call, Trade.objects.get(pk=offered.data["trade_id"]), 1, "よい航海を。")


def _bring_to_market(master: Seat, player: Seat, entry: str, ruling: str, finds: list[str]) -> None:
    boat = player.fleet.items.filter(name__in=["砲艇", "短艇"]).earliest("pk")
    entries.set_sail(player.call, player.voyage, f"１【{boat.name}】\n\n{entry}")
    found = Outcome(ruling, tuple(master.spec(name) for name in finds))
    rulings.narrate(master.call, player.voyage, found, actions=player.action)
    entries.retreat(player.call, player.voyage)
    visits.sell(player.call, player.fleet, [player.item(name) for name in finds])


def _come_home(master: Seat, player: Seat) -> None:
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, dsp=1)
