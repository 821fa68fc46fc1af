import pytest

from rules.typed import checked_amount, checked_name, checked_text, chosen, required_reason, required_text


def test_what_is_within_the_limits_passes():
    assert checked_name(f"　{'艦' * 60} ") == "艦" * 60
    assert checked_text("あ" * 20_000) == "あ" * 20_000
    assert checked_amount(999_999_999) == 999_999_999
    assert chosen([2, 1, 2]) == [2, 1]


@pytest.mark.parametrize(
    ("check", "typed", "code"),
    [
        (checked_name, "　\u200b", "bad_name"),
        (checked_name, "艦" * 61, "bad_name"),
        (checked_name, "二\n行", "bad_name"),
        pytest.param(checked_text, "あ" * 20_001, "post_too_long", id="long"),
        (required_text, " \n", "empty_text"),
        (required_reason, "　", "reason_needed"),
        (checked_amount, -1, "bad_amount"),
        (checked_amount, 1_000_000_000, "bad_amount"),
        (chosen, [], "nothing_chosen"),
    ],
)
def test_what_is_past_them_is_refused_by_name(check, typed, code, refused):
    with refused(code):
        check(typed)
