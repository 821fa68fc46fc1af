from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.cards import Card, Deck, full_deck
from rules.hero import cast, turns
from rules.hero.moves import RULES
from rules.hero.news import NEWS, TERMS
from rules.hero.sheet import Sheet, make_sheet, sheet_asks
from rules.hero.state import Scene, Status
from rules.hero.view import view
from rules.i18n import gettext_noop
from rules.table import Actor, Answers, Ask, Entrant, Game, News, Run, Seat
from rules.table.building import with_labels


class Hero(Game[Scene, Sheet]):
    key = "hero"
    title = gettext_noop("Character cards")
    summary = gettext_noop("One card is your character and four are your hand. The higher card wins; four wounds kill.")
    state_type = Scene
    sheet_type = Sheet
    rules = RULES
    news = NEWS

    def sheet_asks(self, sheet: Sheet | None, *, npc: bool) -> Sequence[Ask]:
        return sheet_asks(sheet, npc=npc)

    def make_sheet(self, answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
        return make_sheet(answers)

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Scene:
        scene = Scene(deck=Deck(full_deck(jokers=1)))
        for entrant in entrants:
            cast.enter(scene, entrant, run)
        scene.deck.stock = run.shuffle(scene.deck.stock)
        cast.refill(scene, run)
        return scene

    def admit(self, state: Scene, entrant: Entrant[Sheet], run: Run) -> None:
        cast.fill_hand(state, cast.enter(state, entrant, run), run)
        state.unopposed &= len(state.sides()) <= 1

    def characters(self, state: Scene, seat: Seat) -> Mapping[str, str]:
        present = [each for each in state.characters if each.standing or not each.minor]
        return {each.key: each.name for each in present if each.seat == seat}

    def awaited(self, state: Scene) -> Mapping[Seat, str]:
        return turns.awaited(state)

    def awaited_characters(self, state: Scene) -> list[str]:
        return [character.key for character, _what in turns.owing(state)]

    def asked_of(self, state: Scene, actor: Actor) -> set[Hashable]:
        return turns.asked_of(state, actor)

    def view(self, state: Scene, seat: Seat | None) -> dict[str, Any]:
        return view(state, seat)

    def sheets(self, state: Scene) -> Mapping[str, Sheet]:
        return {
            each.key: replace(each.sheet, finished=each.status is Status.FINISHED)
            for each in state.characters
            if each.sheet
        }

    def cards(self, state: Scene) -> list[Card]:
        held = [card for hand in cast.hands(state) for card in hand]
        return state.deck.stock + state.deck.discards + held + cast.face_up(state)

    def full_pack(self, state: Scene) -> list[Card]:
        return cast.full_pack(state)

    def describe(self, news: News) -> str:
        return super().describe(replace(news, data=with_labels(news.data, TERMS)))
