"""An opposed check stays open while someone may still react. Who may is decided by what everyone can see."""

from rules.cards import JOKER, in_order
from rules.hero.cast import wound
from rules.hero.checks import own_value, reckon
from rules.hero.sheet import Style
from rules.hero.state import Aid, Character, Clash, Defence, Kind, Lasting, Play, Scene, Wound
from rules.table import Run


def answer_kind(clash: Clash) -> Kind:
    return Kind.DEFENCE if clash.kind is Kind.ATTACK else clash.kind


def protects(scene: Scene, ally: Character, clash: Clash) -> bool:
    """In a fight within one side, only the target and its followers are on the target's side."""
    if clash.kind is not Kind.ATTACK or ally.key == clash.by:
        return False
    return (
        clash.target in (ally.key, ally.leader) or scene.who(clash.target).side == ally.side != scene.who(clash.by).side
    )


def barrier(scene: Scene, clash: Clash) -> int:
    raised = [each for each in scene.effects if each.kind is Lasting.BARRIER]
    return max((each.amount for each in raised if protects(scene, scene.who(each.owner), clash)), default=0)


def holds(scene: Scene, clash: Clash) -> bool:
    """A tie goes to the defender."""
    return max(barrier(scene, clash), clash.answer.result if clash.answer else 0) >= clash.play.result


def needs_answer(scene: Scene, clash: Clash) -> bool:
    return clash.answer is None and not holds(scene, clash)


def can_cover(scene: Scene, ally: Character, clash: Clash) -> bool:
    able = ally.minor or (bool(ally.hand) and Style.ATTACK in scene.styles_of(ally))
    return able and not clash.covered and ally.key != clash.target and protects(scene, ally, clash)


def _can_raise_barrier(scene: Scene, ally: Character, clash: Clash) -> bool:
    able = bool(ally.hand) and Style.DEFENCE in scene.styles_of(ally) and not scene.effects_of(ally, Lasting.BARRIER)
    return able and ally.key != clash.target and protects(scene, ally, clash)


def may_help(scene: Scene, ally: Character, clash: Clash) -> bool:
    willing = ally.standing and ally.orders.aid is Aid.ASK and ally.key not in clash.passed
    able = willing and (can_cover(scene, ally, clash) or _can_raise_barrier(scene, ally, clash))
    return able and not holds(scene, clash)


def helpers(scene: Scene, clash: Clash) -> list[Character]:
    return [each for each in scene.characters if may_help(scene, each, clash)]


def second_chance(scene: Scene, clash: Clash) -> Character | None:
    """The loser, while a hero point could still change their card."""
    key, play = (clash.by, clash.play) if holds(scene, clash) else (clash.target, clash.answer)
    if key not in clash.second_chances or play is None or play.card in (None, JOKER):
        return None
    loser = scene.who(key)
    return loser if loser.hero_points and loser.standing else None


def asked(scene: Scene, clash: Clash) -> list[Character]:
    target = [scene.who(clash.target)] * needs_answer(scene, clash)
    return [each for each in [*target, *helpers(scene, clash), second_chance(scene, clash)] if each]


def answer(scene: Scene, clash: Clash, play: Play, run: Run) -> None:
    clash.answer = play
    name, other = scene.who(clash.target).name, scene.who(clash.by).name
    if play.result:
        run.tell("answered", name=name, other=other, result=play.result, cards=play.cards)
    else:
        run.tell("not_answered", name=name, other=other)


def cover(scene: Scene, clash: Clash, ally: Character, play: Play, run: Run) -> None:
    run.tell("covered", name=ally.name, other=scene.who(clash.target).name, cards=play.cards)
    scene.deck.discards += clash.answer.cards if clash.answer else []
    clash.target, clash.answer, clash.covered = ally.key, None, True
    if play.critical:
        drop(scene, clash, run)


def drop(scene: Scene, clash: Clash, run: Run) -> None:
    _close(scene, clash)
    scene.deck.discards += clash.play.cards
    run.tell("clash_dropped", name=scene.who(clash.by).name, other=scene.who(clash.target).name)


def advance(scene: Scene, clash: Clash, run: Run) -> None:
    """Carry out standing orders, and decide the clash unless someone has yet to react."""
    target = scene.who(clash.target)
    if needs_answer(scene, clash):
        if (play := _standing_answer(scene, target, clash)) is None:
            return
        answer(scene, clash, play, run)
    if second_chance(scene, clash) or helpers(scene, clash):
        return
    guards = [each for each in scene.standing() if each.leader == target.key and each.orders.aid is Aid.GUARD]
    if guards and not holds(scene, clash) and can_cover(scene, guards[0], clash):
        cover(scene, clash, guards[0], own_value(guards[0]), run)
        advance(scene, clash, run)
    else:
        decide(scene, clash, run)


def _standing_answer(scene: Scene, target: Character, clash: Clash) -> Play | None:
    """An order answers at once whatever the hand holds, or the wait would tell."""
    if target.minor:
        return own_value(target)
    if target.orders.defence is Defence.ASK:
        sustaining = clash.kind is not Kind.ATTACK and scene.effects_of(target, Lasting.SUSTAINED)
        return None if target.hand or sustaining else Play()
    if target.orders.defence is Defence.CHEAPEST:
        plays = [(reckon(scene, target, answer_kind(clash), card), card) for card in in_order(target.hand)]
        if enough := [each for each in plays if each[0].result >= clash.play.result]:
            play, card = min(enough, key=lambda each: each[0].result)
            target.hand.remove(card)
            return play
    return Play()


def decide(scene: Scene, clash: Clash, run: Run) -> None:
    by, target, held = scene.who(clash.by), scene.who(clash.target), holds(scene, clash)
    by_barrier = barrier(scene, clash) >= clash.play.result > 0
    _close(scene, clash)
    if clash.kind is Kind.ATTACK and not held:
        wound(scene, target, Wound(clash.play.value, clash.play.card), run)
        return
    scene.deck.discards += clash.play.cards
    if clash.kind is Kind.ATTACK:
        run.tell("barrier_held" if by_barrier else "defence_held", name=target.name, other=by.name)
    else:
        winner, loser = (target, by) if held else (by, target)
        run.tell("opposed_won", name=winner.name, other=loser.name, about=clash.about)


def _close(scene: Scene, clash: Clash) -> None:
    scene.clashes.remove(clash)
    scene.deck.discards += clash.answer.cards if clash.answer else []
