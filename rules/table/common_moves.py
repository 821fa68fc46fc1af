"""What the moves of all side games share: how one is declared and refused, and the moves that every game has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict, TypeVar, Unpack

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table.asks import Answers, Ask, Choice, Flag, Number, One, reason, term_choices
from rules.table.game import Entrant, Rule, Run, S, Seated, Stakes, State

Asks = Callable[[S, Any], Sequence[Ask]]
Perform = Callable[[S, Any, Answers, Run], None]
AtStake = Callable[[S, Any, Answers], Stakes]
Declare = Callable[[Perform[S]], Perform[S]]
T = TypeVar("T")


def need(value: T | None, code: str, message: str, /, **details: Any) -> T:
    """Refuse the move unless `value` is true, and return it. `details` fill the message's placeholders."""
    if not value:
        raise Refusal(code, message, **details)
    return value


def no_asks(state: State, actor: Any) -> list[Ask]:
    return []


def only_if(condition: Callable[[S, Any], object]) -> Asks[S]:
    """Return the `asks` of a move that has no questions, and is legal unless `condition` refuses it."""

    def asks(state: S, actor: Any) -> list[Ask]:
        condition(state, actor)
        return []

    return asks


def close_scene(state: State, run: Run) -> None:
    """Mark the scene as over. The game's news needs a sentence for `scene_ended`."""
    state.over = True
    run.tell("scene_ended")


def end_scene_rule(
    perform: Perform[S],
    *,
    asks: Asks[S] = no_asks,
    stakes: AtStake[S] = lambda _state, _actor, _answers: Stakes(),
    rare: bool = False,
) -> Rule[S]:
    """Return the Master's move that closes the table.

    `stakes` lists what is still open. `perform` settles that, and calls `close_scene`.
    """

    def final(state: S, actor: Any, answers: Answers) -> Stakes:
        return replace(stakes(state, actor, answers), warning=_("A table that is closed never opens again."))

    message, words = gettext_noop("End the scene"), ("シーン終了", "end scene", "endscene")
    return Rule("end_scene", message, asks, perform, words, by_master=True, stakes=final, rare=rare)


def move_on_rule(asks: Asks[S], perform: Perform[S], help: str, stakes: AtStake[S]) -> Rule[S]:
    """Return the Master's move that ends a wait. `stakes` lists who is awaited; `help` says what is done for them."""

    def explained(state: S, actor: Any, answers: Answers) -> Stakes:
        return replace(stakes(state, actor, answers), warning=_(help))

    message, words = gettext_noop("Stop waiting for answers"), ("進行", "move on", "moveon")
    return Rule(
        "move_on", message, asks, perform, words, by_master=True, stakes=explained, rare=True, house=True, help=help
    )


class RuleOptions(TypedDict, total=False):
    """The optional fields of a `Rule`. See there for what each means."""

    sealed: bool
    secrets: Callable[[Answers], Iterable[int | str]]
    blind: bool
    stakes: Callable[[Any, Any, Answers], Stakes | None]
    rare: bool
    help: str
    house: bool


def _name_of(perform: Perform[S]) -> str:
    return perform.__name__.strip("_")


class Moves(list[Rule[S]]):
    """A list of moves, in the order in which a page offers them.

    Each method is a decorator that appends a `Rule`, with the decorated function as its `perform`. The function names
    the move: `_attack` declares "attack". Addresses, the API and stored events hold that name, so it must not change.
    """

    def character(
        self, message: str, asks: Asks[S], words: tuple[str, ...], **options: Unpack[RuleOptions]
    ) -> Declare[S]:
        """Declare a move that a character makes."""
        return self._declare(lambda perform: Rule(_name_of(perform), message, asks, perform, words, **options))

    def master(self, message: str, asks: Asks[S], words: tuple[str, ...], **options: Unpack[RuleOptions]) -> Declare[S]:
        """Declare a move that the Master makes in person."""
        return self._declare(
            lambda perform: Rule(_name_of(perform), message, asks, perform, words, by_master=True, **options)
        )

    def overrule_number(self, word: str, asks: Asks[S]) -> Declare[S]:
        """Declare the Master's move that sets a number. A bracket calls it 修正, or by the English `word`."""
        return self.master(gettext_noop("Overrule a number"), asks, ("修正", word), rare=True)

    def standing_orders(self, asks: Asks[S]) -> Declare[S]:
        """Declare the move by which a player says in advance, and in secret, how a character reacts."""
        message, words = gettext_noop("Set standing reactions"), ("自動対応", "standing orders")
        return self.character(message, asks, words, sealed=True, blind=True, rare=True, house=True)

    def move_on(self, asks: Asks[S], stakes: AtStake[S], help: str) -> Declare[S]:
        return self._declare(lambda perform: move_on_rule(asks, perform, help, stakes))

    def end_scene(self, *, asks: Asks[S] = no_asks, stakes: AtStake[S], rare: bool = False) -> Declare[S]:
        return self._declare(lambda perform: end_scene_rule(perform, asks=asks, stakes=stakes, rare=rare))

    def _declare(self, rule_for: Callable[[Perform[S]], Rule[S]]) -> Declare[S]:
        def decorator(perform: Perform[S]) -> Perform[S]:
            self.append(rule_for(perform))
            return perform

        return decorator


def followed_by(advance: Callable[[S, Run], None], rules: Iterable[Rule[S]]) -> list[Rule[S]]:
    """Return the same moves, each of which then calls `advance` to play on until somebody is needed."""

    def followed(rule: Rule[S]) -> Rule[S]:
        def perform(state: S, actor: Any, answers: Answers, run: Run) -> None:
            rule.perform(state, actor, answers, run)
            advance(state, run)

        return replace(rule, perform=perform)

    return [followed(rule) for rule in rules]


def using_up(item: str, answers: Answers) -> Stakes | None:
    """Return the stakes of a move that uses an item and asks `keep_ask`."""
    return None if answers["keep"] else Stakes([(item, _("Used up for good"))])


def keep_ask() -> Flag:
    return Flag(name="keep", label=_("It is not used up"))


def stakes_if_any(lines: Sequence[tuple[str, str]]) -> Stakes | None:
    """Return stakes for a move that asks first only when it would cut something short."""
    return Stakes(lines) if lines else None


def character_choices(characters: Iterable[Seated]) -> list[Choice]:
    return [Choice(each.key, each.name) for each in characters]


def need_newcomer(characters: Iterable[Seated], entrant: Entrant[Any]) -> None:
    is_new = all(each.key != entrant.key for each in characters)
    need(is_new, "already_seated", _("%(name)s is in this scene already."), name=entrant.name)


def number_ask(*numbers: Term, default: Term | None = None) -> One:
    return One(name="number", label=_("Which number"), choices=term_choices(*numbers), default=default)


def overruling_asks(*which: Ask) -> list[Ask]:
    """Return the questions for overruling a number: those that say `which`, its new value, and a reason."""
    return [*which, Number(name="value", label=_("New value")), reason()]


def bounded_overruling_asks(*which: Ask, least: int = 0, most: int) -> list[Ask]:
    """As `overruling_asks`, where every number on offer has the same range, so that the form can check it."""
    return [*which, Number(name="value", label=_("Its new value"), least=least, most=most), reason()]


def need_within(value: int, least: int, most: int) -> None:
    message = _("That number runs from %(least)s to %(most)s.")
    need(least <= value <= most, "out_of_range", message, least=least, most=most)


def need_at_most(value: int, most: int) -> None:
    need(value <= most, "too_high", _("That number cannot be above %(most)s."), most=most)
