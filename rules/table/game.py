from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from rules.cards import Card
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.stored import copied
from rules.table.asks import Answers, Ask, checked_answers
from rules.table.chance import Chance, News, Run, rehearsal

# A person's place at the table. The players count from 1.
Seat = int
MASTER: Seat = 0
# Who makes a move: a character, by its key, or None for the Master in person.
Actor = str | None


@dataclass
class State:
    """A game's state is a tree of dataclasses, which `asdict` stores and `rules.stored.restore` reads back."""

    over: bool = False
    # Kept by `rules.table.freshness`: for some moves, the oldest version of the table whose page may still send them.
    fresh_since: dict[str, int] = field(default_factory=dict, kw_only=True)


S = TypeVar("S", bound=State)
Sheet = TypeVar("Sheet")


@dataclass(frozen=True)
class Entrant(Generic[Sheet]):
    """A kept character that comes to the table. One in the Master's seat is an NPC."""

    key: str
    seat: Seat
    name: str
    sheet: Sheet


@dataclass(frozen=True)
class Stakes:
    """What a move would spend, destroy or cut short, as pairs of a thing and its fate. It shows no hidden card."""

    lines: Sequence[tuple[str, str]] = ()
    total: tuple[str, str] | None = None
    warning: str = ""


@dataclass(frozen=True)
class Rule(Generic[S]):
    """One kind of move.

    `asks` raises the refusal that says why the actor cannot make it now, so it alone decides what is legal.
    `perform` changes a copy of the state. It may refuse a combination of answers, but only before it uses chance,
    or a refusal would be a free look at the dice.
    """

    name: str
    message: str
    asks: Callable[[S, Any], Sequence[Ask]]
    perform: Callable[[S, Any, Answers, Run], None]
    # What names it at the head of a 【bracket】, in either language.
    words: tuple[str, ...] = ()
    # The Master makes it in person, and not a character.
    by_master: bool = False
    # Its answers are secret for now, so the bracket that declared it is not shown.
    sealed: bool = False
    # Those of a sealed move's answers, other than cards, that the words beside it must not repeat.
    secrets: Callable[[Answers], Iterable[int | str]] = lambda _answers: ()
    # Whether it is legal, and what it asks (`from_hand` aside), tell nothing of the hand: a stand-in may make it.
    blind: bool = False
    # A page shows these, if there are any, and asks before it makes the move.
    stakes: Callable[[S, Any, Answers], Stakes | None] | None = None
    # Housekeeping, which the page folds away.
    rare: bool = False
    # The rule in a sentence, and whether it is ours rather than the book's.
    help: str = ""
    house: bool = False

    @property
    def label(self) -> str:
        return _(self.message)


class Wait(str):
    """The message that says what a seat is awaited for, with the moves that answer it. The page puts those first."""

    answers: tuple[str, ...]

    def __new__(cls, message: str, *answers: str) -> Self:
        wait = super().__new__(cls, message)
        wait.answers = answers
        return wait


@dataclass(frozen=True)
class Option:
    """A legal move, and what it asks."""

    rule: Rule[Any]
    actor: Actor
    asks: Sequence[Ask]


