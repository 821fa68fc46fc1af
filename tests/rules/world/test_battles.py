"""A foe's numbers, what scouting shows of them, its fire and its nerve."""

from dataclasses import replace

import pytest

from rules.voyage.checks import Force
from rules.voyage.formation import Slot
from rules.voyage.terms import Stat
from rules.world import stakes
from rules.world.battles import (
    Condition,
    Foe,
    Order,
    Orders,
    Shot,
    ShownUnit,
    Stance,
    UnitState,
    letter_named,
    volley,
)
from rules.world.effects import EffectKind
from rules.world.npc_fleets import Aim, Nerve, NpcFleet, NpcUnit
from tests.rules.world.things import GUNBOAT, SIGHT, SLOOP

VALUES = {Stat.ARMS: 1, Stat.WIT: 2, Stat.CRAFT: 4, Stat.INTEL: 8}
FLEET = NpcFleet((NpcUnit(GUNBOAT, (SIGHT,)), NpcUnit(GUNBOAT), NpcUnit(SLOOP)), VALUES)
FOE = Foe(FLEET)
SUNK, DAMAGED = UnitState(Condition.SUNK), UnitState(Condition.DAMAGED)
WEAK, STRONG = 1, 2
OURS = Force(VALUES, [Slot(WEAK, GUNBOAT, crew=4), Slot(STRONG, SLOOP, crew=9)])


def test_its_numbers_follow_the_books_formulas():
    assert (FOE.power("A"), FOE.attack("A"), FOE.defence("A")) == (8, 8 + 1 + 2, 1 + 8 + 4)
    assert (FOE.watchfulness, FOE.wit) == (8 + 2, 2)


def test_damage_halves_a_units_power_and_a_weak_spot_takes_a_quarter_off_its_defence():
    assert FOE.after({"C": DAMAGED}).power("C") == 8
    assert (FOE.defence("C"), FOE.after({"C": UnitState(scouted=3)}).defence("C")) == (20, 15)


def test_the_order_of_changes_does_not_matter():
    changes = [{"A": SUNK}, {"A": UnitState(Condition.DAMAGED, 2)}]
    assert FOE.after(changes[0]).after(changes[1]) == FOE.after(changes[1]).after(changes[0])
    assert FOE.after(changes[0]).after(changes[1]).state("A") == UnitState(Condition.SUNK, 2)


def test_each_level_of_scouting_shows_more():
    assert [FOE.after({"B": UnitState(scouted=level)}).shown("B") for level in range(4)] == [
        ShownUnit("B", Condition.WHOLE),
        ShownUnit("B", Condition.WHOLE, "砲艇"),
        ShownUnit("B", Condition.WHOLE, "砲艇", 6, 9, 11),
        ShownUnit("B", Condition.WHOLE, "砲艇", 6, 9, 8, weak_spot_known=True),
    ]


@pytest.mark.parametrize(("level", "targets"), [(0, [10, 15, 20]), (2, [20]), (3, [])])
def test_scouting_offers_only_what_is_still_unknown(level, targets):
    foe = FOE.after(dict.fromkeys("ABC", UnitState(scouted=level)))
    assert [tier.target for tier in stakes.scouting_tiers(foe)] == targets


def test_an_attack_starts_from_the_units_defence_and_a_damaged_one_is_a_step_nearer():
    def tiers(foe):
        return [(tier.target, tier.success.effects[0].kind) for tier in stakes.attack_tiers(foe, "C")]

    assert tiers(FOE) == [(20, EffectKind.HIT), (30, EffectKind.SINK), (40, EffectKind.CAPTURE)]
    assert tiers(FOE.after({"C": DAMAGED})) == [(13, EffectKind.SINK), (20, EffectKind.CAPTURE)]


@pytest.mark.parametrize(
    ("text", "letter"),
    [
        ("敵Ｂを攻撃", "B"),
        ("b", "B"),
        ("敵艦3を狙う", "C"),
        ("Attack enemy C with a gunboat", "C"),
        ("敵Aは無視して敵Bを攻撃", "B"),
        ("敵Aを無視して、敵B（砲艇）を攻撃", "B"),
        ("A艦で敵Cに突撃", "C"),
        ("Fire a broadside", None),
        ("敵Dを攻撃", None),
        ("敵2隻を攻撃", None),
    ],
)
def test_the_unit_that_an_attack_names(text, letter):
    assert letter_named(text, FOE) == letter


def test_a_name_finds_a_unit_only_once_it_is_scouted():
    assert letter_named("敵の砲艇を攻撃", FOE) is None
    assert letter_named("敵の砲艇を攻撃", FOE.after({"B": UnitState(scouted=1)})) == "B"


def test_each_working_unit_fires_with_damage_by_its_power():
    shots = volley(FOE.after({"B": SUNK}), OURS, Orders())
    assert shots == [Shot("A", STRONG, 11, "1D3"), Shot("C", WEAK, 18, "1D5")]


@pytest.mark.parametrize(("aim", "aimed_at"), [(Aim.WEAKEST, [WEAK, STRONG, WEAK]), (Aim.ONE_BY_ONE, [STRONG] * 3)])
def test_its_temper_says_whom_it_shoots_at(aim, aimed_at):
    assert [shot.item_id for shot in volley(Foe(replace(FLEET, aim=aim)), OURS, Orders())] == aimed_at


def test_orders_outrank_its_temper_unless_their_mark_is_gone():
    orders = Orders(units=(Order("A", WEAK), Order("B"), Order("C", 99)))
    assert [(shot.letter, shot.item_id) for shot in volley(FOE, OURS, orders)] == [("A", WEAK), ("C", STRONG)]


@pytest.mark.parametrize(
    ("nerve", "flees_after"),
    [
        (Nerve.NEVER, []),
        (Nerve.AT_HALF, ["BC"]),
        (Nerve.AT_FIRST_LOSS, ["A", "B", "BC"]),
        (Nerve.WITHOUT_LEADER, ["A"]),
    ],
)
def test_its_nerve_says_when_it_flees(nerve, flees_after):
    foes = {lost: Foe(replace(FLEET, nerve=nerve), dict.fromkeys(lost, SUNK)) for lost in ("", "A", "B", "BC")}
    assert [lost for lost, foe in foes.items() if foe.flees(Stance.TEMPER, began_with="ABC")] == flees_after


def test_earlier_losses_do_not_make_it_flee_and_an_order_outranks_its_nerve():
    foe = Foe(replace(FLEET, nerve=Nerve.AT_FIRST_LOSS), {"A": SUNK})
    assert not foe.flees(Stance.TEMPER, began_with="BC")
    assert not foe.flees(Stance.FIGHT, began_with="ABC")
    assert foe.flees(Stance.FLEE, began_with="BC")
