"""The demo's voyages, with their scenes, trades, corrections and a succession."""

from campaign.models import Event
from fleet import fleets, founding, guests, succession
from fleet.corrections import adjust_fleet
from fleet.models import Account, Guest
from fleet.rulings import flag_ruling, void_ruling
from forum.posts import post_comment
from logbook import entries, game_over, homecoming, retreats, rulings, scenes, stage
from logbook.models import Scene
from logbook.rulings import NARRATED
from logbook.saved_offers import keep_offer
from market import market, shop, trades
from market.models import Lot, Trade
from operations.demo.cast import Seat
from rules.voyage.checks import FORMULAS
from rules.voyage.flow import GameOver, SceneTerms
from rules.voyage.founding import FlagshipClass
from rules.voyage.offers import OfferTemplate, Outcome, Tier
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
        founding.approve_application(master.call, player.fleet, "ようこそ霧笛海域へ。よい航海を。")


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
    rulings.make_offer(master.call, player.voyage, FORMULAS[Check.STANDARD], tiers, text=text, actions=player.action)
    entries.write_entry(player.call, player.voyage, "初航海で無理はしない。【達成値９を選択】")
    entries.write_entry(player.call, player.voyage, "続けて【壁の古い文字を解析する】")
    deciphered = Outcome(
        "「霧笛を追え。ただし返事をするな」と読めた。", (master.spec("星読みの羅針盤"),), promised_dsp=2
    )
    guessed = Outcome(
        "文字は読めなかったが、壁の穴に羅針盤が隠されていた。", (master.spec("星読みの羅針盤"),), promised_dsp=1
    )
    tiers = [Tier(7, "単語を拾う"), Tier(9, "全文を読み解く", deciphered, guessed)]
    rulings.make_offer(master.call, player.voyage, FORMULAS[Check.RESEARCH], tiers, actions=player.action)
    player.pick(1)
    collapse = Outcome(
        "帰りぎわ、桟橋が音を立てて崩れ、砲艇にのしかかった。", damage="1", hit_id=player.item("砲艇").pk
    )
    rulings.narrate(master.call, player.voyage, collapse)
    entries.write_entry(player.call, player.voyage, "砲艇を見捨てて逃げるしかない。【撤退】")
    retreats.take_back_retreat(player.call, player.voyage)
    entries.write_entry(player.call, player.voyage, "……いや、曳いて帰ろう。これ以上は失えない。【撤退】")
    market.sell_items(player.call, player.fleet, [player.item("黒真珠"), player.item("虹色珊瑚")])
    shop.recruit(player.call, player.fleet, 1)
    homecoming.send_report(player.call, player.voyage, "桟橋で一名を失いました。次は霧笛を追います。")
    homecoming.give_result(master.call, player.voyage, "初航海、お疲れさまでした。", dsp=3)
    homecoming.repair_units(player.call, player.voyage, [player.item("砲艇")])
    fleets.allocate_dsp(player.call, player.fleet, {Stat.WIT: 1, Stat.CRAFT: 1})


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
    rulings.make_offer(master.call, player.voyage, FORMULAS[Check.STANDARD], tiers, actions=player.action)
    player.pick(0)
    retreats.retreat(player.call, player.voyage)
    market.sell_items(player.call, player.fleet, [player.item("群島の藍染"), player.item("月光蜜柑の苗")])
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
    post_comment(master.call, player.voyage.thread, secret, readers=[player.member])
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
    rulings.make_offer(master.call, player.voyage, FORMULAS[Check.STANDARD], tiers, text=text, actions=player.action)


