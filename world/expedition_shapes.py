"""The steps of an expedition, as the API takes and gives them."""

from typing import Any

from rest_framework.serializers import ListField, ListSerializer

from rules.limits import LARGEST_NUMBER
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.offers import MOST_TIERS
from rules.voyage.terms import Check
from rules.world.drafts import MOST_BRANCHES, MOST_DRAWN, MOST_REQUIREMENTS
from rules.world.effects import Effect, EffectKind
from rules.world.expeditions import (
    MOST_CHOICES,
    Branch,
    Choice,
    ChoiceTier,
    End,
    Need,
    Requirement,
    Step,
    StepBattle,
    Way,
)
from web.api.fields import Count, Input, Name, Prose, TermField
from world.effects import CostSerializer, Effects


class Several(ListSerializer[Any]):
    """An optional list that is read as a tuple."""

    def __init__(self, child: Input, most: int, **options: Any) -> None:
        super().__init__(child=child, max_length=most, **{"required": False, **options})

    def validate(self, values: list[Any]) -> tuple[Any, ...]:
        return tuple(values)


class StepRequirementSerializer(Input):
    """With no bound, it asks for at least 1."""

    need = TermField(Need)
    name = Name(help_text="Of an item or a mark, or a base value such as `culture`.")
    at_least = Count(min_value=-LARGEST_NUMBER, allow_null=True)
    at_most = Count(min_value=-LARGEST_NUMBER, allow_null=True)

    def validate(self, fields: dict[str, Any]) -> Requirement:
        at_least, at_most = fields.get("at_least"), fields.get("at_most")
        return Requirement(fields["need"], fields["name"], 1 if at_least is at_most is None else at_least, at_most)


def requirements(**options: Any) -> Several:
    return Several(StepRequirementSerializer(), MOST_REQUIREMENTS, **options)


class StepWaySerializer(Input):
    text = Prose()
    effects = Effects()
    go = Name(required=False, help_text="The name of the next step, which need not exist yet.")

    def validate(self, fields: dict[str, Any]) -> Way:
        return Way(**{"go": "", **fields})


class StepTierSerializer(Input):
    target = Count(required=True, min_value=1, max_value=HIGHEST_TARGET)
    hint = Prose()
    success = StepWaySerializer()
    failure = StepWaySerializer()

    def validate(self, fields: dict[str, Any]) -> ChoiceTier:
        return ChoiceTier(**fields)


class StepChoiceSerializer(Input):
    """It has either a `way`, or a `check` with `tiers`."""

    label = Name()  # type: ignore[assignment]
    requires = requirements()
    cost = CostSerializer(required=False)
    way = StepWaySerializer(required=False, allow_null=True)
    check = TermField(Check, required=False, allow_null=True)
    text = Prose(help_text="What is told as the check is offered.")
    tiers = Several(StepTierSerializer(), MOST_TIERS)

    def validate(self, fields: dict[str, Any]) -> Choice:
        return Choice(**fields)


class StepBattleSerializer(Input):
    foe = Name(source="foe.name", help_text="The name of an NPC fleet.")
    won = Name(required=False)
    fled = Name(required=False, help_text="Left out, it is the same step as `won`.")

    def validate(self, fields: dict[str, Any]) -> StepBattle:
        won = fields.get("won", "")
        return StepBattle(Effect(EffectKind.FOE, fields["foe"]["name"]), won, fields.get("fled") or won)


class StepEndSerializer(Input):
    dsp = Count()
    assets = Count()
    people = Count()

    def validate(self, fields: dict[str, Any]) -> End:
        return End(**fields)


class StepBranchSerializer(Input):
    requires = requirements(required=True)
    go = Name(required=False)

    def validate(self, fields: dict[str, Any]) -> Branch:
        return Branch(**{"go": "", **fields})


class WrittenStepSerializer(Input):
    """It has `choices`, a `battle` or an `end`. With none of those it leads on by `branches`, `draw` and `go`."""

    text = Prose()
    effects = Effects()
    choices = Several(StepChoiceSerializer(), MOST_CHOICES)
    battle = StepBattleSerializer(required=False, allow_null=True)
    end = StepEndSerializer(required=False, allow_null=True)
    branches = Several(StepBranchSerializer(), MOST_BRANCHES)
    draw = ListField(child=Name(), required=False, max_length=MOST_DRAWN)
    go = Name(required=False)

    def validate(self, fields: dict[str, Any]) -> Step:
        return Step(draw=tuple(fields.pop("draw", ())), **fields)
