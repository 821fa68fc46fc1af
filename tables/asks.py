"""The questions that a game asks for a move or a sheet, as a form and in the API. The game judges the answers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FloatField,
    IntegerField,
    JSONField,
)

from rules.cards import Card
from rules.table import Ask, Choice, Flag, Number, One, Several, Text
from rules.table.asks import percent
from web.api.fields import Extended, Output
from web.forms import Form

_MOST_BUTTONS = 8


_TYPES: dict[type[Ask], str] = {One: "one", Several: "several", Number: "number", Text: "text", Flag: "flag"}


class _ManyChoices(forms.MultipleChoiceField):
    """Several choices, which the game checks and the form does not."""

    def clean(self, value: Any) -> list[str]:
        return [each for each in self.to_python(value) if each]


@dataclass(frozen=True)
class ShownChoice:
    choice: Choice
    checked: bool

    @property
    def percent(self) -> str:
        return "" if self.choice.chance is None else percent(self.choice.chance)


@dataclass(frozen=True)
class ShownAsk:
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
        """Whether it offers cards from the whole deck, which are drawn in rows with one note for each row."""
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
    def picks(self) -> list[ShownChoice]:
        assert isinstance(self.ask, One | Several)
        # Two decks can put the same card in one hand twice.
        left, picks = Counter(self.chosen), []
        for choice in self.ask.choices:
            picks.append(ShownChoice(choice, left[choice.value] > 0))
            left[choice.value] -= 1
        return picks


class AsksForm(Form):
    asks: Sequence[Ask] = ()

    def ask(self, asks: Sequence[Ask]) -> None:
        self.asks = [ask for ask in asks if not isinstance(ask, One | Several) or ask.choices]
        self.fields |= {_field_name(ask): _field(ask) for ask in self.asks}
        for before, ask in pairwise(self.asks):
            if isinstance(ask, Number) and ask.help == before.help:
                self.fields[_field_name(ask)].help_text = ""

    @property
    def answers(self) -> dict[str, Any]:
        return {ask.name: self.cleaned_data[_field_name(ask)] for ask in self.asks}

    @property
    def usual(self) -> list[ShownAsk]:
        return [ShownAsk(ask, self[_field_name(ask)]) for ask in self.asks if not ask.rare]

    @property
    def rare(self) -> list[ShownAsk]:
        return [ShownAsk(ask, self[_field_name(ask)]) for ask in self.asks if ask.rare]

    @property
    def rare_is_used(self) -> bool:
        return self.is_bound and any(each.field.name in self.changed_data for each in self.rare)


def _field_name(ask: Ask) -> str:
    """Return the ask's field name, prefixed so that it cannot clash with the form's own fields."""
    return f"ask_{ask.name}"


def _field(ask: Ask) -> forms.Field:
    common: dict[str, Any] = {"label": ask.label, "help_text": ask.help, "required": False}
    match ask:
        case One():
            only = ask.choices[0].value if ask.required and len(ask.choices) == 1 else None
            return forms.Field(initial=ask.default or only, **common)
        case Several():
            return _ManyChoices(**common)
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


class ChoiceSerializer(Output):
    value = CharField(help_text="What to answer.")
    label = CharField()  # type: ignore[assignment]
    note = CharField(help_text="What choosing it would come to.")
    chance = FloatField(allow_null=True, help_text="Of success, from 0 to 1.")


class AskSerializer(Output):
    """One question. Answer `one` with a choice's value, `several` with a list of them, and `flag` with a boolean."""

    name = CharField(help_text="Its key in `answers`.")
    type = ChoiceField(list(_TYPES.values()))
    label = CharField()  # type: ignore[assignment]
    help = CharField()
    required = BooleanField()  # type: ignore[assignment]
    default = JSONField(allow_null=True, help_text="What it is taken to be when it is left out.")
    choices = ChoiceSerializer(many=True)
    least = IntegerField(allow_null=True, help_text="The smallest number, or the fewest choices.")
    most = IntegerField(allow_null=True, help_text="The largest number, the most choices, or the most characters.")
    ordered = BooleanField(help_text="The order of the choices matters.")

    def to_representation(self, ask: Ask) -> dict[str, Any]:
        most = getattr(ask, "most", getattr(ask, "longest", None))
        shown = Extended(
            ask,
            type=_TYPES[type(ask)],
            required=ask.least > 0 if isinstance(ask, Several) else getattr(ask, "required", False),
            choices=getattr(ask, "choices", []),
            most=len(ask.choices) if isinstance(ask, Several) and most is None else most,
            ordered=getattr(ask, "ordered", False),
        )
        return super().to_representation(shown)


class AnswersField(DictField):
    def __init__(self) -> None:
        super().__init__(default=dict, help_text="By the `name` of each ask.")
