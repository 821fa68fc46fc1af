"""What happens by itself after a move, and who is awaited then: clashes are decided, and turns pass."""

from collections.abc import Hashable
from dataclasses import astuple, replace
from typing import Any

from rules.cards import JOKER, in_order
from rules.hero.cards import add_wound, minor_play, refill_hands, score
from rules.hero.sheet import Style
from rules.hero.state import Aid, Character, Clash, Defence, EffectKind, Kind, Play, Scene, Status, Wound
from rules.i18n import gettext_noop
from rules.table import MASTER, Answers, Rule, Run, Seat, Wait
from rules.table.game import CARRY_THE_STORY_ON

_TURN = Wait(gettext_noop("Act or pass in this turn"), "attack", "heal", "pass")
_CALL = Wait(gettext_noop("Make the check that was called"), "answer_call", "decline_call")
_REVIVAL = Wait(gettext_noop("Complete the revival"), "revive", "give_up_revival")
_PROTECTION = Wait(gettext_noop("Protect an ally, or stand by"), "cover", "raise_barrier", "stand_by")
_HERO_POINT = Wait(gettext_noop("Spend a hero point, or stand by"), "spend_hero_point", "stand_by")
_CLASH = Wait(gettext_noop("Answer an attack or an opposed check"), "defend", "resist", "rely", "raise_barrier", "take")
_RULING = Wait(gettext_noop("Rule on a wish or a finishing blow"), "judge")
_UNOPPOSED = Wait(gettext_noop("Only one side is left: end the combat, or bring in more"), "end_combat", "draw_extras")


def answer_kind(clash: Clash) -> Kind:
    return Kind.DEFENCE if clash.kind is Kind.ATTACK else clash.kind


def protects(scene: Scene, ally: Character, clash: Clash) -> bool:
    """Whether `ally` is on the side of an attack's target. If one side fights itself, only the target's followers
    are.
    """
    if clash.kind is not Kind.ATTACK or ally.key == clash.by:
        return False
    return (
        clash.target in (ally.key, ally.leader) or scene.who(clash.target).side == ally.side != scene.who(clash.by).side
    )


def barrier_against(scene: Scene, clash: Clash) -> int:
    raised = [each for each in scene.effects if each.kind is EffectKind.BARRIER]
    return max((each.amount for each in raised if protects(scene, scene.who(each.owner), clash)), default=0)


def defence_holds(scene: Scene, clash: Clash) -> bool:
    """Whether a barrier or the answer stops the clash. A tie goes to the defender."""
    return max(barrier_against(scene, clash), clash.answer.result if clash.answer else 0) >= clash.play.result


def needs_answer(scene: Scene, clash: Clash) -> bool:
    return clash.answer is None and not defence_holds(scene, clash)


def can_cover(scene: Scene, ally: Character, clash: Clash) -> bool:
    able = ally.minor or (bool(ally.hand) and Style.ATTACK in scene.styles_of(ally))
    return able and not clash.covered and ally.key != clash.target and protects(scene, ally, clash)


def _can_raise_barrier(scene: Scene, ally: Character, clash: Clash) -> bool:
    able = bool(ally.hand) and Style.DEFENCE in scene.styles_of(ally) and not scene.effects_of(ally, EffectKind.BARRIER)
    return able and ally.key != clash.target and protects(scene, ally, clash)


def may_help(scene: Scene, ally: Character, clash: Clash) -> bool:
    willing = ally.standing and ally.orders.aid is Aid.ASK and ally.key not in clash.passed
    able = willing and (can_cover(scene, ally, clash) or _can_raise_barrier(scene, ally, clash))
    return able and not defence_holds(scene, clash)


def helpers(scene: Scene, clash: Clash) -> list[Character]:
    return [each for each in scene.characters if may_help(scene, each, clash)]


def second_chance(scene: Scene, clash: Clash) -> Character | None:
    """Return the loser, if they asked for a chance to spend a hero point and still can."""
    key, play = (clash.by, clash.play) if defence_holds(scene, clash) else (clash.target, clash.answer)
    if key not in clash.second_chances or play is None or play.card in (None, JOKER):
        return None
    loser = scene.who(key)
    return loser if loser.hero_points and loser.standing else None


