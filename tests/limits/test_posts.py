"""Each limit of a post, through the page and through the API: at it, one past it, and far past it."""

import pytest
from django.core.management import CommandError, call_command

from tests.api.client import Api
from tests.pages.scenes import SCENES

pytestmark = pytest.mark.slow


def actions(count):
    return "".join(f"【島{number}を探索】" for number in range(count))


def in_parentheses(depth):
    return f"[[{'(' * depth}1D6{')' * depth}]]"


@pytest.mark.parametrize(
    ("text_of", "limit", "far", "code"),
    [
        (lambda count: "🚢" * count, 20_000, 1_000_000, "post_too_long"),
        (actions, 50, 1500, "too_many_actions"),
        (lambda count: "[[2D6]]" * count, 20, 2500, "too_many_commands"),
        (lambda depth: f"{'【' * depth}壺{'】' * depth}", 8, 9000, "too_deep"),
        ("[[{}D6]]".format, 200, 999_999_999, "dice_count_out_of_range"),
        ("[[1D{}]]".format, 10_000, 999_999_999, "dice_sides_out_of_range"),
        (in_parentheses, 32, 490, "dice_nested_too_deep"),
        ("[[1D6+{}]]".format, 999_999_999, 10**900, "dice_number_too_large"),
    ],
    ids=["characters", "actions", "commands", "brackets", "dice", "sides", "parentheses", "number"],
)
def test_an_entry_is_taken_at_a_limit_and_handed_back_past_it(world, player, text_of, limit, far, code):
    form, api = SCENES["write_entry"](world).form(), Api(player, "play")
    entries, before = f"voyages/{player.voyage.pk}/entries", world.campaign.event_count

    for size in (limit + 1, far):
        page = form.fill({"text": text_of(size)}).send()
        assert (page.status, str(limit) in page.failure.replace(",", "")) == (422, True)
        assert text_of(size) in page.boxes
        assert api.refusal("POST", entries, text=text_of(size)) == (422, code)
    assert world.campaign.event_count == before

    api.post(entries, text=text_of(limit))
    assert player.voyage.thread.posts.filter(body=text_of(limit)).exists()


@pytest.mark.parametrize(("lines", "too_long"), [(200, False), (201, True), (2500, True)])
def test_a_formation_past_200_lines_is_refused_for_its_length(player, lines, too_long):
    text = "1【短艇】\n" * lines + "【島を探索する】"
    refusal = Api(player, "play").send("POST", f"voyages/{player.open().pk}/set-sail", {"text": text}).json()
    assert any("at most 200" in cause["detail"] for cause in refusal["problems"]) == too_long


def test_parse_refuses_a_file_far_larger_than_any_post_without_reading_it_all(tmp_path):
    with (tmp_path / "video.txt").open("wb") as file:
        file.truncate(2**31)
    with pytest.raises(CommandError, match="10 MB"):
        call_command("parse", file.name)
