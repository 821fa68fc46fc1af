import pytest

from rules.voyage.flow import ROLLING
from rules.voyage.moves import MOVES, Move, Phase, Role, allowed_moves, require_move, roles_toward


def phases_of(move):
    return {phase for phase in Phase if move in allowed_moves(phase, Role)}


def test_every_phase_has_a_row_and_every_move_a_phase():
    assert set(MOVES) == set(Phase)
    assert [move for move in Move if not phases_of(move)] == []


def test_whoever_is_awaited_has_a_move_and_no_one_is_awaited_while_dice_roll():
    assert [phase for phase, row in MOVES.items() if row.awaits and not row.of(row.awaits)] == []
    assert {MOVES[phase].awaits for phase in ROLLING} == {None}


@pytest.mark.parametrize(
    ("move", "phases"),
    [
        (Move.SET_SAIL, {"formation"}),
        (Move.WRITE_ENTRY, {"play", "retreat"}),
        (Move.PICK, {"port", "play", "retreat"}),
        (Move.SELL, {"market"}),
        (Move.BUY_LOT, {"market"}),
        (Move.SHOP, {"port", "market"}),
        (Move.RECRUIT, {"port", "market"}),
        (Move.ALLOCATE, {"port"}),
        (Move.OPEN_VOYAGE, {"port"}),
        (Move.GIVE_RESULT, {"result"}),
        (Move.REPAIR, {"repair"}),
    ],
)
def test_a_move_belongs_to_its_phases(move, phases):
    assert phases_of(move) == phases


def test_a_refusal_tells_the_wrong_person_from_the_wrong_time(refused):
    require_move(Move.OFFER, Phase.PLAY, [Role.MASTER])
    with refused("not_your_move"):
        require_move(Move.OFFER, Phase.PLAY, [Role.PLAYER])
    with refused("not_your_move"):
        require_move(Move.PICK, Phase.PLAY, [])
    with refused("move_not_allowed"):
        require_move(Move.OFFER, Phase.MARKET, [Role.MASTER])


@pytest.mark.parametrize(
    ("owns_fleet", "is_master", "solo_play", "roles"),
    [
        (True, False, True, {"player"}),
        (False, False, True, set()),
        (False, True, False, {"master"}),
        (True, True, False, {"player"}),
        (True, True, True, {"player", "master"}),
    ],
)
def test_no_one_is_master_to_their_own_fleet_except_in_solo_play(owns_fleet, is_master, solo_play, roles):
    assert roles_toward(owns_fleet=owns_fleet, is_master=is_master, solo_play=solo_play) == roles
