import pytest
from django.utils.translation import override

from fleet import sea_chart, standing
from fleet.sea_chart import Call, lay_out
from fleet.standing import MOST_STEPS


@pytest.mark.parametrize(("highest", "top"), [(0, 2), (3, 4), (10, 10), (11, 12), (17, 20), (161, 200)])
def test_the_scale_ends_on_a_round_number(highest, top):
    assert standing.round_top(highest) == top


def test_a_balance_is_a_staircase_with_a_step_for_each_change():
    plot = standing.plot([5, 5, 10, 0], top=10)
    assert plot.line == "M0 50H50V0H75V100H100"
    assert (plot.first, plot.low, plot.high, plot.last) == (5, 0, 10, 0)


def test_a_long_history_stays_small_and_keeps_its_one_peak():
    values = [step % 7 for step in range(20_000)]
    values[12_345] = 100
    line = standing.plot(values, top=100).line
    assert "V0H" in line
    assert line.count("V") <= 3 * MOST_STEPS


def test_voyages_are_marked_where_they_ended_unless_their_labels_would_collide():
    marks = standing.ticks(range(1, 101), {1: 25, 2: 48, 3: 50})
    assert [(tick.x, tick.label) for tick in marks] == [("25", 1), ("50", 3)]


def test_a_fleet_that_has_not_sailed_lies_in_port():
    chart = lay_out([])
    assert (chart.ship, chart.track, chart.visited) == (sea_chart.PORT, [], [])


def test_the_chart_counts_calls_and_ends_its_track_at_the_last():
    with override("en"):
        chart = lay_out([Call(1, 4), Call(2, 4), Call(3, 0, "霧笛岬"), Call(4, 9)])
    assert [(spot.name, spot.voyages) for spot in chart.visited] == [
        ("Unknown waters", [4]),
        ("霧笛岬", [3]),
        ("A desert island", [1, 2]),
    ]
    assert (len(chart.track), chart.ship) == (3, chart.visited[0].at)


def test_of_many_named_places_the_latest_are_drawn_apart_and_all_are_listed():
    chart = lay_out([Call(number, 0, f"とても長い名前のついた岬{number}") for number in range(1, 31)])
    assert [spot.voyages for spot in chart.named] == [[number] for number in range(22, 31)]
    assert len({spot.at for spot in chart.named}) == 9
    assert all(spot.at[1] > chart.top + 30 for spot in chart.named)
    assert (len(chart.visited), chart.named[0].label) == (30, "とても長い名前の…")
