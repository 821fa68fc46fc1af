import pytest

from logbook.parser import Attachment, FormationLine, parse
from tests.logbook.parser.reading import codes, kinds, posts

HEAD = "主要行動：【戦闘】\n派遣人数：【９】\n"


def units(post):
    return [
        (unit["name"], unit["count"], unit["equipment"], unit["riders"]) for unit in parse(post).as_json()["formation"]
    ]


def test_the_template_gives_headers_units_and_branches_with_their_lines():
    entry = parse(HEAD + "１【哨戒艇】×２\n　Ｌ装【探照灯】\n　Ｌ個【射手】×３\n\n【沖を偵察する】")
    assert (entry.main_action, entry.main_action_line, entry.headcount, entry.headcount_line) == ("combat", 1, 9, 2)
    assert entry.formation == (
        FormationLine("哨戒艇", 2, 3, (Attachment("探照灯", 1, 4),), (Attachment("射手", 3, 5),)),
    )
    assert ([action.kind for action in entry.actions], entry.notes) == (["scout"], ())


@pytest.mark.parametrize(
    "post",
    posts("""
    主要行動【取引】 | 主要行動 取引 | 【主要行動：取引】 | 【主要行動】取引 | 【主要行動】：【取引】 | ■主要行動:取引※1
    主要行動：⏎【取引】
    【主要行動：【取引】】 | **主要行動**：取引 | 今回の主要行動は【取引】です | 主要行動：【取引：香辛料を売る】
    Main action: Trade
    """),
)
def test_the_main_action_is_read_however_it_is_dressed(post):
    assert (parse(post).main_action, kinds(post), codes(post)) == ("trade", [], [])


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[("１２名", 12), ("【十二人】※１", 12), ("計12人", 12), ("12（艇4＋船8）", 12), ("4+8=12", 12)],
        *[
            ("百二十", 120),
            ("二〇", 20),
            ("1,200", 1200),
            ("一万二千三", 12003),
            ("なし", 0),
            ("①２名", 2),
            ("⑥", 6),
            ("【12】名", 12),
        ],
    ],
)
def test_the_headcount_is_read_in_digits_or_kanji(typed, number):
    assert parse(f"派遣人数：{typed}").headcount == number


@pytest.mark.parametrize("typed", ["-3", "4～6", "2.5", "たくさん", "1000000000", "9" * 5000, "十十"])
def test_an_unclear_headcount_is_never_guessed(typed):
    post = f"派遣人数：【{typed}】"
    assert (parse(post).headcount, codes(post)) == (None, ["unreadable_headcount"])


@pytest.mark.parametrize("typed", ["散歩", "探索／戦闘"])
def test_an_unclear_main_action_is_never_guessed(typed):
    post = f"主要行動：【{typed}】"
    assert (parse(post).main_action, codes(post)) == (None, ["unknown_main_action"])


def test_a_second_different_header_is_skipped_with_a_note():
    post = HEAD + "派遣人数：3"
    assert (parse(post).headcount, codes(post)) == (9, ["repeated_header"])


def test_the_whole_template_may_stand_on_one_line():
    post = "主要行動：戦闘　派遣人数：９　１【艀】Ｌ装【錨】【帆】 ２【筏】 【沖を偵察する】"
    assert (parse(post).headcount, kinds(post)) == (9, ["scout"])
    assert units(post) == [("艀", 1, ["錨", "帆"], []), ("筏", 1, [], [])]


@pytest.mark.parametrize("marker", ["1", "1.", "１．", "(1)", "（１）", "1) ", "①", "❶", "一、", "10:", "・", "- ", ""])
def test_any_list_marker_starts_a_unit(marker):
    assert units(f"{HEAD}{marker}【哨戒艇】") == [("哨戒艇", 1, [], [])]