def the_black_sails(master: Seat, player: Seat, rival: Seat) -> None:
    """Play a scene of two fleets up to its second round."""
    terms = SceneTerms(
        MainAction.COMBAT, "黒帆の海賊", "先に海賊船を止めたほうが賞金を取る。", wager=10, place=3, time=10
    )
    proposed = scenes.propose_scene(player.call, player.fleet, rival.fleet, terms)
    scenes.accept_scene(rival.call, Scene.objects.get(pk=proposed.data["scene_id"]))
    entries.set_sail(rival.call, rival.voyage, "１【潜航艇】\n\n師匠なら下から行く。【海賊船の真下へ潜る】")
    entries.set_sail(player.call, player.voyage, RAIDING_PARTY + "\n夕日を背にして近づく。【海賊船を偵察する】")
    seen = Outcome("敵は二隻。右の一隻は舵を傷めている。")
    tiers = [
        Tier(4, "数を確かめる", seen),
        Tier(6, "弱点まで見抜く", seen, Outcome("逆光で見えない。数は二隻らしい。")),
    ]
    rulings.make_offer(master.call, player.voyage, FORMULAS[Check.SCOUTING], tiers, actions=player.action)
    player.pick(1)
    rulings.narrate(master.call, rival.voyage, Outcome("頭上を、二つの船底が過ぎていく。"), actions=rival.action)
    void_a_mistaken_ruling(master, player)
    rulings.set_conditions(master.call, player.voyage, engaged=True, retreat_contested=True)
    marines = player.item("陸戦隊装具").pk
    volley = Outcome("黒帆の舷側が火を噴いた。散弾が陸戦隊をなぎ払う。", damage="1D3", hit_id=marines)
    rulings.narrate(master.call, player.voyage, volley)
    text = "「ひるむな、撃ち返せ！」\n【砲艇で右の海賊船を攻撃する】\n【落ちた者を救助する】"
    entries.write_entry(rival.call, rival.voyage, "砲声にまぎれて浮上する。【左の海賊船の舵を攻撃する】")
    entries.write_entry(player.call, player.voyage, text)


def the_regatta(master: Seat, challenger: Seat, opponent: Seat) -> None:
    terms = SceneTerms(MainAction.DAILY, "港まつりの競漕", "負けたほうが今夜の酒代を持つ。", wager=5, place=7, time=6)
    proposed = scenes.propose_scene(challenger.call, challenger.fleet, opponent.fleet, terms)
    scene = Scene.objects.get(pk=proposed.data["scene_id"])
    scenes.accept_scene(opponent.call, scene)
    entries.set_sail(challenger.call, challenger.voyage, "１【砲艇】\n\n小細工はいらん。【最短の内回りを力漕する】")
    entries.set_sail(opponent.call, opponent.voyage, "１【短艇】\n\n急がば回れ、です。【外回りの潮に乗る】")
    for side, told in ((challenger, "内回りは引き潮の浅瀬だった。"), (opponent, "沖の潮が、短艇を一艇身先に運んだ。")):
        rulings.narrate(master.call, side.voyage, Outcome(told), actions=side.action)
    entries.write_entry(challenger.call, challenger.voyage, "……完敗だ。【撤退】")
    entries.write_entry(opponent.call, opponent.voyage, "ごちそうさまです。【撤退】")
    scenes.award_wager(master.call, scene, opponent.fleet)
    for side in (challenger, opponent):
        homecoming.send_report(side.call, side.voyage)
        homecoming.give_result(master.call, side.voyage, dsp=1)


def propose_a_meeting(challenger: Seat, opponent: Seat) -> None:
    terms = SceneTerms(MainAction.AUDIENCE, "海図の読み合わせ", "互いの海図を一枚ずつ見せ合う。")
    scenes.propose_scene(challenger.call, challenger.fleet, opponent.fleet, terms)


def the_black_pearl(master: Seat, finder: Seat, raider: Seat, merchant: Seat) -> None:
    """Pass the pearl that `finder` has sold through the bazaar and a trade, and leave another trade to approve."""
    raider.open(MainAction.EXPLORE, "船の墓場", place=2, time=11)
    salvage = ["海賊の金貨箱", "溺れた船長の時計", "幽霊艀", "墨塗りの海図"]
    _bring_to_market(master, raider, "【難破船の船倉を探索する】", "船倉は手つかずのまま眠っていた。", salvage)
    lot = Lot.objects.get(campaign=raider.member.campaign_id, item__name="黒真珠", taken=None)
    market.buy_lot(raider.call, raider.fleet, lot)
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
    market.sell_items(merchant.call, merchant.fleet, [merchant.item("黒真珠")])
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
    retreats.retreat(player.call, player.voyage)
    market.sell_items(player.call, player.fleet, [player.item(name) for name in finds])


def _come_home(master: Seat, player: Seat) -> None:
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, dsp=1)


def void_a_mistaken_ruling(master: Seat, player: Seat) -> None:
    mine = Outcome("機雷だ。砲艇の舳先が跳ね上がった。", damage="1D2", hit_id=player.item("砲艇").pk)
    ruling = rulings.narrate(master.call, player.voyage, mine)
    flag_ruling(player.call, ruling, "砲艇はまだ島影から出していません。")
    void_ruling(master.call, ruling, "そのとおりです。位置を読み違えていました。")


def adjust_fuel(master: Seat, player: Seat) -> None:
    adjust_fleet(
        master.call, player.fleet, "商談の礼に受け取った石炭を、記帳し忘れていました。", changes={Account.FUEL: 10}
    )


