"""What follows every move, and who is awaited afterwards."""

from collections.abc import Hashable
from dataclasses import astuple, replace
from typing import Any

from rules.hero import clashes
from rules.hero.cast import refill
from rules.hero.state import Character, Lasting, Scene, Status
from rules.i18n import gettext_noop
from rules.table import MASTER, Answers, Rule, Run, Seat, Wait

_TURN = Wait(gettext_noop("Act or pass in this turn"), "attack", "heal", "pass")
_CALL = Wait(gettext_noop("Make the check that was called"), "answer_call", "decline_call")
_REVIVAL = Wait(gettext_noop("Complete the revival"), "revive", "give_up_revival")
_PROTECTION = Wait(gettext_noop("Protect an ally, or stand by"), "cover", "raise_barrier", "stand_by")
_HERO_POINT = Wait(gettext_noop("Spend a hero point, or stand by"), "spend_hero_point", "stand_by")
_CLASH = Wait(gettext_noop("Answer an attack or an opposed check"), "defend", "resist", "rely", "raise_barrier", "take")
_RULING = Wait(gettext_noop("Rule on a wish or a finishing blow"), "judge")
_UNOPPOSED = Wait(gettext_noop("Only one side is left: end the combat, or bring in more"), "end_combat", "draw_extras")


def yet_to_act(scene: Scene) -> list[Character]:
    return [each for each in scene.standing() if scene.turn and not each.acted and not each.orders.passes]


def begin_turn(scene: Scene, number: int, run: Run) -> None:
    """Turn 0 is the end of combat."""
    scene.turn = number
    scene.effects = [each for each in scene.effects if each.kind is not Lasting.BARRIER]
    for character in scene.characters:
        character.acted = False
    refill(scene, run)
    if number:
        run.tell("turn_began", turn=number)
    else:
        run.tell("combat_ended")


def carried_on(rule: Rule[Scene]) -> Rule[Scene]:
    """The same move, after which the scene plays on, and says so if a combat has only one side left."""

    def perform(scene: Scene, actor: Any, answers: Answers, run: Run) -> None:
        was_opposed = len(scene.sides()) > 1
        rule.perform(scene, actor, answers, run)
        _carry_on(scene, run)
        if not scene.turn or len(scene.sides()) > 1:
            scene.unopposed = False
        elif was_opposed:
            scene.unopposed = True
            run.tell("unopposed")

    return replace(rule, perform=perform)


def _carry_on(scene: Scene, run: Run) -> None:
    if scene.over:
        return
    # Deciding one clash can remove the target or the helper that another was waiting for.
    before = None
    while before != len(scene.clashes):
        before = len(scene.clashes)
        for clash in list(scene.clashes):
            if scene.who(clash.target).standing:
                clashes.advance(scene, clash, run)
            else:
                clashes.drop(scene, clash, run)
    scene.revivals = [each for each in scene.revivals if scene.who(each.target).status is Status.DEAD]
    if not scene.turn:
        refill(scene, run)
    elif any(each.acted for each in scene.characters) and not (yet_to_act(scene) or scene.clashes or scene.revivals):
        begin_turn(scene, scene.turn + 1, run)
    attackers = {each.by for each in scene.clashes}
    scene.characters = [each for each in scene.characters if each.standing or not each.minor or each.key in attackers]


def owing(scene: Scene) -> list[tuple[Character, str]]:
    """Who must move, and for what. The most pressing comes last."""
    owed: list[tuple[Character, str]] = [(each, _TURN) for each in yet_to_act(scene) if not scene.unopposed]
    owed += [(scene.who(each.character), _CALL) for each in scene.calls]
    owed += [(scene.who(each.healer), _REVIVAL) for each in scene.revivals]
    for clash in scene.clashes:
        owed += [(each, _PROTECTION) for each in clashes.helpers(scene, clash)]
    for clash in scene.clashes:
        if loser := clashes.second_chance(scene, clash):
            owed.append((loser, _HERO_POINT))
        if clashes.needs_answer(scene, clash):
            owed.append((scene.who(clash.target), _CLASH))
    return owed


def awaited(scene: Scene) -> dict[Seat, str]:
    if scene.over:
        return {}
    seats = {character.seat: what for character, what in owing(scene)}
    if scene.questions:
        seats[MASTER] = _RULING
    return seats or {MASTER: _UNOPPOSED if scene.unopposed else gettext_noop("Carry the story on, or end the scene")}


def asked_of(scene: Scene, key: str | None) -> set[Hashable]:
    if key is None:
        return {each.number for each in scene.questions[:1]}
    asked: set[Hashable] = {("turn", scene.turn) for each in yet_to_act(scene) if each.key == key}
    asked |= {astuple(each) for each in scene.calls if each.character == key}
    asked |= {astuple(each) for each in scene.revivals if each.healer == key}
    for clash in scene.clashes:
        if any(each.key == key for each in clashes.asked(scene, clash)):
            # An ally may still step in after the target's card falls short. The attacker must see the answer.
            answer = clash.answer.result if clash.answer and key in (clash.by, clash.target) else None
            asked.add((clash.number, clash.target, clash.play.result, answer))
    return asked
