import pytest

from logbook.parser.answers import answered_target

HINTS = {7: "浜", 10: "洞窟の奥", 13: ""}
ANSWERS = {
    7: "１番|①|一番上|いちばん低いので|A|first|最初のやつ|浜で",
    10: "２番で|二番目でいきます|②を選択|2つ目|２を選択|10で|達成値10|10にします|じゃあ真ん中で！|second|洞窟の奥",
    13: "3|３番でよろしくお願いします|3番がいいです|とりあえず3番で|3番で♪|3番（森）|みっつめ|Ⅲ|❸|"
    "3番ですね|高い方で|最後のでお願いします|一番下|13に挑戦",
    None: "2番にしません|2番でいきません|上陸|2人で|4番|達成値9|0|2番はやめる|2番で行くかな|2番艦を出す|浜を探索する",
}


@pytest.mark.parametrize(
    ("text", "target"), [(text, key) for key, texts in ANSWERS.items() for text in texts.split("|")]
)
def test_an_answer_names_a_target_by_its_number_its_place_or_its_hint(text, target):
    assert answered_target(text, HINTS) == target


def test_an_even_number_of_targets_has_no_middle():
    assert answered_target("真ん中", {7: "", 10: ""}) is None


def test_a_number_that_is_a_target_means_that_target_but_an_ordinal_means_a_place():
    assert [answered_target(text, {2: "", 5: ""}) for text in ("2", "2番")] == [2, 5]