def introduce(master: Seat, host: Seat | None, name: str, profile: str, notes: str = "") -> Guest:
    event = guests.introduce_guest(master.call, name, profile=profile, notes=notes, host=host.fleet if host else None)
    return Guest.objects.get(pk=event.data["guest_id"])


def introduce_guests(master: Seat, master2: Seat, player1: Seat, player3: Seat) -> None:
    profile = "灯の消えた島で拾われた老人。霧笛が鳴ると、黙って耳をふさぐ。"
    introduce(master, player1, "灯台守のトウジ", profile, "灯を消したのは本人。三度目の霧笛で打ち明ける。")
    profile = "香料船団から預かった見習い。そろばんが速い。"
    introduce(master2, player3, "帳付けのスズ", profile, "船団長の孫。商いの腕を見きわめに来ている。")


def the_fleet_that_answered(master: Seat, player: Seat) -> None:
    """Found a fleet, and end it by sinking its flagship."""
    names = ("白波先遣隊", "白波ハヤテ", "さきがけ")
    player.apply(names, FlagshipClass.HEI, [3, 2, 4, 0, 1], {"水雷艇": 1, "短艇": 1}, "誰よりも先に着きたい。")
    founding.approve_application(master.call, player.fleet)
    introduce(master, player, "笛吹きのリン", "どんな音も、一度聞けば吹いてみせる。", "霧笛の節を知っている。")
    player.open(MainAction.EXPLORE, "霧笛への返事", place=11, time=12)
    entries.set_sail(player.call, player.voyage, "１【水雷艇】\n\nリンに同じ節を吹かせる。【霧の中心を探索する】")
    text = "笛がやんだ。海が丸く窪み、さきがけは帆を張ったまま、音もなく呑まれていった。"
    game_over.end_game(master.call, player.voyage, GameOver.FLAGSHIP_SUNK, text)


def the_line_of_divers(master: Seat, player: Seat) -> None:
    """Found a fleet whose leader dies and is succeeded."""
    order = {"潜航艇": 1, "砲艇": 1, "短艇": 2, "伝馬船": 1, "工具箱": 1, "望遠鏡": 1, "水中聴音機": 1, "水兵": 2}
    names = ("海燕引揚船団", "磯貝ゲンゾウ", "うみつばめ")
    player.apply(names, FlagshipClass.KOU, [1, 3, 2, 3, 1], order, "白波先遣隊を引き揚げると誓った潜水夫。")
    founding.approve_application(master.call, player.fleet)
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
    """Leave a succession waiting for approval. The fleet is a Master's own, so the other Master must rule on it."""
    order = {"潜航艇": 1, "短艇": 2, "望遠鏡": 1, "水兵": 2}
    names = ("甲羅干し巡航船団", "浦島ノドカ", "ひねもす")
    player.apply(names, FlagshipClass.HEI, [0, 4, 2, 2, 2], order, "たまには自分でも舵を握りたい。")
    founding.approve_application(master.call, player.fleet)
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
    game_over.end_game(master.call, player.voyage, GameOver.LEADER_DIED, death)


def fill_the_desk(master: Seat, explorer: Seat, raider: Seat) -> None:
    entries.write_entry(explorer.call, explorer.voyage, "進路を決める前に。【水深を測り、笛の節を解析する】")
    volley = Event.objects.filter(kind=NARRATED.name, data__voyage_id=raider.voyage.pk).latest("number")
    flag_ruling(raider.call, volley, "先に偵察しています。防御判定の機会はありませんか。")

    salvage = (
        Tier(10, "甲板だけ見て回る", Outcome("樽の底に、小銭が残っていた。", assets=5)),
        Tier(13, "船倉へ降りる", Outcome("船長の行李を見つけた。", assets=15), Outcome("床が抜けた。", damage="1")),
        Tier(17, "水没した船底へ潜る", Outcome("金庫は無事だった。", assets=40), Outcome("船が傾いた。", damage="1D3")),
    )
    keep_offer(
        master.member, "漂流船", OfferTemplate(FORMULAS[Check.STANDARD], 10, salvage, "無人の船が波間に揺れている。")
    )
    squall = (Tier(12, "帆を畳んでやり過ごす", failure=Outcome("大波が甲板を洗った。", damage="1D3")),)
    keep_offer(
        master.member, "突風", OfferTemplate(FORMULAS[Check.STANDARD], 10, squall, "空が暗くなった。", compulsory=True)
    )
