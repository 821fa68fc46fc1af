"""Chain Strike Skirmish: a fight in two rows, with cards for stamina. `docs/games/rounds.md` has the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.cards import Card, full_deck
from rules.i18n import Term, gettext_noop
from rules.rounds.fighting import MOVES as FIGHTING_MOVES
from rules.rounds.flow import advance, asked_of, awaited, awaited_characters, begin_turn, enter
from rules.rounds.master import MOVES as MASTER_MOVES
from rules.rounds.moves import MOVES as CHARACTER_MOVES
from rules.rounds.sheet import BattleRow, Sheet, Skill, Stat, Tempo, make_sheet, sheet_asks, sheet_lines
from rules.rounds.state import Boost, Fight, Gauge, Side, SkillNumber, Stance
from rules.rounds.view import view
from rules.table import Entrant, Game, Run, Seat
from rules.table.common_moves import followed_by

NEWS_TERMS: dict[str, type[Term]] = {
    "boost": Boost,
    "gauge": Gauge,
    "row": BattleRow,
    "side": Side,
    "skill_number": SkillNumber,
    "stance": Stance,
    "stat": Stat,
    "tempo": Tempo,
}

# The sentence for each code of news. Codes and their data are stored, so never remove or change one.
NEWS = {
    "entered": gettext_noop("%(name)s joins the fight: %(row)s."),
    "turn_began": gettext_noop("Turn %(turn)s begins. Everyone declares a round."),
    "sealed": gettext_noop("%(name)s has declared, face down."),
    "revealed": gettext_noop("%(name)s acts on round %(round)s."),
    "charged": gettext_noop("%(name)s charges, and holds %(count)s cards."),
    "stamina_spent": gettext_noop("%(name)s pays %(count)s more stamina."),
    "check_passed": gettext_noop("%(name)s rolls %(total)s on %(formula)s against round %(round)s: success."),
    "check_failed": gettext_noop("%(name)s rolls %(total)s on %(formula)s against round %(round)s: failure."),
    "attacked": gettext_noop("%(name)s attacks %(target)s: %(skill)s."),
    "hit": gettext_noop("The attack of %(name)s hits %(target)s."),
    "missed": gettext_noop("The attack of %(name)s does not hit %(target)s."),
    "damage": gettext_noop(
        "%(name)s deals %(damage)s to %(target)s (%(rolled)s + %(power)s − %(reduction)s), leaving %(hp)s HP."
    ),
    "chain_damage": gettext_noop(
        "The chain that %(name)s ends deals %(damage)s to %(target)s (%(rolled)s + %(power)s − %(reduction)s), "
        "leaving %(hp)s HP."
    ),
    "fell": gettext_noop("%(name)s is down and out of the fight."),
    "chain_declared": gettext_noop("%(name)s will chain on %(target)s in round %(round)s."),
    "chain_declined": gettext_noop("%(name)s does not chain."),
    "chain_failed": gettext_noop("The chain on %(target)s fails, and every attack in it with it."),
    "interrupting": gettext_noop("%(name)s tries to break the chain of %(target)s."),
    # No longer told, but old tables hold it.
    "chain_broken": gettext_noop("%(name)s breaks the chain and draws a card. Its attacks stand alone."),
    "chain_nullified": gettext_noop("%(name)s breaks the chain and draws a card."),
    "action_returned": gettext_noop("The attack that %(name)s declared is off, so the action is free again."),
    "stance_taken": gettext_noop("%(name)s defends: %(stance)s."),
    "covering": gettext_noop("%(name)s covers %(target)s for this turn."),
    "covered": gettext_noop("%(name)s takes the attack meant for %(target)s."),
    "passed": gettext_noop("%(name)s lets it through."),
    "waited": gettext_noop("%(name)s waits and sees."),
    "moved": gettext_noop("%(name)s changes rows: %(row)s."),
    "prepared": gettext_noop("%(name)s prepares for the next turn: %(boost)s."),
    "skill_used": gettext_noop("%(name)s uses the skill %(skill)s."),
    "item_used": gettext_noop("%(name)s uses %(item)s on %(target)s."),
    "item_given": gettext_noop("%(name)s hands %(item)s to %(target)s."),
    "item_gained": gettext_noop("%(name)s gains %(item)s."),
    "equipped": gettext_noop("%(name)s equips %(item)s."),
    "special_action": gettext_noop("%(name)s acts: %(what)s"),
    "ruled": gettext_noop("The Master rules: %(effect)s"),
    "ruled_in_post": gettext_noop("The Master has ruled on the action."),
    "hp_changed": gettext_noop("The HP of %(name)s goes from %(before)s to %(hp)s."),
    "gauge_set": gettext_noop("The Master sets %(gauge)s of %(name)s to %(value)s: %(reason)s"),
    "stat_set": gettext_noop("The Master sets %(stat)s of %(name)s to %(value)s: %(reason)s"),
    "skill_set": gettext_noop("The Master sets %(skill_number)s of %(skill)s (%(name)s) to %(value)s: %(reason)s"),
    "arranged": gettext_noop("The Master places %(name)s (%(side)s, %(row)s): %(reason)s"),
    "tempo_set": gettext_noop("%(name)s is under %(tempo)s."),
    "tempo_cleared": gettext_noop("%(name)s is back to normal speed."),
    "withdrew": gettext_noop("%(name)s withdraws from the fight."),
    "returned": gettext_noop("%(name)s returns to the fight."),
    "moved_on": gettext_noop("The Master moves on without waiting."),
    "row_advanced": gettext_noop("%(side)s: the front row is empty, so the back row advances."),
    "fighting_stopped": gettext_noop("One side has nobody standing. The fighting stops."),
    "scene_ended": gettext_noop("The Master ends the scene."),
}


class Rounds(Game[Fight, Sheet]):
    key = "rounds"
    title = gettext_noop("Chain Strike Skirmish")
    summary = gettext_noop(
        "Fight as a team in two rows: outguess the order of play with your cards, and chain your attacks."
    )
    state_type = Fight
    sheet_type = Sheet
    rules = followed_by(advance, [*FIGHTING_MOVES, *CHARACTER_MOVES, *MASTER_MOVES])
    news = NEWS
    news_terms = NEWS_TERMS
    sheet_asks = staticmethod(sheet_asks)
    make_sheet = staticmethod(make_sheet)
    sheet_lines = staticmethod(sheet_lines)
    admit = staticmethod(enter)
    awaited = staticmethod(awaited)
    awaited_characters = staticmethod(awaited_characters)
    asked_of = staticmethod(asked_of)
    view = staticmethod(view)

    def without_approval(self, wanted: Sheet, before: Sheet | None, *, has_played: bool) -> Sheet:
        return replace(before, row=wanted.row) if before and has_played else wanted

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Fight:
        fight = Fight()
        for entrant in entrants:
            enter(fight, entrant, run)
        if fight.contested:
            begin_turn(fight, run)
        return fight

    def characters(self, state: Fight, seat: Seat) -> dict[str, str]:
        return {each.key: each.name for each in state.everyone if each.seat == seat}

    def sheets(self, state: Fight) -> dict[str, Sheet]:
        return {each.key: each.sheet for each in state.everyone}

    def cards(self, state: Fight) -> list[Card]:
        held = [card for each in state.everyone for card in (*each.hand, each.turn.card) if card]
        return [*state.deck.stock, *state.deck.discards, *held]

    def full_pack(self, state: Fight) -> list[Card]:
        return full_deck() * state.packs

    def news_words(self, data: Mapping[str, Any]) -> dict[str, Any]:
        return super().news_words(data) | {"skill": Skill(data.get("skill", "")).label}


GAME = Rounds()