class Game(ABC, Generic[S, Sheet]):
    key: str
    title: str
    summary: str
    state_type: type[S]
    sheet_type: type[Sheet]
    rules: Sequence[Rule[S]]
    # The message for each code of news.
    news: Mapping[str, str]
    # Of the stored state. A change that `restore` cannot absorb raises it, and teaches `upgrade` the step.
    version = 1
    # A number alone can be the Master's secret, so none of the Master's brackets may show one.
    hides_numbers = False

    @abstractmethod
    def sheet_asks(self, sheet: Sheet | None, *, npc: bool) -> Sequence[Ask]:
        """The character form, with the values of `sheet` as its defaults."""

    @abstractmethod
    def make_sheet(self, answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
        """`answers` are checked one by one already. What the form does not ask carries over from `before`."""

    @abstractmethod
    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> S: ...

    @abstractmethod
    def admit(self, state: S, entrant: Entrant[Sheet], run: Run) -> None:
        """Bring a character into a scene that is under way, or refuse before using chance."""

    @abstractmethod
    def characters(self, state: S, seat: Seat) -> Mapping[str, str]:
        """The names, by key, of the characters that a seat plays."""

    @abstractmethod
    def awaited(self, state: S) -> Mapping[Seat, str]:
        """Who holds the scene up, each with a message, or a `Wait`, that says for what. Empty only when it is over."""

    @abstractmethod
    def view(self, state: S, seat: Seat | None) -> dict[str, Any]:
        """All that a seat may see, as plain data; None is an onlooker. Once it is over, that is everything."""

    @abstractmethod
    def sheets(self, state: S) -> Mapping[str, Sheet]:
        """What the entrants take away with them, by key."""

    def sheet_lines(self, sheet: Sheet) -> list[tuple[str, str]] | None:
        """All that a sheet holds, as (label, value), for its page. None shows the answers to its form instead."""
        return None

    def without_approval(self, wanted: Sheet, before: Sheet | None, *, has_played: bool) -> Sheet:
        """The sheet that a player gets by asking for `wanted`. If it is any other, a Master is asked about `wanted`."""
        return wanted

    def awaited_characters(self, state: S) -> Sequence[str]:
        """The keys of those who hold the scene up, the most pressing last, so that a page can turn to them."""
        return ()

    def asked_of(self, state: S, actor: Actor) -> set[Hashable]:
        """One value for each thing that the actor is awaited for, which changes when the question does.

        While it gains nothing, others' moves do not make the actor's open page stale. It goes by what all can see.
        """
        return set()

    def cards(self, state: S) -> list[Card]:
        """Every card, from wherever it lies, for the audit."""
        return []

    def full_pack(self, state: S) -> list[Card]:
        """The cards that the table was given."""
        return []

    def describe(self, news: News) -> str:
        return _(self.news[news.code]) % news.data

    def upgrade(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """A state that `version` stored, as this version would have stored it."""
        return stored

    def upgrade_sheet(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        return stored

    def rule_named(self, move: str) -> Rule[S]:
        for rule in self.rules:
            if rule.name == move:
                return rule
        raise Refusal("no_such_move", _("This game has no such move."))

    def moves(self, state: S, seat: Seat) -> list[Option]:
        options = []
        characters = list(self.characters(state, seat))
        for rule in () if state.over else self.rules:
            actors: Sequence[Actor] = [None] * (seat == MASTER) if rule.by_master else characters
            for actor in actors:
                try:
                    options.append(Option(rule, actor, rule.asks(state, actor)))
                except Refusal:
                    continue
        return options

    def option(self, state: S, seat: Seat, move: str, actor: Actor) -> Option:
        """The move if it is legal, and otherwise the refusal that names the rule it breaks."""
        if state.over:
            raise Refusal("scene_over", _("This scene is over."))
        rule = self.rule_named(move)
        if rule.by_master and seat != MASTER:
            raise Refusal("not_your_move", _("“%(move)s” is for the Master."), move=rule.label)
        if not rule.by_master and actor not in self.characters(state, seat):
            raise Refusal("not_your_character", _("“%(move)s” needs a character that you play."), move=rule.label)
        actor = None if rule.by_master else actor
        return Option(rule, actor, rule.asks(state, actor))

    def apply(
        self, state: S, seat: Seat, move: str, actor: Actor, answers: Answers, chance: Chance
    ) -> tuple[S, list[News]]:
        option = self.option(state, seat, move, actor)
        checked = checked_answers(option.asks, answers)
        after, run = copied(state), Run(chance)
        option.rule.perform(after, option.actor, checked, run)
        return after, run.news

    def rehearse(self, state: S, seat: Seat, move: str, actor: Actor, answers: Answers) -> None:
        """Raise whatever refusal the move would meet. It changes nothing, and tells nothing of what would follow."""
        with rehearsal() as chance:
            self.apply(state, seat, move, actor, answers, chance)
