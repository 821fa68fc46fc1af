from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from rules.cards import Card, full_deck
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds import actions, attacking, defending, flow, master, sealing
from rules.rounds.news import NEWS, TERMS
from rules.rounds.sheet import Sheet, Skill, make_sheet, sheet_asks, sheet_lines
from rules.rounds.state import Fight
from rules.rounds.terms import Phase, Window
from rules.rounds.view import view
from rules.table import MASTER, Actor, Answers, Ask, Entrant, Game, News, Run, Seat, Wait
from rules.table.building import followed_by, need, with_labels

WAITING_FOR: dict[Phase | Window, str] = {
    Phase.SEALING: Wait(gettext_noop("Declare a round, or charge."), "seal", "seal_charge"),
    Phase.ROUNDS: Wait(gettext_noop("Your round has come: choose an action."), "attack", "skill", "wait"),
    Phase.TURN_END: Wait(
        gettext_noop("The turn is ending: take the action that you kept."), "move", "focus", "chant", "charge", "pass"
    ),
    Phase.LULL: Wait(gettext_noop("End the scene, or set up two sides and start the fighting."), "resume", "end_scene"),
    Window.DEFENCE: Wait(
        gettext_noop("Answer the attack, or let it through."), "guard", "full_guard", "dodge", "cover", "pass"
    ),
    Window.CHAIN: Wait(gettext_noop("Chain on your ally's hit, or let it go."), "chain", "pass"),
}
MAY_INTERRUPT = Wait(
    gettext_noop("Only in this round can you break the enemy's chain (割り込み). Try it, or choose another action."),
    "interrupt",
    "attack",
    "skill",
    "wait",
)


class Rounds(Game[Fight, Sheet]):
    key = "rounds"
    title = gettext_noop("Card-round combat")
    summary = gettext_noop(
        "A fight in two rows. Your hand is your stamina, and your card is both when you act and what you must roll."
    )
    state_type = Fight
    sheet_type = Sheet
    rules = tuple(
        followed_by(flow.advance, rule)
        for family in (attacking, defending, actions, sealing, master)
        for rule in family.RULES
    )
    news = NEWS

    def sheet_asks(self, sheet: Sheet | None, *, npc: bool) -> Sequence[Ask]:
        return sheet_asks(sheet or Sheet())

    def make_sheet(self, answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
        return make_sheet(answers, before or Sheet())

    def sheet_lines(self, sheet: Sheet) -> list[tuple[str, str]]:
        return sheet_lines(sheet)

    def without_approval(self, wanted: Sheet, before: Sheet | None, *, has_played: bool) -> Sheet:
        return replace(before, row=wanted.row) if before and has_played else wanted

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Fight:
        fight = Fight()
        for entrant in entrants:
            self.admit(fight, entrant, run)
        if fight.contested:
            flow.begin_turn(fight, run)
        return fight

    def admit(self, state: Fight, entrant: Entrant[Sheet], run: Run) -> None:
        message = _("%(name)s is at this table already.")
        need(entrant.key not in state.fighters, "already_here", message, name=entrant.name)
        flow.enter(state, entrant, run)

    def characters(self, state: Fight, seat: Seat) -> dict[str, str]:
        return {each.key: each.name for each in state.everyone if each.seat == seat}

    def awaited(self, state: Fight) -> dict[Seat, str]:
        if state.over:
            return {}
        if state.ruling:
            return {MASTER: Wait(gettext_noop("Rule on an action."), "rule")}
        if state.phase is Phase.ROUNDS and not state.window and (due := state.due) and state.breakable(due):
            return {due.seat: MAY_INTERRUPT}
        seats = [MASTER] if state.phase is Phase.LULL else [each.seat for each in state.awaited]
        return dict.fromkeys(seats, WAITING_FOR[state.window or state.phase])

    def awaited_characters(self, state: Fight) -> list[str]:
        return [each.key for each in state.awaited]

    def asked_of(self, state: Fight, actor: Actor) -> set[Hashable]:
        hits = tuple(hit.attacker for chain in state.chains for hit in chain.hits)
        moment = (state.turn, state.phase, state.round, state.window, state.striker, hits)
        return {moment for each in state.awaited if each.key == actor}

    def view(self, state: Fight, seat: Seat | None) -> dict[str, Any]:
        return view(state, seat)

    def sheets(self, state: Fight) -> dict[str, Sheet]:
        return {each.key: each.sheet for each in state.everyone}

    def cards(self, state: Fight) -> list[Card]:
        held = [card for each in state.everyone for card in (*each.hand, each.turn.card) if card]
        return [*state.deck.stock, *state.deck.discards, *held]

    def full_pack(self, state: Fight) -> list[Card]:
        return full_deck() * state.packs

    def describe(self, news: News) -> str:
        return _(NEWS[news.code]) % (with_labels(news.data, TERMS) | {"skill": Skill(news.data.get("skill", "")).label})
