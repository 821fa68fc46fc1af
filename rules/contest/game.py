from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.cards import Card, Deck, full_deck
from rules.contest import checks
from rules.contest.moves import RULES
from rules.contest.news import NEWS, WORDING
from rules.contest.sheet import Sheet, make_sheet, sheet_asks, sheet_lines
from rules.contest.state import Character, Scene
from rules.contest.view import view
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import MASTER, Actor, Answers, Ask, Entrant, Game, News, Run, Seat

MOST_HANDS = len(full_deck()) // checks.HAND


class Contest(Game[Scene, Sheet]):
    key = "contest"
    title = gettext_noop("Ability cards")
    summary = gettext_noop("Play a card in your ability's suit and add an attribute. Rivals turn their cards together.")
    state_type = Scene
    sheet_type = Sheet
    rules = RULES
    news = NEWS
    hides_numbers = True

    def sheet_asks(self, sheet: Sheet | None, *, npc: bool) -> Sequence[Ask]:
        return sheet_asks(sheet, npc=npc)

    def make_sheet(self, answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
        return make_sheet(answers, npc=npc)

    def sheet_lines(self, sheet: Sheet) -> list[tuple[str, str]]:
        return sheet_lines(sheet)

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Scene:
        scene = Scene()
        checks.seat_hand(scene, MASTER)
        for entrant in entrants:
            _enter(scene, entrant, run)
        scene.deck = Deck(run.shuffle(full_deck()))
        checks.refill(scene, run)
        return scene

    def admit(self, state: Scene, entrant: Entrant[Sheet], run: Run) -> None:
        _enter(state, entrant, run)
        checks.refill(state, run)

    def characters(self, state: Scene, seat: Seat) -> Mapping[str, str]:
        return {each.key: each.name for each in state.characters if each.seat == seat}

    def awaited(self, state: Scene) -> Mapping[Seat, str]:
        return checks.awaited(state)

    def awaited_characters(self, state: Scene) -> list[str]:
        return checks.awaited_characters(state)

    def asked_of(self, state: Scene, actor: Actor) -> set[Hashable]:
        return {
            (check.number, check.target_shown and check.target, entry.ability, entry.fit, entry.bonus)
            for check, entry in state.entries()
            if entry.character == actor and entry.cards is None
        }

    def view(self, state: Scene, seat: Seat | None) -> dict[str, Any]:
        return view(state, seat)

    def sheets(self, state: Scene) -> Mapping[str, Sheet]:
        return {each.key: each.own_sheet or each.sheet for each in state.characters}

    def cards(self, state: Scene) -> list[Card]:
        held = [card for hand in state.hands for card in hand.cards + checks.face_down(state, hand.seat)]
        return state.deck.stock + state.deck.discards + held

    def full_pack(self, state: Scene) -> list[Card]:
        return full_deck()

    def describe(self, news: News) -> str:
        data = {name: WORDING.get(name, str)(value) for name, value in news.data.items()}
        return super().describe(replace(news, data=data))


def _enter(scene: Scene, entrant: Entrant[Sheet], run: Run) -> None:
    if any(each.key == entrant.key for each in scene.characters):
        raise Refusal("already_seated", _("%(name)s is in this scene already."), name=entrant.name)
    if len({entrant.seat, *(each.seat for each in scene.hands)}) > MOST_HANDS:
        raise Refusal("table_full", _("One deck deals hands to the Master and nine players at most."))
    checks.seat_hand(scene, entrant.seat)
    scene.characters.append(Character(entrant.key, entrant.seat, entrant.name, entrant.sheet))
    run.tell("entered", name=entrant.name)
