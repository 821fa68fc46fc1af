"""The demo's world: what its Master has prepared, and the voyages that have come across some of it."""

from administration.house_rules import change_house_rules
from logbook import entries, homecoming, retreats, rulings
from logbook.battles import command_foe
from logbook.happenings import make_happen
from logbook.suggestions import Suggestion
from operations.demo.cast import Seat
from rules.voyage.offers import Outcome
from rules.voyage.terms import BASE_VALUES, Check, MainAction
from rules.world.atlas import Details, EntryKind
from rules.world.effect_lines import Written, read_outcome
from rules.world.marks import MarkRules
from rules.world.npc_fleets import Aim, Nerve, NpcFleet, read_units
from rules.world.places import Place
from rules.world.projects import Project
from rules.world.random_tables import RandomTable, read_rows
from world.effects import catalog_of
from world.expeditions import expeditions, open_expedition
from world.models import AtlasEntry
from world.packs import add_starter_world
from world.preparing import add_atlas_entry, share_atlas_entry

_FLOTSAM = """1-2 海藻ばかりだった。
3-4 樽の底に銅貨が残っていた。
＋資産 4
5 瓶の中に、誰かの覚え書きがあった。
＋入手 漁師の覚え書き
6 石炭を積んだ艀が、無人のまま漂っていた。
＋燃料 10"""


def _add(master: Seat, kind: EntryKind, name: str, details: Details | None, text: str, secret: str = "") -> AtlasEntry:
    added = add_atlas_entry(master.call, kind, name, details, text=text, masters_text=secret)
    return AtlasEntry.objects.get(pk=added.data["entry_id"])


def _read(master: Seat, typed: str) -> Written:
    return read_outcome(typed, catalog_of(master.member))


def _tell(master: Seat, player: Seat, typed: str) -> None:
    told = _read(master, typed)
    rulings.narrate(
        master.call, player.voyage, Outcome.of(told.text, told.effects), actions=player.action, cost=told.cost
    )


def _come_home(master: Seat, player: Seat) -> None:
    retreats.retreat(player.call, player.voyage)
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, dsp=2)


def prepare_the_world(master: Seat, master2: Seat) -> None:
    catalog = catalog_of(master.member)
    guild = _add(master, EntryKind.FACTION, "灯台組合", None, "霧笛海域の灯を守る寄り合い。通航料にうるさい。")
    text = "霧笛がいちばん近く聞こえる岬。灯台には、いまも誰かが油を差している。"
    cape = Place(10, 3, by_dice=False, faction_id=guild.pk)
    _add(master, EntryKind.PLACE, "霧笛岬", cape, text, "灯台守は先代の提督。笛に返事をした船を数えている。")
    text = "浜に白い肋骨が立ち並ぶ無人島。潮が引くと、骨の間に真水が湧く。"
    _add(master, EntryKind.PLACE, "鯨骨島", Place(4, 2, by_dice=False), text, "骨は鯨のものではない。")
    text = "水面の下に、屋根と鐘楼が透けて見える。"
    _add(master, EntryKind.PLACE, "沈都の浅瀬", Place(11, 3, by_dice=False), text, "鐘が鳴る日は潮が止まる。")
    units = read_units("水雷艇：魚雷\n砲艇×2", catalog)
    values = dict(zip(BASE_VALUES, (3, 0, 2, 1, 1), strict=True))
    pirates = NpcFleet(units, values, Aim.WEAKEST, Nerve.AT_HALF, "舵を傷めていて、左へ回れない。")
    text = "夕凪の海に現れる私掠船団。奪うのは海図だけだという。"
    foe = _add(master, EntryKind.NPC_FLEET, "黒帆団", pirates, text, "頭目は沈都への航路を探している。")
    share_atlas_entry(master.call, foe, [master2.member])
    wreckers = NpcFleet(read_units("短艇×2：小銃", catalog), dict.fromkeys(BASE_VALUES, 1), is_template=True)
    _add(master, EntryKind.NPC_FLEET, "難破船荒らし", wreckers, "どこの岩場にも潜んでいる小悪党。")
    _add(master, EntryKind.MARK, "灯台組合の信用", MarkRules(check=Check.STANDARD), "組合の港では、話が早くなる。")
    _add(master, EntryKind.MARK, "霧笛に名を知られた", MarkRules(secret=True), "", "3になると、笛がその船団を呼ぶ。")
    _add(master, EntryKind.TABLE, "漂流物", RandomTable(read_rows(_FLOTSAM, catalog)), "")
    done = _read(master, "最後の一行は、沈んだ都への道順だった。\n＋費用 3\n＋発見 沈都の浅瀬\n＋DSP 1")
    script = Project(4, Check.RESEARCH, 1, done.cost, text=done.text, effects=done.effects)
    _add(master, EntryKind.PROJECT, "骨文字の解読", script, "鯨骨島の骨には、びっしりと文字が刻まれている。")


