"""The interface between a side game and the site: its state, its moves, its dice and its news."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar

from rules.cards import Card, Deck
from rules.i18n import Term, gettext_noop, listed
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table.asks import Answers, Ask, checked_answers

# A person's place at the table. The players count from 1.
Seat = int
MASTER: Seat = 0
# Who makes a move: a character, by its key, or None for the Master in person.
Actor = str | None
# What the Master is awaited for when nobody owes a move.
CARRY_THE_STORY_ON = gettext_noop("Carry the story on, or end the scene")


class Chance(Protocol):
    """The source of dice and shuffles. Each call is one numbered roll in the table's log."""

    def roll(self, count: int, sides: int) -> list[int]:
        """Return the faces of `count` dice. Everyone may see them."""

    def order(self, count: int) -> list[int]:
        """Return the numbers from 0 to `count - 1`, shuffled. The order stays secret until the table closes."""


class _ChanceNeededError(Exception):
    pass


class _NoChance:
    def roll(self, count: int, sides: int) -> list[int]:
        raise _ChanceNeededError

    def order(self, count: int) -> list[int]:
        raise _ChanceNeededError


@contextmanager
def rehearsal() -> Iterator[Chance]:
    """Yield a `Chance` that ends the block at its first die or shuffle. A game refuses only before that point."""
    with suppress(_ChanceNeededError):
        yield _NoChance()


@dataclass(frozen=True)
class News:
    """A public fact. It is stored for good, and `Game.describe` puts it into each reader's language."""

    code: str
    data: dict[str, Any] = field(default_factory=dict)
    # Drawn beside its sentence. A die is (sides, face).
    cards: tuple[Card, ...] = ()
    dice: tuple[tuple[int, int], ...] = ()


@dataclass
class Run:
    """What a move uses while it is carried out: it rolls, shuffles and collects the news."""

    chance: Chance
    news: list[News] = field(default_factory=list)

    def roll(self, count: int, sides: int) -> list[int]:
        return self.chance.roll(count, sides) if count > 0 else []

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        return [cards[index] for index in self.chance.order(len(cards))] if cards else []

    def tell(
        self, code: str, /, *, cards: Sequence[Card] = (), dice: Sequence[tuple[int, int]] = (), **data: Any
    ) -> None:
        self.news.append(News(code, data, tuple(cards), tuple(dice)))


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
    """A character who comes to the table with a sheet. One in the Master's seat is an NPC."""

    key: str
    seat: Seat
    name: str
    sheet: Sheet


