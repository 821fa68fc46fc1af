"""The questions of a move or a sheet, and their answers."""

from typing import Any

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FloatField,
    IntegerField,
    JSONField,
)

from campaign.api import Extended, Output
from rules.table import Ask, Flag, Number, One, Several, Text

_TYPES: dict[type[Ask], str] = {One: "one", Several: "several", Number: "number", Text: "text", Flag: "flag"}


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