def whalebone_isle(master: Seat, player: Seat) -> None:
    player.open(MainAction.EXPLORE, "骨の浜", place=4, time=3)
    entries.set_sail(player.call, player.voyage, "１【交易帆船】\n　Ｌ個【通訳】\n\n水場を探しましょう。【上陸】")
    _tell(
        master,
        player,
        "骨のアーチの下に泉があった。旗を立てる者は、まだいない。\n＋地名 鯨骨島\n＋領有\n"
        "＋入手 骨の円盤 価格3 → 沈都の石板\n＋入手 曇った硝子玉 価格2 → 瓶詰めの凪\n＋表 漂流物",
    )
    entries.write_entry(player.call, player.voyage, "@鯨骨島の骨は、ただの骨ではなさそう。【円盤と骨の文字を解析する】")
    _tell(master, player, "円盤は、石板の欠片だった。\n＋費用 3\n＋鑑定 骨の円盤\n＋進捗 骨文字の解読 1")
    entries.write_entry(player.call, player.voyage, "【通りかかった組合の船と交渉する】")
    _tell(
        master,
        player,
        "組合の検査官は石板に目を細め、船の手入れまで請け合った。\n＋取引 灯台組合：沈都の石板 → 45\n"
        "＋発見 灯台組合 全員\n＋発見 霧笛岬\n＋称号 灯台組合の信用\n＋改装 交易帆船 機転+1\n＋称号 霧笛に名を知られた",
    )
    _come_home(master, player)


def the_black_sails_first_met(master: Seat, player: Seat) -> None:
    """Fight two battles with the flagship alone, whose numbers need no dice."""
    player.open(MainAction.COMBAT, "夕凪の待ち伏せ", place=5, time=10)
    entries.set_sail(player.call, player.voyage, "１【雷鳴】\n\n【岩場を見回る】")
    _tell(master, player, "岩陰から小舟が漕ぎ出してきた。\n＋敵出現 難破船荒らし")
    entries.write_entry(player.call, player.voyage, "【汽笛で脅かす】")
    _tell(master, player, "小舟は一目散に逃げた。\n＋敵逃走")
    _tell(master, player, "その先に、黒い帆が三つ。\n＋敵出現 黒帆団\n＋偵察 2")
    entries.write_entry(player.call, player.voyage, "魚雷持ちから叩く。【敵Aを攻撃】")
    suggestion = Suggestion(player.voyage, master.member, *player.action)
    rulings.make_offer(master.call, player.voyage, suggestion.formula, suggestion.tiers(), actions=player.action)
    player.pick(0)
    command_foe(master.call, player.voyage, automatic=True)
    entries.write_entry(player.call, player.voyage, "【敵Bを攻撃】")
    player.pick(1)
    entries.write_entry(player.call, player.voyage, "このへんで勘弁してやる。【停戦を呼びかける】")
    _tell(master, player, "黒い帆は、白い布を掲げて去った。\n＋敵逃走\n＋称号 黒帆団との休戦 2航海")
    _come_home(master, player)
    gift = _read(master, "灯台組合から、海賊退治の礼状と心付けが届いた。\n＋資産 10\n＋称号 灯台組合の信用")
    make_happen(master.call, player.fleet, gift.text, effects=gift.effects)


def install_the_starter_world(master: Seat) -> None:
    """It comes last, so that none of the demo's own voyages is led to its places. A visitor may try many in a day."""
    add_starter_world(master.call)
    open_expedition(master.call, expeditions(master.member).earliest("pk"))
    change_house_rules(master.call, voyages_without_master=30, reason="体験版なので、シナリオはたっぷり遊べます。")