@dataclass
class Seated:
    """What every game keeps of a character in the scene. A game's own character class adds the rest."""

    key: str
    seat: Seat
    name: str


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
    # The words that name it in a 【bracket】, in either language.
    words: tuple[str, ...] = ()
    # The Master makes it in person, and not a character.
    by_master: bool = False
    # Its answers are secret for now, so the bracket that declared it is not shown.
    sealed: bool = False
    # Those of a sealed move's answers, other than cards, that the words beside it must not repeat.
    secrets: Callable[[Answers], Iterable[int | str]] = lambda _answers: ()
    # A stand-in may make it, because neither its being legal nor its asks (`from_hand` aside) reveal the hand.
    blind: bool = False
    # What it would spend or cut short. If that is not None, the page shows it and asks for confirmation.
    stakes: Callable[[S, Any, Answers], Stakes | None] | None = None
    # It is seldom needed, so the page folds it away.
    rare: bool = False
    # A sentence that explains the move, and whether that is a house rule rather than the book's.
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
    """A side game. `docs/side-tables.md` says what a subclass must provide."""

    key: str
    title: str
    summary: str
    state_type: type[S]
    sheet_type: type[Sheet]
    rules: Sequence[Rule[S]]
    # The message for each code of news.
    news: Mapping[str, str]
    # The keys of news data that hold a term's value, with the term's type. `describe` shows its label.
    news_terms: Mapping[str, type[Term]] = {}
    # The version of the stored JSON. Raise it, and convert in `upgrade`, when old JSON can no longer be read as it is.
    version = 1
    # Whether the Master has secret numbers. If so, a Master's bracket with a bare number in it is never posted.
    hides_numbers = False

    @abstractmethod
    def sheet_asks(self, sheet: Sheet | None, /, *, npc: bool) -> Sequence[Ask]:
        """The character form, with the values of `sheet` as its defaults."""

    @abstractmethod
    def make_sheet(self, answers: Answers, before: Sheet | None, /, *, npc: bool) -> Sheet:
        """Build a sheet from the form's answers, each already checked. What is not asked is kept from `before`."""

    @abstractmethod
    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> S: ...

    @abstractmethod
    def admit(self, state: S, entrant: Entrant[Sheet], run: Run, /) -> None:
        """Bring a character into a scene that is under way, or refuse before using chance."""

    @abstractmethod
    def characters(self, state: S, seat: Seat) -> Mapping[str, str]:
        """The names, by key, of the characters that a seat plays."""

    @abstractmethod
    def awaited(self, state: S, /) -> Mapping[Seat, str]:
        """Return the seats that must move, each with a message or `Wait`. It is empty only when the scene is over."""

    @abstractmethod
    def view(self, state: S, seat: Seat | None, /) -> dict[str, Any]:
        """All that a seat may see, as plain data; None is an onlooker. Once it is over, that is everything."""

    @abstractmethod
    def sheets(self, state: S) -> Mapping[str, Sheet]:
        """Return the sheets that the characters keep after the scene, by key."""

    def sheet_lines(self, sheet: Sheet, /) -> list[tuple[str, str]] | None:
        """All that a sheet holds, as (label, value), for its page. None shows the answers to its form instead."""
        return None

    def without_approval(self, wanted: Sheet, before: Sheet | None, *, has_played: bool) -> Sheet:
        """Return the sheet that a player gets without approval. If it is not `wanted`, a Master is asked."""
        return wanted

    def awaited_characters(self, state: S, /) -> Sequence[str]:
        """Return the keys of the characters who must move, the most pressing last. A page turns to them."""
        return ()

    def asked_of(self, state: S, actor: Actor, /) -> set[Hashable]:
        """Return one value for each thing that the actor is awaited for. A value changes when its question does.

        While the set gains nothing, others' moves do not make the actor's open page stale. Use only public facts.
        """
        return set()

    def cards(self, state: S) -> list[Card]:
        """Every card, from wherever it lies, for the audit."""
        return []

    def full_pack(self, state: S, /) -> list[Card]:
        """The cards that the table was given."""
        return []

    def describe(self, news: News) -> str:
        """Return the sentence for a piece of news, in the reader's language."""
        return _(self.news[news.code]) % self.news_words(news.data)

    def news_words(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """Return what fills a sentence's placeholders: the stored data, with terms as labels and lists joined."""
        words = {key: listed(value) if isinstance(value, list) else value for key, value in data.items()}
        return words | {key: term(data[key]).short for key, term in self.news_terms.items() if key in data}

    def upgrade(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """Convert a state that `version` stored into what this version would have stored."""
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
        """Return the move if it is legal now, or raise the refusal that says why not."""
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
        after, run = deepcopy(state), Run(chance)
        option.rule.perform(after, option.actor, checked, run)
        return after, run.news

    def rehearse(self, state: S, seat: Seat, move: str, actor: Actor, answers: Answers) -> None:
        """Raise whatever refusal the move would meet, without changing the state or using any dice."""
        with rehearsal() as chance:
            self.apply(state, seat, move, actor, answers, chance)


def deck_view(deck: Deck, state: State) -> dict[str, Any]:
    """Return what everyone sees of a deck: its size, and its order once the scene is over."""
    cards = list(deck.stock) if state.over else None
    return {"count": len(deck.stock), "discard_count": len(deck.discards), "cards": cards}
