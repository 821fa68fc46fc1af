"""The demo's fleets, two finished voyages and two under way."""

from fleet.services import founding
from fleetvoyage.demo.cast import Seat
from fleetvoyage.demo.corrections import strike_the_wrong_ship
from forum.services.posts import comment
from logbook.models import Scene
from logbook.services import entries, homecoming, retreats, rulings, scenes, stage
from market.services import shop, visits
from rules.voyage.checks import FORMULAS
from rules.voyage.founding import FlagshipClass
from rules.voyage.offers import Outcome, Tier
from rules.voyage.scenes import Terms
from rules.voyage.terms import Check, MainAction, Stat

SURVEY_PARTY = """主要行動：【探索】
派遣人数：【６】
１【測量艇】
　Ｌ個【博物学者】
２【砲艇】
　Ｌ装【照準器】
　Ｌ個【水兵】×２
"""
RAIDING_PARTY = """主要行動：【戦闘】
派遣人数：【１４】
１【砲艇】×２
　Ｌ装【照準器】×２
　Ｌ個【剣客】
２【陸戦隊装具】
　Ｌ装【小銃】
"""


def found_fleets(master: Seat, player1: Seat, player2: Seat, player3: Seat) -> None:
    player1.apply(
        ("暁の測量船団", "汐見アカネ", "あけぼの丸"),
        FlagshipClass.KOU,
        [1, 3, 3, 2, 1],
        {"測量艇": 1, "砲艇": 1, "照準器": 1, "水兵": 2, "博物学者": 1, "古い海図": 1, "望遠鏡": 1},
        "海図の空白を埋めずには眠れない、元・水路部の測量士。",
    )
    player2.apply(
        ("鉄錨私掠艦隊", "黒鉄ゴウ", "雷鳴"),
        FlagshipClass.OTSU,
        [4, 0, 3, 2, 1],
        {"砲艇": 2, "照準器": 2, "陸戦隊装具": 1, "剣客": 1, "小銃": 1},
        "声が大きく、退き際がうまい。",
    )
    player3.apply(
        ("月渡り商船隊", "真帆ミナモ", "十六夜"),
        FlagshipClass.HEI,
        [0, 4, 3, 1, 2],
        {"交易帆船": 1, "短艇": 1, "通訳": 1, "贈答品の長持": 1, "漁師の覚え書き": 1},
        "どの港にも貸しがひとつずつある。",
    )
    for player in (player1, player2, player3):
        founding.approve_fleet(master.call, player.fleet, "ようこそ霧笛海域へ。よい航海を。")


def the_ruined_lighthouse(master: Seat, player: Seat) -> None:
    player.open(MainAction.EXPLORE, "灯の消えた島", place=4)
    entries.set_sail(
        player.call, player.voyage, SURVEY_PARTY + "\n崩れた灯台が見える。錨を下ろし、【灯台の跡を探索する】"
    )
    tiers = [
        Tier(
            9,
            "灯台守の部屋を調べる",
            Outcome("机の奥に、布で包んだ小箱があった。", (master.spec("黒真珠"), master.spec("虹色珊瑚"))),
        ),
        Tier(13, "崩れかけた灯室まで登る", Outcome("灯室に羅針盤が据えられていた。", (master.spec("星読みの羅針盤"),))),
    ]
    text = "螺旋階段は半ばで崩れ、潮の匂いがこもっている。"
    rulings.offer_targets(master.call, player.voyage, FORMULAS[Check.STANDARD], tiers, text=text, actions=player.action)
    entries.write_entry(player.call, player.voyage, "初航海で無理はしない。【達成値９を選択】")
    entries.write_entry(player.call, player.voyage, "続けて【壁の古い文字を解析する】")
    deciphered = Outcome(
        "「霧笛を追え。ただし返事をするな」と読めた。", (master.spec("星読みの羅針盤"),), promised_dsp=2
    )
    guessed = Outcome(
        "文字は読めなかったが、壁の穴に羅針盤が隠されていた。", (master.spec("星読みの羅針盤"),), promised_dsp=1
    )
    tiers = [Tier(7, "単語を拾う"), Tier(9, "全文を読み解く", deciphered, guessed)]
    rulings.offer_targets(master.call, player.voyage, FORMULAS[Check.RESEARCH], tiers, actions=player.action)
    player.pick(1)
    collapse = Outcome(
        "帰りぎわ、桟橋が音を立てて崩れ、砲艇にのしかかった。", damage="1", hit_id=player.item("砲艇").pk
    )
    rulings.narrate(master.call, player.voyage, collapse)
    entries.write_entry(player.call, player.voyage, "砲艇を見捨てて逃げるしかない。【撤退】")
    retreats.take_back_retreat(player.call, player.voyage)
    entries.write_entry(player.call, player.voyage, "……いや、曳いて帰ろう。これ以上は失えない。【撤退】")
    visits.sell(player.call, player.fleet, [player.item("黒真珠"), player.item("虹色珊瑚")])
    shop.recruit(player.call, player.fleet, 1)
    homecoming.send_report(player.call, player.voyage, "桟橋で一名を失いました。次は霧笛を追います。")
    homecoming.give_result(master.call, player.voyage, "初航海、お疲れさまでした。", dsp=3)
    homecoming.repair(player.call, player.voyage, [player.item("砲艇")])
    founding.allocate_dsp(player.call, player.fleet, {Stat.WIT: 1, Stat.CRAFT: 1})


