from dataclasses import replace

import pytest

from rules.voyage.formation import Slot
from rules.voyage.items import ItemSpec
from rules.voyage.naming import charts_named, units_named
from rules.voyage.terms import ActionKind, Kind

FLEET = [
    ("あけぼの", Kind.FLAGSHIP, 0),
    ("砲艇", Kind.SHIP, 1),
    ("砲艇", Kind.SHIP, 2),
    ("砲艇", Kind.SHIP, 3),
    ("短艇", Kind.SHIP, 0),
    ("剣客", Kind.INDIVIDUAL, 0),
    ("Torpedo boat", Kind.SHIP, 1),
    ("Torpedo boat", Kind.SHIP, 2),
    ("Spy", Kind.INDIVIDUAL, 0),
    ("短艇の設計図", Kind.TREASURE, 0),
    ("古い海図", Kind.CHART, 1),
    ("古い海図", Kind.CHART, 2),
    ("Old chart", Kind.CHART, 0),
    ("照準器", Kind.EQUIPMENT, 0),
]
SLOTS = [
    Slot(row, ItemSpec(name, kind, 1), 3 if kind is Kind.EQUIPMENT else None, is_flagship=not row, number=number)
    for row, (name, kind, number) in enumerate(FLEET)
]
UNITS = [slot.label for slot in SLOTS if slot.is_unit]
BOATS = ["砲艇 1", "砲艇 2", "砲艇 3"]
BUT_THE_FLAGSHIP = UNITS[1:]


def counted(*texts, slots=SLOTS):
    named = units_named([(ActionKind.ATTACK, text) for text in texts], slots)
    return [slot.label for slot in slots if slot.item_id in named]


@pytest.mark.parametrize(
    ("texts", "units"),
    [
        ("砲艇で攻撃する/砲艇による砲撃/攻撃：砲艇/砲艇隊、突撃/砲艇を使って攻撃/砲艇を突撃させる", BOATS),
        ("敵旗艦を砲艇で攻撃/砲艇で敵の旗艦を狙う/砲艇の主砲で短艇を撃つ/旗艦は待機、砲艇で攻撃する", BOATS),
        ("旗艦を残して砲艇で出る/旗艦は使わず砲艇で攻撃/砲艇で旗艦を守る/旗艦から砲艇を出して偵察", BOATS),
        ("砲艇を全部出す/砲艇全艦で攻撃/砲艇で総攻撃/砲艇5隻で攻撃/砲艇で2回攻撃/旗艦ではなく砲艇で攻撃", BOATS),
        ("砲艇2隻で攻撃/砲艇２隻で攻撃/砲艇二隻で攻撃/2隻の砲艇で攻撃/砲艇×2で攻撃/砲艇を2隻出す", BOATS[:2]),
        ("砲艇(2隻)で攻撃/砲艇のうち2隻で攻撃/砲艇2隻で敵の砲艇3隻を攻撃/砲艇2隻で牙一号を攻撃", BOATS[:2]),
        ("砲艇 2で攻撃/砲艇2で攻撃/砲艇２号で攻撃/砲艇②で攻撃/砲艇二番艦で攻撃/2番砲艇で攻撃", ["砲艇 2"]),
        ("砲艇 1と砲艇 3で攻撃/砲艇1と3で攻撃/砲艇1・3で攻撃/砲艇 1、砲艇 3を出す", ["砲艇 1", "砲艇 3"]),
        ("砲艇 1と砲艇1隻で攻撃/砲艇1隻で囮になり、砲艇1隻で攻撃/砲艇 3以外の砲艇で攻撃", BOATS[:2]),
        ("照準器を積んだ砲艇で攻撃/照準器付きの砲艇1隻で攻撃/砲艇 3の照準器で狙う", ["砲艇 3"]),
        ("旗艦で攻撃/あけぼので攻撃/旗艦あけぼので攻撃/旗艦「あけぼの」で攻撃/旗艦から砲撃する", ["あけぼの"]),
        ("あけぼの号で攻撃/我が旗艦の主砲で海賊の砲艇を撃つ/attack with the flagship", ["あけぼの"]),
        ("旗艦と短艇で攻撃/短艇、あけぼのを出撃させる/旗艦の援護で短艇が突入", ["あけぼの", "短艇"]),
        ("短艇に乗って探索/「短艇」で探索/【短艇】で探索/短艇を降ろして探索/短艇1で探索/短艇を偵察に出す", ["短艇"]),
        ("剣客に斬り込ませる/剣客が斬り込む/剣客1名で斬り込む/剣客に任せる", ["剣客"]),
        ("旗艦以外で攻撃/旗艦を除く全艦で攻撃/旗艦抜きで攻撃/attack without the flagship", BUT_THE_FLAGSHIP),
        ("Attack with two torpedo boats/Torpedo boats attack the enemy flagship", ["Torpedo boat 1", "Torpedo boat 2"]),
        ("Send Torpedo boat 2 to attack/Torpedo boat #2 attacks/Attack with torpedo boat 2", ["Torpedo boat 2"]),
        ("Attack their flagship with a torpedo boat/Attack using 1 Torpedo boat", ["Torpedo boat 1"]),
        ("Attack with the flagship and the spy", ["あけぼの", "Spy"]),
        ("砲艇2隻とも攻撃/砲艇2隻に攻撃を命じる/砲艇2隻を以て攻撃/砲艇の2隻で攻撃", BOATS[:2]),
        ("砲艇 7で攻撃", []),
    ],
)
def test_the_units_that_an_action_names_are_the_ones_that_count(texts, units):
    assert {text: counted(text) for text in texts.split("/")} == dict.fromkeys(texts.split("/"), units)


