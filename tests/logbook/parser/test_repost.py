from logbook.parser import parse
from tests.logbook.parser.reading import codes, kinds

EARLIER = ["谷を探索する", "達成値10を選択", "壺を解析する"]


def log(*lines):
    return "【航海日誌\n" + "".join(f"・{line}\n" for line in lines) + "】"


def test_only_what_follows_the_whole_earlier_log_is_new():
    post = log(*EARLIER, "撤退する")
    assert (kinds(post, earlier=EARLIER), codes(post, earlier=EARLIER)) == (["retreat"], ["reposted_log"])


def test_the_log_alone_declares_nothing():
    assert kinds(log(*EARLIER), earlier=EARLIER) == []


def test_width_spacing_and_a_full_stop_do_not_make_a_line_new():
    assert kinds(log("谷を 探索する。", "達成値１０を選択", "壺を解析する", "壺を売る"), earlier=EARLIER) == ["sell"]


def test_the_same_target_can_be_picked_again_after_the_whole_log():
    assert kinds(log(*EARLIER, "達成値10を選択"), earlier=EARLIER) == ["pick"]


def test_a_pick_made_by_button_need_not_be_in_the_repost():
    assert kinds(log("谷を探索する", "壺を解析する", "達成値8を選択"), earlier=EARLIER) == ["pick"]


def test_an_old_pick_does_not_fire_from_an_edited_repost():
    post = log("深い谷を探索する", "達成値10を選択", "壺を解析する", "壺を売る")
    assert kinds(post, earlier=EARLIER) == ["search", "free", "research", "sell"]
    assert codes(post, earlier=EARLIER) == ["possible_repost", "pick_not_plain"]


def test_an_old_retreat_does_not_fire_in_other_words():
    assert kinds(log("浜を歩く", "撤退します"), earlier=["浜へ行く", "撤退"]) == ["free", "free"]


def test_a_pick_between_old_lines_is_old_though_the_log_never_held_it():
    entry = parse(log("谷を探索する", "達成値7に挑戦", "壺を解析する"), earlier=["谷を探索する", "壺を解析する"])
    assert [(action.kind, action.target) for action in entry.actions][1] == ("free", None)


def test_a_new_retreat_after_an_edited_repost_fires():
    assert kinds(log("深い谷を探索する", "壺を解析する", "撤退"), earlier=EARLIER)[-1] == "retreat"


def test_a_bracket_of_one_line_is_never_a_repost():
    assert kinds("【達成値10を選択】", earlier=["達成値10を選択"]) == ["pick"]


def test_old_lines_raise_no_notes_again():
    assert codes(log("撤退したい", "壺を売る"), earlier=["撤退したい"]) == ["reposted_log"]