def the_spice_convoy(master: Seat, player: Seat) -> None:
    deal = "航路の情報と引き換えに、群島の産物を分けてもらいたい。"
    stage.open_voyage(player.call, player.fleet, MainAction.TRADE, title="香料船団との商談", text=deal)
    formation = "１【交易帆船】\n　Ｌ装【贈答品の長持】\n　Ｌ個【通訳】\n\n"
    entries.set_sail(player.call, player.voyage, formation + "まずは茶を一杯。【船団長と交渉する】")
    goods = tuple(master.spec(name) for name in ("群島の藍染", "火山島の糖蜜酒", "月光蜜柑の苗", "渡り鳥の暦"))
    tiers = [
        Tier(12, "相場どおりにまとめる", Outcome("船団長は笑って、暦まで付けてくれた。", goods)),
        Tier(19, "独占契約を迫る"),
    ]
    rulings.offer_targets(master.call, player.voyage, FORMULAS[Check.STANDARD], tiers, actions=player.action)
    player.pick(0)
    entries.retreat(player.call, player.voyage)
    visits.sell(player.call, player.fleet, [player.item("群島の藍染"), player.item("月光蜜柑の苗")])
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, "見事な商いでした。", dsp=2)


def toward_the_foghorn(master: Seat, player: Seat) -> None:
    stage.open_voyage(
        player.call, player.fleet, MainAction.EXPLORE, title="霧笛を追って", chart=player.item("古い海図")
    )
    text = (
        SURVEY_PARTY
        + "３【星読みの羅針盤】\n\n霧の奥で、また笛が鳴った。櫂に布を巻かせる。\n【音のする方角を探索する】"
    )
    entries.set_sail(player.call, player.voyage, text)
    secret = "羅針盤の針だけが、霧笛岬の隠し入江を指している。ほかの船団はまだ誰も知らない。"
    comment(master.call, player.voyage.thread, secret, readers=[player.member])
    tiers = [
        Tier(11, "岸沿いに回り込む", Outcome("浅瀬で龍涎香を拾った。", (master.spec("龍涎香"),))),
        Tier(
            15,
            "霧の中をまっすぐ進む",
            Outcome("霧が割れ、沈んだ都の尖塔が現れた。", (master.spec("沈都の石板"),), promised_dsp=2),
            Outcome("暗礁が船腹をこすった。", damage="1D3"),
        ),
        Tier(
            18,
            "霧笛に返事をする",
            Outcome("笛の主が、凪を瓶に詰めて差し出した。", (master.spec("瓶詰めの凪"),), promised_dsp=4),
            Outcome("海が、返事をした。", damage="1D4+1"),
        ),
    ]
    text = "霧は乳のように濃い。笛の音は近づいたかと思うと、ふいに背後から聞こえる。"
    rulings.offer_targets(master.call, player.voyage, FORMULAS[Check.STANDARD], tiers, text=text, actions=player.action)


def the_black_sails(master: Seat, player: Seat, rival: Seat) -> None:
    """A scene of two fleets, in its second round."""
    terms = Terms(MainAction.COMBAT, "黒帆の海賊", "先に海賊船を止めたほうが賞金を取る。", wager=10, place=3, time=10)
    proposed = scenes.propose_scene(player.call, player.fleet, rival.fleet, terms)
    scenes.accept_scene(rival.call, Scene.objects.get(pk=proposed.data["scene_id"]))
    entries.set_sail(rival.call, rival.voyage, "１【潜航艇】\n\n師匠なら下から行く。【海賊船の真下へ潜る】")
    entries.set_sail(player.call, player.voyage, RAIDING_PARTY + "\n夕日を背にして近づく。【海賊船を偵察する】")
    seen = Outcome("敵は二隻。右の一隻は舵を傷めている。")
    tiers = [
        Tier(4, "数を確かめる", seen),
        Tier(6, "弱点まで見抜く", seen, Outcome("逆光で見えない。数は二隻らしい。")),
    ]
    rulings.offer_targets(master.call, player.voyage, FORMULAS[Check.SCOUTING], tiers, actions=player.action)
    player.pick(1)
    rulings.narrate(master.call, rival.voyage, Outcome("頭上を、二つの船底が過ぎていく。"), actions=rival.action)
    strike_the_wrong_ship(master, player)
    rulings.set_conditions(master.call, player.voyage, engaged=True, retreat_contested=True)
    marines = player.item("陸戦隊装具").pk
    volley = Outcome("黒帆の舷側が火を噴いた。散弾が陸戦隊をなぎ払う。", damage="1D3", hit_id=marines)
    rulings.narrate(master.call, player.voyage, volley)
    text = "「ひるむな、撃ち返せ！」\n【砲艇で右の海賊船を攻撃する】\n【落ちた者を救助する】"
    entries.write_entry(rival.call, rival.voyage, "砲声にまぎれて浮上する。【左の海賊船の舵を攻撃する】")
    entries.write_entry(player.call, player.voyage, text)