@pytest.mark.parametrize(
    "branch", ["Ｌ装【錨】", "L装:【錨】", "　└ 装 【錨】", "┗━装備【錨】※２", "├装：錨", "Ｌ【装：錨】", "装【錨】"]
)
def test_any_branch_sign_hangs_equipment(branch):
    assert units(f"{HEAD}1【艀】\n\n{branch}") == [("艀", 1, ["錨"], [])]


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        *[
            ("【艀：戦２：３人】", "艀", 1),
            ("【艀（戦力2）】", "艀", 1),
            ("【艀 戦2 3人】", "艀", 1),
            ("【艀】３人", "艀", 1),
        ],
        *[
            ("【艀×３】", "艀", 3),
            ("【艀】 ｘ３", "艀", 3),
            ("【艀】３隻", "艀", 3),
            ("【艀：戦２】*3", "艀", 3),
            (". 艀 ×3", "艀", 3),
        ],
        *[
            ("【艀（改）】", "艀（改）", 1),
            ("【Ｍｋ２ Lynx2】", "Ｍｋ２ Lynx2", 1),
            ("【旗艦：あけぼの】", "あけぼの", 1),
        ],
        *[("【偵察機】", "偵察機", 1), ("【あきつまる】", "あきつまる", 1), ("【Scout Boat】", "Scout Boat", 1)],
    ],
)
def test_a_name_is_kept_as_typed_without_its_stats_and_count(typed, name, count):
    assert units(f"{HEAD}1{typed}") == [(name, count, [], [])]


def test_equipment_indented_under_a_rider_is_the_riders_own():
    (unit,) = parse(HEAD + "1【艀】\n　Ｌ個【射手】２名\n　　Ｌ装【弩】\n　Ｌ装【錨】").formation
    assert unit.riders == (Attachment("射手", 2, 4, (Attachment("弩", 1, 5),)),)
    assert unit.equipment == (Attachment("錨", 1, 6),)


def test_a_branch_without_a_marker_is_unmarked_equipment():
    assert parse(HEAD + "1【艀】\n└【射手】").formation[0].equipment == (Attachment("射手", 1, 4, marked=False),)


def test_placeholders_are_skipped_with_a_note_and_declare_nothing():
    post = "主要行動：【ここに記入】\n派遣人数：【人数を記入】\n"
    post += "1【兵装を記入】\nＬ装【装備を付けられるものに付加できます】※2\n2【】"
    assert (units(post), kinds(post), codes(post)) == ([], [], ["placeholder"] * 5)


def test_numbered_declarations_after_the_template_are_not_units():
    post = HEAD + "1【艀】\n1.【沖を偵察する】\n2.【攻撃】\n3.【鐘を鳴らす】\n【副長】「了解」"
    assert (units(post), kinds(post)) == ([("艀", 1, [], [])], ["scout", "attack", "free"])


def test_a_quoted_template_is_not_submitted():
    assert parse("＞主要行動：【戦闘】\n＞１【艀】").as_json()["formation"] == []


@pytest.mark.parametrize(
    ("lines", "formation", "code"),
    [
        ("Ｌ装【錨】", [], "branch_without_unit"),
        ("1【艀】×0", [], "unreadable_count"),
        ("1【艀】×1.5", [], "unreadable_count"),
        ("1【艀】\nＬ個【射手】×99999999999", [("艀", 1, [], ["射手"] * 200)], "count_too_large"),
    ],
)
def test_a_line_that_cannot_stand_gets_a_note(lines, formation, code):
    assert (units(HEAD + lines), codes(HEAD + lines)) == (formation, [code])


@pytest.mark.parametrize("prose", ["三度目の鐘で、提督は羅針盤を見た。", "一同は甲板に集まった", "３日が過ぎた。"])
def test_prose_that_begins_with_a_numeral_is_no_line_of_the_formation(prose):
    entry = parse(f"１【砲艇】\n\n{prose}\n\n【島を探索する】")
    assert ([unit.name for unit in entry.formation], entry.notes) == (["砲艇"], ())


@pytest.mark.parametrize("line", ["二、短艇を出す。", "２ 短艇を出す。", "２隻の短艇"])
def test_a_numbered_line_that_names_no_unit_plainly_is_pointed_out(line):
    assert [note.code for note in parse(f"１【砲艇】\n{line}").notes] == ["unread_template_line"]


