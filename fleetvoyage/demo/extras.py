"""Four more players, who never sign in. Each leaves on the desk a kind of item that the cast's own fleets cannot."""

from fleet.services import founding
from fleetvoyage.demo.cast import Seat, extra
from logbook.services import entries, homecoming, rulings
from rules.voyage.founding import FlagshipClass
from rules.voyage.offers import Outcome
from rules.voyage.terms import MainAction


def wait_for_the_master(master: Seat) -> None:
    _a_report(master, extra(master, "iruka", "いるか"))
    _a_contested_retreat(master, extra(master, "tobiuo", "とびうお"))
    _a_holed_flagship(master, extra(master, "shachi", "しゃち"))
    newcomer = extra(master, "kurage", "くらげ")
    names, order = ("灯籠流しの船団", "水無月ホタル", "ほおずき"), {"測量艇": 1, "短艇": 1}
    newcomer.apply(names, FlagshipClass.HEI, [0, 4, 4, 1, 1], order, "霧に消えた船の名を、ひとつずつ呼んで回る。")


def _sail(master: Seat, player: Seat, names: tuple[str, str, str], title: str, text: str) -> None:
    player.apply(names, FlagshipClass.HEI, [2, 3, 3, 1, 1], {"短艇": 1}, "")
    founding.approve_fleet(master.call, player.fleet)
    player.open(MainAction.EXPLORE, title, place=10, time=5)
    entries.set_sail(player.call, player.voyage, text)


def _a_report(master: Seat, player: Seat) -> None:
    _sail(master, player, ("真水探しの船団", "泉ワタル", "しずく"), "湧き水の島", "１【短艇】\n\n【水場を探索する】")
    found = Outcome("岩の割れ目から、冷たい水が湧いていた。", assets=10, promised_dsp=1)
    rulings.narrate(master.call, player.voyage, found, actions=player.action)
    entries.retreat(player.call, player.voyage)
    homecoming.send_report(player.call, player.voyage, "樽はすべて満杯です。")


def _a_contested_retreat(master: Seat, player: Seat) -> None:
    _sail(master, player, ("韋駄天飛脚船団", "早瀬カケル", "はやて"), "引き潮の洞", "１【短艇】\n\n【洞窟を探索する】")
    rulings.narrate(master.call, player.voyage, Outcome("背後で潮が満ち、入口が狭まっていく。"), actions=player.action)
    rulings.set_conditions(master.call, player.voyage, engaged=False, retreat_contested=True)
    entries.write_entry(player.call, player.voyage, "櫂が折れるまで漕げ！\n【撤退】")


def _a_holed_flagship(master: Seat, player: Seat) -> None:
    _sail(master, player, ("荒磯砕氷船団", "氷室イサナ", "いさな"), "霧の暗礁", "１【いさな】\n\n【暗礁を探索する】")
    reef = Outcome("船底で、いやな音がした。", damage="3", hit_id=player.fleet.flagship_id)
    rulings.narrate(master.call, player.voyage, reef, actions=player.action)
