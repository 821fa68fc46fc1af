"""A form made from a game's asks. It only reads what was sent: the game says whether the answers will do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.forms import Form
from rules.cards import Card
from rules.table import Ask, Choice, Flag, Number, One, Several, Text
from rules.table.building import percent

_MOST_BUTTONS = 8


class _Picks(forms.MultipleChoiceField):
    def clean(self, value: Any) -> list[str]:
        return [each for each in self.to_python(value) if each]


@dataclass(frozen=True)
class Pick:
    choice: Choice
    checked: bool

    @property
    def percent(self) -> str:
        return "" if self.choice.chance is None else percent(self.choice.chance)


@dataclass(frozen=True)
class Asked:
    """An ask with its field, as `tables/ask.html` draws it."""

    ask: Ask
    field: forms.BoundField

    @property
    def shape(self) -> str:
        if not isinstance(self.ask, One | Several):
            return type(self.ask).__name__.lower()
        if all(isinstance(choice.value, Card) for choice in self.ask.choices):
            return "cards"
        return "list" if isinstance(self.ask, One) and len(self.ask.choices) > _MOST_BUTTONS else "buttons"

    @property
    def by_rank(self) -> bool:
        """Cards from the whole deck, whose note is said once for each row."""
        return isinstance(self.ask, One) and not self.ask.from_hand and len(self.ask.choices) > _MOST_BUTTONS

    @property
    def input_type(self) -> str:
        return "checkbox" if isinstance(self.ask, Several) else "radio"

    @property
    def required(self) -> bool:
        return isinstance(self.ask, One) and self.ask.required

    @property
    def offers_none(self) -> bool:
        return isinstance(self.ask, One) and not self.ask.required and self.ask.default is None

    @property
    def chosen(self) -> list[str]:
        value = self.field.value() or []
        return [each for each in ([value] if isinstance(value, str) else value) if each]

    @property
    def picks(self) -> list[Pick]:
        assert isinstance(self.ask, One | Several)
        # Two decks can put the same card in one hand twice.
        left, picks = Counter(self.chosen), []
        for choice in self.ask.choices:
            picks.append(Pick(choice, left[choice.value] > 0))
            left[choice.value] -= 1
        return picks


class AsksForm(Form):
    asks: Sequence[Ask] = ()

    def ask(self, asks: Sequence[Ask]) -> None:
        self.asks = [ask for ask in asks if not isinstance(ask, One | Several) or ask.choices]
        self.fields |= {_name(ask): _field(ask) for ask in self.asks}
        for before, ask in pairwise(self.asks):
            if isinstance(ask, Number) and ask.help == before.help:
                self.fields[_name(ask)].help_text = ""

    @property
    def answers(self) -> dict[str, Any]:
        return {ask.name: self.cleaned_data[_name(ask)] for ask in self.asks}

    @property
    def usual(self) -> list[Asked]:
        return [Asked(ask, self[_name(ask)]) for ask in self.asks if not ask.rare]

    @property
    def rare(self) -> list[Asked]:
        return [Asked(ask, self[_name(ask)]) for ask in self.asks if ask.rare]

    @property
    def rare_is_used(self) -> bool:
        return self.is_bound and any(each.field.name in self.changed_data for each in self.rare)


def _name(ask: Ask) -> str:
    """Apart from the form's own fields, whatever a game calls it."""
    return f"ask_{ask.name}"


def _field(ask: Ask) -> forms.Field:
    common: dict[str, Any] = {"label": ask.label, "help_text": ask.help, "required": False}
    match ask:
        case One():
            only = ask.choices[0].value if ask.required and len(ask.choices) == 1 else None
            return forms.Field(initial=ask.default or only, **common)
        case Several():
            return _Picks(**common)
        case Number():
            box = forms.NumberInput(
                {"min": ask.least, "max": ask.most, "placeholder": "" if ask.required else _("Optional")}
            )
            return forms.IntegerField(initial=ask.default, widget=box, **common)
        case Text():
            return forms.CharField(initial=ask.default, **common)
        case Flag():
            return forms.BooleanField(initial=ask.default, **common)
    raise TypeError(f"No field for a {type(ask).__name__}.")
