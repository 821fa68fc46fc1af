"""Quest of Resolve: a scenario of tasks, played with pools of D10s. `docs/games/pool.md` has the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.i18n import Term, gettext_noop
from rules.pool.belongings import MOVES as BELONGINGS_MOVES
from rules.pool.checks import Kind
from rules.pool.counts import MOVES as COUNTS_MOVES
from rules.pool.flow import advance, asked_of, awaited, awaited_characters, enter
from rules.pool.judging import MOVES as JUDGING_MOVES
from rules.pool.master import MOVES as MASTER_MOVES
from rules.pool.moves import MOVES as CHARACTER_MOVES
from rules.pool.sheet import Ability, Gauge, Sheet, make_sheet, sheet_asks, sheet_lines
from rules.pool.state import Area, PetitionKind, Phase, Scenario, TaskStatus, WorkKind
from rules.pool.tasks import MOVES as TASKS_MOVES
from rules.pool.turns import MOVES as TURNS_MOVES
from rules.pool.view import view
from rules.table import Entrant, Game, Run, Seat
from rules.table.common_moves import followed_by

MOVES = [*COUNTS_MOVES, *CHARACTER_MOVES, *JUDGING_MOVES, *TURNS_MOVES, *TASKS_MOVES, *BELONGINGS_MOVES, *MASTER_MOVES]

NEWS_TERMS: dict[str, type[Term]] = {
    "ability": Ability,
    "area": Area,
    "gauge": Gauge,
    "kind": Kind,
    "phase": Phase,
    "task_status": TaskStatus,
    "wish": PetitionKind,
    "work_kind": WorkKind,
}

# The sentence for each code of news. Codes and their data are stored, so never remove or change one.
NEWS = {
    "entered": gettext_noop("%(name)s enters the scene."),
    "went_out": gettext_noop("%(name)s is out of the scene."),
    "phase_began": gettext_noop("%(phase)s begins."),
    "turn_began": gettext_noop("Turn %(turn)s begins. Everyone declares an action."),
    "turn_skipped": gettext_noop("%(name)s lets the turn go by."),
    "heading": gettext_noop("%(name)s heads for %(place)s."),
    "arrived": gettext_noop("%(name)s arrives at %(place)s."),
    "only_travelled": gettext_noop("The journey takes the whole turn of %(name)s."),
    "action_spoiled": gettext_noop("The action of %(name)s fails with it."),
    "proposed": gettext_noop("%(name)s declares, on %(ability)s: %(check)s"),
    "called": gettext_noop("%(name)s is to roll %(ability)s at difficulty %(difficulty)s: %(check)s"),
    "granted": gettext_noop("%(name)s succeeds without a roll: %(what)s"),
    "sent_back": gettext_noop("The Master sends back what %(name)s declared: %(what)s"),
    "brought": gettext_noop("%(name)s draws on %(things)s."),
    "resolved": gettext_noop("%(name)s makes a resolve, with %(left)s left: %(words)s"),
    "resolve_refused": gettext_noop(
        "The Master finds the resolve of %(name)s out of line with the will. It is not spent."
    ),
    "cheered": gettext_noop("%(name)s cheers %(other)s on."),
    "rolled": gettext_noop(
        "%(name)s rolls at difficulty %(difficulty)s: successes %(successes)s, fumbles %(fumbles)s, result %(result)s."
    ),
    "rerolled": gettext_noop("%(name)s rerolls: successes %(successes)s, fumbles %(fumbles)s, result %(result)s."),
    "accepted": gettext_noop("%(name)s accepts a result of %(result)s."),
    "obsessed": gettext_noop("The resolve of %(name)s burns into obsession: result %(result)s."),
    "succeeded": gettext_noop("%(name)s succeeds with %(result)s, critical value %(critical)s: %(check)s"),
    "failed": gettext_noop("%(name)s fails with %(result)s, critical value %(critical)s: %(check)s"),
    "won": gettext_noop("%(name)s wins with %(result)s, critical value %(critical)s: %(check)s"),
    "lost": gettext_noop("%(name)s loses with %(result)s, critical value %(critical)s: %(check)s"),
    "drew": gettext_noop("%(name)s draws with %(result)s, critical value %(critical)s: %(check)s"),
    "check_cancelled": gettext_noop("The Master calls off the check of %(name)s: %(reason)s"),
    "check_lapsed": gettext_noop("The check of %(name)s lapses without a roll: %(check)s"),
    "resolve_returned": gettext_noop("%(name)s gets the resolve back."),
    "check_amended": gettext_noop(
        "The Master changes the check of %(name)s (difficulty %(difficulty)s, extra dice %(extra_dice)s, "
        "added to the result %(correction)s): %(reason)s"
    ),
    "fatigue_changed": gettext_noop("The fatigue of %(name)s goes from %(before)s to %(fatigue)s."),
    "points_gained": gettext_noop("%(name)s gains experience points: %(points)s."),
    "ability_grew": gettext_noop("%(name)s raises %(ability)s to %(level)s."),
    "experience_grew": gettext_noop("%(name)s raises the experience %(words)s to %(level)s."),
    "status_gained": gettext_noop("%(name)s suffers %(status)s."),
    "status_ended": gettext_noop("%(name)s is rid of %(status)s."),
    "work_added": gettext_noop("%(name)s takes on %(work)s (%(work_kind)s, difficulty %(difficulty)s)."),
    "work_advanced": gettext_noop("%(work)s stands at %(progress)s. The next difficulty is %(difficulty)s."),
    "work_done": gettext_noop("%(work)s is complete, with a result of %(progress)s."),
    "work_reset": gettext_noop("%(work)s is broken off, and starts over at difficulty %(difficulty)s."),
    "work_amended": gettext_noop("The Master sets %(work)s to %(progress)s, at difficulty %(difficulty)s: %(reason)s"),
    "count_began": gettext_noop("Count %(number)s begins, in this order: %(things)s."),
    "count_ended": gettext_noop("The count is over."),
    "challenging": gettext_noop("%(name)s wants to cut in."),
    "cut_in": gettext_noop("%(name)s cuts in and takes the initiative."),
    "moved": gettext_noop("%(name)s moves %(metres)s m: %(area)s."),
    "posture_changed": gettext_noop("%(name)s changes posture: %(words)s"),
    "placed": gettext_noop("The Master puts %(name)s here: %(area)s."),
    "stood_by": gettext_noop("%(name)s does no more this count."),
    "equipped": gettext_noop("%(name)s now has %(things)s equipped."),
    "unequipped": gettext_noop("%(name)s now has nothing equipped."),
    "item_used": gettext_noop("%(name)s uses %(item)s."),
    "item_given": gettext_noop("%(name)s hands %(item)s to %(target)s."),
    "item_lost": gettext_noop("%(name)s loses %(item)s: %(reason)s"),
    "item_amended": gettext_noop("The Master makes %(item)s of %(name)s +%(added)sD10, weight %(weight)s: %(reason)s"),
    "status_amended": gettext_noop("The Master sets the time left of %(status)s on %(name)s to %(left)s: %(reason)s"),
    "item_gained": gettext_noop("%(name)s gains %(item)s."),
    "task_added": gettext_noop("A scenario task is set: %(words)s"),
    "subtask_added": gettext_noop("A subtask is set: %(words)s"),
    "task_marked": gettext_noop("%(task_status)s: %(words)s"),
    "task_paid": gettext_noop("An achieved scenario task earns its points: %(words)s"),
    "will_taken": gettext_noop("%(name)s takes a will on “%(task)s”: %(words)s"),
    "rested": gettext_noop("A rest, and wills are shared: %(things)s."),
    "petitioned": gettext_noop("%(name)s asks for something (%(wish)s): %(words)s"),
    "petition_granted": gettext_noop("The Master allows what %(name)s asked for: %(words)s"),
    "petition_refused": gettext_noop("The Master turns down what %(name)s asked for: %(words)s"),
    "place_added": gettext_noop("%(place)s is added to the field map."),
    "track_moved": gettext_noop("The scenario track moves to %(position)s."),
    "event_fired": gettext_noop("An event at %(position)s on the track: %(words)s"),
    "gauge_set": gettext_noop("The Master sets %(gauge)s of %(name)s to %(value)s: %(reason)s"),
    "ability_set": gettext_noop("The Master sets %(ability)s of %(name)s to %(value)s: %(reason)s"),
    "experience_set": gettext_noop("The Master sets the experience %(words)s of %(name)s to %(value)s: %(reason)s"),
    "moved_on": gettext_noop("The Master moves on without waiting."),
    "scene_ended": gettext_noop("The Master ends the scene."),
}


class Pool(Game[Scenario, Sheet]):
    key = "pool"
    title = gettext_noop("Quest of Resolve")
    summary = gettext_noop(
        "Take on a quest together with handfuls of ten-sided dice, and turn a failure around by sheer resolve."
    )
    state_type = Scenario
    sheet_type = Sheet
    # Nobody holds a hand in this game, so every move of a character is blind.
    rules = followed_by(advance, [replace(rule, blind=not rule.by_master) for rule in MOVES])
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
        if before and has_played:
            return before
        ordinary = [item for item in wanted.items if item.is_ordinary or (before and item in before.items)]
        if len(ordinary) == len(wanted.items):
            return wanted
        return wanted.carrying(before.items if before else ordinary)

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Scenario:
        scenario = Scenario()
        for entrant in entrants:
            enter(scenario, entrant, run)
        return scenario

    def characters(self, state: Scenario, seat: Seat) -> dict[str, str]:
        return {each.key: each.name for each in state.characters if each.seat == seat}

    def sheets(self, state: Scenario) -> dict[str, Sheet]:
        return {each.key: each.sheet for each in state.characters}

    def news_words(self, data: Mapping[str, Any]) -> dict[str, Any]:
        words = super().news_words(data)
        return words | {"check": " / ".join(filter(None, [words.get("kind"), words.get("what")]))}


GAME = Pool()
