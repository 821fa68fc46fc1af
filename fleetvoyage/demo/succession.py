"""Guests, and the Masters' luckless fleets: one sunk, one under its second leader, and one without a leader."""

from fleet.models.guests import Guest
from fleet.services import founding, guests, succession
from fleetvoyage.demo.cast import Seat
from logbook.services import entries, game_over, rulings
from rules.voyage.flow import GameOver
from rules.voyage.founding import FlagshipClass
from rules.voyage.offers import Outcome
from rules.voyage.terms import MainAction, Stat


def introduce(master: Seat, host: Seat | None, name: str, profile: str, notes: str = "") -> Guest:
    event = guests.introduce_guest(master.call, name, profile=profile, notes=notes, host=host.fleet if host else None)
    return Guest.objects.get(pk=event.data["guest_id"])


def guests_come_aboard(master: Seat, master2: Seat, player1: Seat, player3: Seat) -> None:
    profile = "灯の消えた島で拾われた老人。霧笛が鳴ると、黙って耳をふさぐ。"
    introduce(master, player1, "灯台守のトウジ", profile, "灯を消したのは本人。三度目の霧笛で打ち明ける。")
    profile = "香料船団から預かった見習い。そろばんが速い。"
    introduce(master2, player3, "帳付けのスズ", profile, "船団長の孫。商いの腕を見きわめに来ている。")


def the_fleet_that_answered(master: Seat, player: Seat) -> None:
    names = ("白波先遣隊", "白波ハヤテ", "さきがけ")
    player.apply(names, FlagshipClass.HEI, [3, 2, 4, 0, 1], {"水雷艇": 1, "短艇": 1}, "誰よりも先に着きたい。")
    founding.approve_fleet(master.call, player.fleet)
    introduce(master, player, "笛吹きのリン", "どんな音も、一度聞けば吹いてみせる。", "霧笛の節を知っている。")
    player.open(MainAction.EXPLORE, "霧笛への返事", place=11, time=12)
    entries.set_sail(player.call, player.voyage, "１【水雷艇】\n\nリンに同じ節を吹かせる。【霧の中心を探索する】")
    text = "笛がやんだ。海が丸く窪み、さきがけは帆を張ったまま、音もなく呑まれていった。"
    game_over.rule_game_over(master.call, player.voyage, GameOver.FLAGSHIP_SUNK, text)


def the_line_of_divers(master: Seat, player: Seat) -> None:
    order = {"潜航艇": 1, "砲艇": 1, "短艇": 2, "伝馬船": 1, "工具箱": 1, "望遠鏡": 1, "水中聴音機": 1, "水兵": 2}
    names = ("海燕引揚船団", "磯貝ゲンゾウ", "うみつばめ")
    player.apply(names, FlagshipClass.KOU, [1, 3, 2, 3, 1], order, "白波先遣隊を引き揚げると誓った潜水夫。")
    founding.approve_fleet(master.call, player.fleet)
    doctor = introduce(master, player, "船医のナギ", "潜水病に詳しい。口は悪い。", "磯貝の家に恩がある。最後まで残る。")
    patron = introduce(master, player, "古物商のカラス", "引き揚げ品の目利き。", "沈都の石板だけが目当て。")

    _dive(master, player, "さきがけを探して", "沈都の石板", "命綱が三度引かれ、それきり動かなくなった。")
    succession.propose_succession(
        player.call,
        player.fleet,
        leader="磯貝ウシオ",
        profile="ゲンゾウの一番弟子。",
        points={Stat.CULTURE: 2, Stat.WIT: 2, Stat.CRAFT: 1},
        give_up=[player.item(name) for name in ("短艇", "伝馬船", "望遠鏡", "工具箱", "水兵")],
    )
    succession.approve_succession(master.call, player.fleet, "二代目の航海に幸あれ。")
    guests.retain_guest(master.call, doctor, "「弟子まで死なせたら、寝覚めが悪い」")
    guests.release_guest(master.call, patron, "石板が失われたと知ると、次の港で黙って降りた。")


def the_holiday_cruise(master: Seat, player: Seat) -> None:
    """No Master rules on their own fleet, so this succession waits on the other's desk."""
    order = {"潜航艇": 1, "短艇": 2, "望遠鏡": 1, "水兵": 2}
    names = ("甲羅干し巡航船団", "浦島ノドカ", "ひねもす")
    player.apply(names, FlagshipClass.HEI, [0, 4, 2, 2, 2], order, "たまには自分でも舵を握りたい。")
    founding.approve_fleet(master.call, player.fleet)
    _dive(master, player, "海の底の都", "溺れた船長の時計", "ノドカは時計だけを先に揚げさせ、戻らなかった。")
    succession.propose_succession(
        player.call,
        player.fleet,
        leader="浦島ナミ",
        profile="ノドカの妹。潜らない、と決めている。",
        points={Stat.CULTURE: 3, Stat.WIT: 2},
        give_up=[player.item(name) for name in ("潜航艇", "短艇", "水兵")],
    )


def _dive(master: Seat, player: Seat, title: str, find: str, death: str) -> None:
    player.open(MainAction.EXPLORE, title, place=11, time=7)
    entries.set_sail(player.call, player.voyage, "１【潜航艇】\n\n統率者みずから潜る。【海の底を探索する】")
    found = Outcome("泥の中で、何かが光った。", (master.spec(find),))
    rulings.narrate(master.call, player.voyage, found, actions=player.action)
    game_over.rule_game_over(master.call, player.voyage, GameOver.LEADER_DIED, death)
