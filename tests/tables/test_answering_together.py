"""Those who are asked at once can answer from the pages that they had open, in any order."""

import pytest

from tables import playing
from tests.tables.sitting import ANN, BEN, PIRATE, Sitting


def a_card(sitting, seat, move):
    return {"card": sitting.choices(seat, move, "card")[0]}


def hero_call(sitting):
    sitting.do(sitting.world.master, "call_check", characters=[ANN, BEN], about="綱を渡る")
    return "answer_call", [a_card(sitting, seat, "answer_call") for seat in (1, 2)]


def hero_turn(sitting):
    sitting.do(sitting.world.master, "start_combat")
    return "attack", [a_card(sitting, seat, "attack") | {"target": PIRATE} for seat in (1, 2)]


def contest_call(sitting):
    sitting.do(sitting.world.master, "call_degree", characters=[ANN, BEN], about="綱を渡る", trusted=True)
    return "play", [a_card(sitting, seat, "play") | {"ability": "agility"} for seat in (1, 2)]


def pool_call(sitting):
    sitting.do(sitting.world.master, "call", who=[ANN, BEN], ability="body")
    return "roll", [{}, {}]


def pool_turn(sitting):
    sitting.do(sitting.world.master, "next_phase", phase="scenario")
    return "declare", [{"what": "綱を渡る", "ability": "body"}] * 2


def send(sitting, person, move, answers, seen, actor=None):
    return playing.make_table_move(person.call, sitting.table, move, answers, actor=actor, seen=seen)


@pytest.mark.parametrize("ask", [hero_call, hero_turn, contest_call, pool_call, pool_turn])
def test_the_second_to_answer_is_not_refused_as_stale(world, player, rival, ask):
    sitting = Sitting(world, ask.__name__.partition("_")[0])
    move, answers = ask(sitting)
    seen = sitting.table.version

    made = [send(sitting, person, move, each, seen) for person, each in zip((player, rival), answers, strict=True)]

    assert [event.kind for event in made] == ["table.moved"] * 2


def test_it_holds_for_an_open_form_and_for_a_bracket(world, player, rival):
    sitting = Sitting(world, "hero", started=False)
    third = world.join("third")
    sitting.seat(third, "カイ")
    sitting.start()
    sitting.do(world.master, "call_check", characters=[ANN, BEN, "p4"], about="綱を渡る")
    forms = [sitting.page(person).form("decline_call") for person in (player, rival)]
    composer = sitting.page(third).form("Post to the table").fill({"text": "【辞退】"})

    assert [form.send().failure for form in (*forms, composer)] == ["", "", ""]
    assert sitting.table.state.calls == []


def test_in_the_round_game_a_target_can_answer_after_an_ally_has_let_the_attack_through(world, master, player, rival):
    sitting = Sitting(world, "rounds")
    for person, seat, actor in ((player, 1, ANN), (rival, 2, BEN), (master, 0, PIRATE)):
        sitting.do(person, "seal", actor, card=sitting.choices(seat, "seal", "card", actor)[0])
    while (due := sitting.table.state.due).key != PIRATE:
        sitting.do(player if due.key == ANN else rival, "wait")
    sitting.do(master, "attack", PIRATE, target=ANN)
    seen = sitting.table.version

    send(sitting, rival, "pass", {}, seen)

    assert send(sitting, player, "guard", {}, seen).data["move"] == "guard"


def test_the_master_can_judge_one_proposal_while_another_comes_in(world, master, player, rival, refused):
    sitting = Sitting(world, "pool")
    move, answers = pool_turn(sitting)
    sitting.do(player, move, **answers[0])
    seen = sitting.table.version
    sitting.do(rival, move, **answers[1])

    send(sitting, master, "judge", {}, seen)

    with refused("moved_on"):
        send(sitting, world.master2, "judge", {}, seen)


def test_an_answer_to_a_question_that_has_changed_is_still_stale(world, master, player, rival, refused):
    sitting = Sitting(world, "hero")
    move, answers = hero_call(sitting)
    seen = sitting.table.version
    sitting.do(master, "overrule", number=f"needed:{BEN}", value=20, reason="風が出た")
    send(sitting, player, move, answers[0], seen)

    with refused("moved_on"):
        send(sitting, rival, move, answers[1], seen)


def test_an_answer_is_not_taken_for_the_next_question_of_the_same_words(world, master, player, refused):
    sitting = Sitting(world, "pool")
    pool_turn(sitting)
    seen = sitting.table.version
    sitting.do(master, "end_turn")

    with refused("moved_on"):
        send(sitting, player, "skip_turn", {}, seen)


def test_a_choice_that_has_come_to_mean_something_else_is_stale(world, master, player, refused):
    sitting = Sitting(world, "pool")
    for item in ("縄", "鉤"):
        sitting.do(master, "grant_item", who=ANN, item=item)
    pool_call(sitting)
    seen = sitting.table.version
    sitting.do(master, "amend_item", item=f"{ANN}:0", lost=True, reason="切れた")

    with refused("moved_on"):
        send(sitting, player, "roll", {"items": ["0"]}, seen)