@pytest.mark.parametrize(
    "post",
    posts("""
    主要行動⇒戦闘⏎派遣人数⇒９⏎Ⅰ【艀】⏎Ｌ装【錨】⏎Ⅱ【白鷺】
    主要行動 => 【戦闘】⏎派遣人数->9⏎I.【艀】⏎Ｌ装【錨】⏎II 【白鷺】
    主要行動：「戦闘」⏎派遣人数：「９」⏎１「艀」⏎Ｌ装「錨」⏎２『白鷺』
    ［主要行動：戦闘］⏎［派遣人数：９］⏎ⅰ［艀］⏎└［錨］⏎ⅱ［白鷺］
    主要行動：（戦闘）⏎派遣人数：（９）⏎１（艀）⏎　└装（錨）⏎２（白鷺）
    主要行動＞《戦闘》⏎派遣人数▶〈９〉⏎①《艀》⏎Ｌ装〔錨〕⏎②<白鷺>
    """),
)
def test_the_template_may_use_other_brackets_arrows_and_roman_numerals(post):
    entry = parse(post)
    assert (entry.main_action, entry.headcount, entry.actions, entry.notes) == ("combat", 9, (), ())
    assert units(post) == [("艀", 1, ["錨"], []), ("白鷺", 1, [], [])]


@pytest.mark.parametrize(
    "lines",
    posts("""
    1【艀】⏎【接岸】 | 1【艀】⏎⏎【接岸】 | 1【艀】 【接岸】 | 1【艀】⏎・【接岸】 | 1【艀】⏎⏎1.【接岸】 | 【艀】⏎【接岸】
    1【艀】⏎航海日誌⏎2【接岸】 | 1【艀】⏎I will go ashore.⏎【接岸】 | 1【艀】⏎・「行くぞ」⏎【接岸】
    """),
)
def test_a_bare_noun_after_the_template_is_an_action(lines):
    assert (units(HEAD + lines), [action.text for action in parse(HEAD + lines).actions]) == (
        [("艀", 1, [], [])],
        ["接岸"],
    )


def test_a_numbered_list_with_nothing_of_a_formation_in_it_is_a_list_of_actions():
    assert (units("1.【接岸】\n2.【休憩】"), kinds("1.【接岸】\n2.【休憩】")) == ([], ["free", "free"])


@pytest.mark.parametrize(
    "line",
    posts("""
    【航海日誌：風上を取って突撃する】 | 【航海日誌：接岸】 | 2【航海日誌：接岸】
    【1日目：接岸】 | 【作戦：奇襲】 | 【砲艇：2隻で回り込む】
    """),
)
def test_an_action_with_a_colon_after_the_template_is_no_unit_with_stats(line):
    post = f"{HEAD}1【艀】\n{line}"
    assert (units(post), len(kinds(post))) == ([("艀", 1, [], [])], 1)


@pytest.mark.parametrize("post", posts("1.【修理】⏎2.【宴会】 | ①【聞き込み】⏎②【買い出し】 | １【野営】⏎２【釣り】"))
def test_numbered_nouns_with_no_sign_of_a_template_are_actions(post):
    assert (units(post), len(kinds(post))) == ([], 2)


@pytest.mark.parametrize(
    "lines",
    posts("""
    1【艀】⏎⏎【合図】 | 1【艀】⏎⏎【握手】 | 1【艀】⏎⏎【休息：２日】 | 1【艀】⏎【針路：０９０】
    1【艀】⏎【乗船】 | 【艀】⏎【様子見】 | 【艀】⏎【２番で】 | 【釣り】⏎1【艀】 | １「艀」【上陸】
    """),
)
def test_a_noun_beside_the_template_is_a_unit_only_with_a_sign_of_being_one(lines):
    assert (units(HEAD + lines), len(kinds(HEAD + lines))) == ([("艀", 1, [], [])], 1)


@pytest.mark.parametrize(
    "post",
    posts("""
    主要行動➔【戦闘】⏎派遣人数：【Ⅸ】⏎１⇒【白鷺】⏎Ｌ装⇒【錨】⏎【上陸】
    主要行動－【戦闘】⏎派遣人数≪９≫⏎１番艦【白鷺】⏎Ｌ装→【錨】【上陸】
    主要行動：戦闘⏎派遣人数：9⏎1️⃣【白鷺】⏎Ｌ装【錨】⏎【上陸】 | 主要行動：戦闘⏎派遣人数：9⏎【白鷺】⏎Ｌ装【錨】⏎【上陸】
    """),
)
def test_arrows_and_ship_numbers_may_stand_before_a_name(post):
    entry = parse(post)
    assert (entry.main_action, entry.headcount, kinds(post)) == ("combat", 9, ["free"])
    assert units(post) == [("白鷺", 1, ["錨"], [])]
