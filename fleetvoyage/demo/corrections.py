"""A Master's slips, put right."""

from fleet.models import Account
from fleet.services.corrections import adjust, flag_ruling, void_ruling
from fleetvoyage.demo.cast import Seat
from logbook.services import rulings
from rules.voyage.offers import Outcome


def strike_the_wrong_ship(master: Seat, player: Seat) -> None:
    mine = Outcome("機雷だ。砲艇の舳先が跳ね上がった。", damage="1D2", hit_id=player.item("砲艇").pk)
    ruling = rulings.narrate(master.call, player.voyage, mine)
    flag_ruling(player.call, ruling, "砲艇はまだ島影から出していません。")
    void_ruling(master.call, ruling, "そのとおりです。位置を読み違えていました。")


def refill_the_bunkers(master: Seat, player: Seat) -> None:
    adjust(master.call, player.fleet, "商談の礼に受け取った石炭を、記帳し忘れていました。", changes={Account.FUEL: 10})