@pytest.mark.parametrize(
    "text",
    [
        "島を探索する",
        "敵の砲艇を攻撃する",
        "砲艇を攻撃する",
        "海賊の砲艇2隻と短艇を撃つ",
        "敵砲艇が来たら応戦する",
        "敵の砲艇と短艇が来たら応戦する",
        "砲艇に砲撃する",
        "砲艇と交戦する",
        "砲艇を改造する",
        "砲艇の改造をする",
        "旗艦へ戻って研究する",
        "短艇の設計図で開発する",
        "照準器で狙う",
        "旗艦を先頭に全艦で攻撃する",
        "剣客が見つけた洞窟を探索する",
        "短艇が沈んだ海域を探索する",
        "砲艇が囮になり、残りで攻撃する",
        "砲艇で牽制し、他の船で攻撃する",
        "Attack the torpedo boat",
        "Attack the enemy flagship",
        "Search with the spyglass",
        "Spy on the fort",
        "Negotiate with the enemy flagship",
    ],
)
def test_a_target_or_another_partys_unit_is_not_named_to_act(text):
    assert counted(text) == UNITS


def test_a_count_passes_over_a_disabled_unit():
    slots = [replace(slot, disabled=slot.label == "砲艇 1") for slot in SLOTS]
    assert counted("砲艇2隻で攻撃", slots=slots) == BOATS[1:]


def test_several_actions_count_what_any_of_them_does():
    assert counted("砲艇 1で攻撃", "短艇で攻撃") == ["砲艇 1", "短艇"]
    assert counted("砲艇 1で攻撃", "攻撃する") == counted() == UNITS


@pytest.mark.parametrize(
    ("kind", "text", "charts"),
    [
        (ActionKind.USE, "使用：古い海図", ["古い海図 1"]),
        (ActionKind.USE, "古い海図 2を使う", ["古い海図 2"]),
        (ActionKind.USE, "古い海図を2枚使う", ["古い海図 1", "古い海図 2"]),
        (ActionKind.USE, "Use the old chart", ["Old chart"]),
        (ActionKind.SEARCH, "古い海図を頼りに入り江を探す", ["古い海図 1"]),
        (ActionKind.SEARCH, "古い海図で航路を探す", ["古い海図 1"]),
        (ActionKind.FREE, "古い海図に従って進む", ["古い海図 1"]),
        (ActionKind.FREE, "Follow the old chart", ["Old chart"]),
        (ActionKind.FREE, "古い海図は使わない", []),
        (ActionKind.SEARCH, "古い海図を使わずに探す", []),
        (ActionKind.SEARCH, "古い海図を探す", []),
        (ActionKind.RESEARCH, "古い海図を解読する", []),
        (ActionKind.SELL, "売却：古い海図", []),
        (ActionKind.NEGOTIATE, "古い海図を見せて交渉する", []),
        (ActionKind.USE, "照準器を使って古い海図を調べる", []),
    ],
)
def test_a_chart_is_used_only_when_the_action_says_so(kind, text, charts):
    named = charts_named([(kind, text)], SLOTS)
    assert [slot.label for slot in SLOTS if slot.item_id in named] == charts


def test_using_a_chart_beside_an_attack_brings_no_more_units_in():
    chart, attack = (ActionKind.USE, "使用：古い海図"), (ActionKind.ATTACK, "砲艇2隻で攻撃")
    assert (units_named([chart, attack], SLOTS), len(units_named([chart], SLOTS))) == ({1, 2}, len(UNITS))
