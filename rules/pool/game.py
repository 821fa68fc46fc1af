from collections.abc import Hashable, Sequence
from typing import Any

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool import belongings, counts, flow, judging, overruling, rolling, story, tasks, turns
from rules.pool.news import NEWS, TERMS
from rules.pool.sheet import Sheet, make_sheet, sheet_asks, sheet_lines
from rules.pool.state import Character, Scenario
from rules.pool.terms import Accepting
from rules.pool.view import view
from rules.pool.waiting import asked_of, awaited, awaited_characters
from rules.table import Actor, Answers, Ask, Entrant, Game, News, Run, Seat
from rules.table.building import followed_by, need, with_labels
from rules.wording import listed


class Pool(Game[Scenario, Sheet]):
    key = "pool"
    title = gettext_noop("Ten-sided dice")
    summary = gettext_noop(
        "A scenario of tasks, played with pools of D10s, where fatigue buys rerolls and resolve can turn to obsession."
    )
    state_type = Scenario
    sheet_type = Sheet
    rules = tuple(
        followed_by(flow.advance, rule)
        for family in (counts, rolling, judging, turns, tasks, belongings, overruling, story)
        for rule in family.RULES
    )
    news = NEWS

    def sheet_asks(self, sheet: Sheet | None, *, npc: bool) -> Sequence[Ask]:
        return sheet_asks(sheet or Sheet(), npc=npc)

    def make_sheet(self, answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
        return make_sheet(answers, before or Sheet(), npc=npc)

    def sheet_lines(self, sheet: Sheet) -> list[tuple[str, str]]:
        return sheet_lines(sheet)

    def without_approval(self, wanted: Sheet, before: Sheet | None, *, has_played: bool) -> Sheet:
        if before and has_played:
            return before
        ordinary = [item for item in wanted.items if item.is_ordinary or (before and item in before.items)]
        if len(ordinary) == len(wanted.items):
            return wanted
        return wanted.carrying(before.items if before else ordinary)

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Scenario:
        scenario = Scenario()
        for entrant in entrants:
            self.admit(scenario, entrant, run)
        return scenario

    def admit(self, state: Scenario, entrant: Entrant[Sheet], run: Run) -> None:
        new = all(each.key != entrant.key for each in state.characters)
        need(new, "already_here", _("%(name)s is at this table already."), name=entrant.name)
        character = Character(entrant.key, entrant.seat, entrant.name, entrant.sheet)
        if character.npc:
            character.orders.accepting = Accepting.ALWAYS
        state.characters.append(character)
        if state.count:
            state.count.members.append(entrant.key)
        run.tell("entered", name=entrant.name)

    def characters(self, state: Scenario, seat: Seat) -> dict[str, str]:
        return {each.key: each.name for each in state.characters if each.seat == seat}

    def awaited(self, state: Scenario) -> dict[Seat, str]:
        return awaited(state)

    def awaited_characters(self, state: Scenario) -> list[str]:
        return awaited_characters(state)

    def asked_of(self, state: Scenario, actor: Actor) -> set[Hashable]:
        return asked_of(state, actor)

    def view(self, state: Scenario, seat: Seat | None) -> dict[str, Any]:
        return view(state, seat)

    def sheets(self, state: Scenario) -> dict[str, Sheet]:
        return {each.key: each.sheet for each in state.characters}

    def describe(self, news: News) -> str:
        data = with_labels(news.data, TERMS)
        data["things"] = listed(data.get("things", []))
        data["check"] = " / ".join(filter(None, [data.get("kind"), data.get("what")]))
        return _(NEWS[news.code]) % data