def asked_about(scene: Scene, clash: Clash) -> list[Character]:
    """Return who may still react. It depends only on what everyone can see, so that waiting reveals no hand."""
    target = [scene.who(clash.target)] * needs_answer(scene, clash)
    return [each for each in [*target, *helpers(scene, clash), second_chance(scene, clash)] if each]


def answer_clash(scene: Scene, clash: Clash, play: Play, run: Run) -> None:
    clash.answer = play
    name, other = scene.who(clash.target).name, scene.who(clash.by).name
    if play.result:
        run.tell("answered", name=name, other=other, result=play.result, cards=play.cards)
    else:
        run.tell("not_answered", name=name, other=other)


def cover_target(scene: Scene, clash: Clash, ally: Character, play: Play, run: Run) -> None:
    run.tell("covered", name=ally.name, other=scene.who(clash.target).name, cards=play.cards)
    scene.deck.discards += clash.answer.cards if clash.answer else []
    clash.target, clash.answer, clash.covered = ally.key, None, True
    if play.critical:
        drop_clash(scene, clash, run)


def drop_clash(scene: Scene, clash: Clash, run: Run) -> None:
    _close_clash(scene, clash)
    scene.deck.discards += clash.play.cards
    run.tell("clash_dropped", name=scene.who(clash.by).name, other=scene.who(clash.target).name)


def _advance_clash(scene: Scene, clash: Clash, run: Run) -> None:
    """Carry out standing orders, and decide the clash unless someone has yet to react."""
    target = scene.who(clash.target)
    if needs_answer(scene, clash):
        if (play := _standing_answer(scene, target, clash)) is None:
            return
        answer_clash(scene, clash, play, run)
    if second_chance(scene, clash) or helpers(scene, clash):
        return
    guards = [each for each in scene.standing() if each.leader == target.key and each.orders.aid is Aid.GUARD]
    if guards and not defence_holds(scene, clash) and can_cover(scene, guards[0], clash):
        cover_target(scene, clash, guards[0], minor_play(guards[0]), run)
        _advance_clash(scene, clash, run)
    else:
        decide_clash(scene, clash, run)


def _standing_answer(scene: Scene, target: Character, clash: Clash) -> Play | None:
    """Return the answer that the target's standing orders give, or None if the player must be asked.

    An order answers at once whatever the hand holds, because a wait would reveal the hand.
    """
    if target.minor:
        return minor_play(target)
    if target.orders.defence is Defence.ASK:
        sustaining = clash.kind is not Kind.ATTACK and scene.effects_of(target, EffectKind.SUSTAINED)
        return None if target.hand or sustaining else Play()
    if target.orders.defence is Defence.CHEAPEST:
        plays = [(score(scene, target, answer_kind(clash), card), card) for card in in_order(target.hand)]
        if enough := [each for each in plays if each[0].result >= clash.play.result]:
            play, card = min(enough, key=lambda each: each[0].result)
            target.hand.remove(card)
            return play
    return Play()


def decide_clash(scene: Scene, clash: Clash, run: Run) -> None:
    by, target, held = scene.who(clash.by), scene.who(clash.target), defence_holds(scene, clash)
    by_barrier = barrier_against(scene, clash) >= clash.play.result > 0
    _close_clash(scene, clash)
    if clash.kind is Kind.ATTACK and not held:
        add_wound(scene, target, Wound(clash.play.value, clash.play.card), run)
        return
    scene.deck.discards += clash.play.cards
    if clash.kind is Kind.ATTACK:
        run.tell("barrier_held" if by_barrier else "defence_held", name=target.name, other=by.name)
    else:
        winner, loser = (target, by) if held else (by, target)
        run.tell("opposed_won", name=winner.name, other=loser.name, about=clash.about)


def _close_clash(scene: Scene, clash: Clash) -> None:
    scene.clashes.remove(clash)
    scene.deck.discards += clash.answer.cards if clash.answer else []


