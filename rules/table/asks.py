"""The questions that a move or a character sheet asks. Forms, brackets and the API are all made from these."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from rules.cards import Card
from rules.i18n import Term
from rules.i18n import gettext as _
from rules.limits import NAME_CHARACTERS
from rules.refusal import Refusal
from rules.typed import checked_text

Answers = Mapping[str, Any]

SENTENCE_CHARACTERS = 200


@dataclass(frozen=True)
class Choice:
    """One possible answer. A `Card` as its value is drawn as a card, and `note` says what picking it would do."""

    value: str
    label: str
    note: str = ""
    chance: Fraction | None = None
    # Other names by which a bracket may pick it.
    names: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Ask:
    name: str
    label: str
    help: str = ""
    # Folded away on the form, because the default usually does.
    rare: bool = False

    def checked(self, answer: Any) -> Any:
        """Return the answer as `perform` gets it, or refuse it. An `answer` of None means that none was given."""
        raise NotImplementedError

    def refusal(self, message: str, **details: Any) -> Refusal:
        return Refusal("bad_answer", message, ask=self.name, label=self.label, **details)


@dataclass(frozen=True, kw_only=True)
class One(Ask):
    choices: Sequence[Choice]
    required: bool = True
    default: str | None = None
    # Its choices are cards that only this seat may see.
    from_hand: bool = False

    def checked(self, answer: Any) -> str | None:
        answer = self.default if answer in (None, "") else answer
        if answer is None and self.required and len(self.choices) == 1:
            return self.choices[0].value
        if answer is None and not self.required:
            return None
        for choice in self.choices:
            if choice.value == answer:
                return choice.value
        raise self.refusal(_("%(label)s: pick one of the choices."))


@dataclass(frozen=True, kw_only=True)
class Several(Ask):
    """A question with a list as its answer, in the order given. A value may be picked as often as it is offered."""

    choices: Sequence[Choice]
    least: int = 0
    most: int | None = None
    from_hand: bool = False
    # The picked cards stay secret even if the move is public, so a bracket that names one is hidden.
    face_down: bool = False

    def checked(self, answer: Any) -> list[str]:
        answer = [] if answer is None else answer
        offered = [choice.value for choice in self.choices]
        is_list = isinstance(answer, list | tuple) and all(isinstance(each, str) for each in answer)
        if not is_list or Counter(answer) - Counter(offered):
            raise self.refusal(_("%(label)s: pick from the choices, each at most once."))
        most = len(offered) if self.most is None else self.most
        if not self.least <= len(answer) <= most:
            raise self.refusal(_("%(label)s: pick from %(least)s to %(most)s."), least=self.least, most=most)
        return [offered[offered.index(each)] for each in answer]


@dataclass(frozen=True, kw_only=True)
class Number(Ask):
    least: int = 0
    most: int = 999
    required: bool = True
    default: int | None = None

    def checked(self, answer: Any) -> int | None:
        answer = self.default if answer is None else answer
        if answer is None and not self.required:
            return None
        if type(answer) is not int or not self.least <= answer <= self.most:
            message = _("%(label)s: give a whole number from %(least)s to %(most)s.")
            raise self.refusal(message, least=self.least, most=self.most)
        return answer


@dataclass(frozen=True, kw_only=True)
class Text(Ask):
    required: bool = True
    default: str = ""
    longest: int = NAME_CHARACTERS

    def checked(self, answer: Any) -> str:
        answer = self.default if answer is None else answer
        if not isinstance(answer, str) or (self.required and not answer.strip()):
            raise self.refusal(_("%(label)s: write something."))
        if len(answer) > self.longest:
            raise self.refusal(_("%(label)s: write at most %(longest)s characters."), longest=self.longest)
        return checked_text(answer).strip()


@dataclass(frozen=True, kw_only=True)
class Flag(Ask):
    default: bool = False

    def checked(self, answer: Any) -> bool:
        if answer is not None and not isinstance(answer, bool):
            raise self.refusal(_("%(label)s: answer yes or no."))
        return self.default if answer is None else answer


def card_choice(card: Card, note: str = "", chance: Fraction | None = None) -> Choice:
    return Choice(card, card, note, chance)


def checked_answers(asks: Sequence[Ask], answers: Answers) -> dict[str, Any]:
    """Return a checked answer for every ask, or raise one refusal that lists all that is wrong."""
    checked, problems = {}, []
    for name in sorted(answers.keys() - {ask.name for ask in asks}):
        problems.append(Refusal("not_asked", _("“%(ask)s” is not asked for here."), ask=name))
    for ask in asks:
        try:
            checked[ask.name] = ask.checked(answers.get(ask.name))
        except Refusal as problem:
            problems.append(problem)
    if len(problems) > 1:
        raise Refusal("bad_answer", _("Some answers need another look."), problems=problems)
    if problems:
        raise problems[0]
    return checked


def term_choices(*terms: Term) -> list[Choice]:
    return [Choice(term.value, term.label) for term in terms]


def with_level(name: str, level: int) -> tuple[str, ...]:
    """Return the `names` of a choice that people write together with its level, as in 調理2."""
    return (f"{name} {level}",)


def term_names(term: Term, level: int) -> tuple[str, ...]:
    """Return the `names` of a term's choice: in either language, with and without its level."""
    names = halves(term.label)
    return (*names, *(each for name in names for each in with_level(name, level)))


def halves(label: str) -> list[str]:
    """Split a label such as `All out (全力行動)` into its English and its Japanese."""
    name, _space, gloss = label.partition(" (")
    return [name, gloss.removesuffix(")")] if gloss else [name]


def sentence(name: str, label: str, *, required: bool = True) -> Text:
    return Text(name=name, label=label, required=required, longest=SENTENCE_CHARACTERS)


def reason() -> Text:
    return sentence("reason", _("Reason"))


def about_ask() -> Text:
    return sentence("about", _("What is attempted"))


def owner_and_index(value: str) -> tuple[str, int]:
    """Split a choice's value such as `p1:2`, which names something in a list that a character holds."""
    key, _colon, index = value.rpartition(":")
    return key, int(index)


@cache
def percent(chance: Fraction) -> str:
    """Format a chance as a percentage, never rounding it to 0% or 100%."""
    return f"{chance * 100 if chance.denominator == 1 else min(max(round(chance * 100), 1), 99)}%"