def yet_to_act(scene: Scene) -> list[Character]:
    return [each for each in scene.standing() if scene.turn and not each.acted and not each.orders.passes]


def begin_turn(scene: Scene, number: int, run: Run) -> None:
    """Begin a combat turn, or end the combat if `number` is 0."""
    scene.turn = number
    scene.effects = [each for each in scene.effects if each.kind is not EffectKind.BARRIER]
    for character in scene.characters:
        character.acted = False
    refill_hands(scene, run)
    if number:
        run.tell("turn_began", turn=number)
    else:
        run.tell("combat_ended")


def then_advance(rule: Rule[Scene]) -> Rule[Scene]:
    """Return the same move, after which the scene plays on, and says so if a combat has only one side left."""

    def perform(scene: Scene, actor: Any, answers: Answers, run: Run) -> None:
        was_opposed = len(scene.sides()) > 1
        rule.perform(scene, actor, answers, run)
        _advance(scene, run)
        if not scene.turn or len(scene.sides()) > 1:
            scene.unopposed = False
        elif was_opposed:
            scene.unopposed = True
            run.tell("unopposed")

    return replace(rule, perform=perform)


def _advance(scene: Scene, run: Run) -> None:
    if scene.over:
        return
    # Deciding one clash can remove the target or the helper that another was waiting for.
    before = None
    while before != len(scene.clashes):
        before = len(scene.clashes)
        for clash in list(scene.clashes):
            if scene.who(clash.target).standing:
                _advance_clash(scene, clash, run)
            else:
                drop_clash(scene, clash, run)
    scene.revivals = [each for each in scene.revivals if scene.who(each.target).status is Status.DEAD]
    if not scene.turn:
        refill_hands(scene, run)
    elif any(each.acted for each in scene.characters) and not (yet_to_act(scene) or scene.clashes or scene.revivals):
        begin_turn(scene, scene.turn + 1, run)
    attackers = {each.by for each in scene.clashes}
    scene.characters = [each for each in scene.characters if each.standing or not each.minor or each.key in attackers]


def owing(scene: Scene) -> list[tuple[Character, str]]:
    """Return who must move, and for what. The most pressing comes last."""
    owed: list[tuple[Character, str]] = [(each, _TURN) for each in yet_to_act(scene) if not scene.unopposed]
    owed += [(scene.who(each.character), _CALL) for each in scene.calls]
    owed += [(scene.who(each.healer), _REVIVAL) for each in scene.revivals]
    for clash in scene.clashes:
        owed += [(each, _PROTECTION) for each in helpers(scene, clash)]
    for clash in scene.clashes:
        if loser := second_chance(scene, clash):
            owed.append((loser, _HERO_POINT))
        if needs_answer(scene, clash):
            owed.append((scene.who(clash.target), _CLASH))
    return owed


def awaited_characters(scene: Scene) -> list[str]:
    return [character.key for character, _what in owing(scene)]


def awaited(scene: Scene) -> dict[Seat, str]:
    if scene.over:
        return {}
    seats = {character.seat: what for character, what in owing(scene)}
    if scene.questions:
        seats[MASTER] = _RULING
    return seats or {MASTER: _UNOPPOSED if scene.unopposed else CARRY_THE_STORY_ON}


def asked_of(scene: Scene, key: str | None) -> set[Hashable]:
    if key is None:
        return {each.number for each in scene.questions[:1]}
    asked: set[Hashable] = {("turn", scene.turn) for each in yet_to_act(scene) if each.key == key}
    asked |= {astuple(each) for each in scene.calls if each.character == key}
    asked |= {astuple(each) for each in scene.revivals if each.healer == key}
    for clash in scene.clashes:
        if any(each.key == key for each in asked_about(scene, clash)):
            # An ally may still step in after the target's card falls short. The attacker must see the answer.
            answer = clash.answer.result if clash.answer and key in (clash.by, clash.target) else None
            asked.add((clash.number, clash.target, clash.play.result, answer))
    return asked
