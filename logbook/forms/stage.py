from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TermChoiceField, TextField
from campaign.models import Event, Member
from campaign.questions import Question
from campaign.writing import Caller
from fleet.forms.parts import offer_items, require_allowed
from fleet.models import Fleet, Item
from logbook.forms.base import MoveForm
from logbook.services import stage
from rules.limits import NAME_CHARACTERS
from rules.voyage.house import HouseRules
from rules.voyage.moves import Move
from rules.voyage.places import PLACES, TIMES
from rules.voyage.stage import choosable_rows
from rules.voyage.terms import Kind, MainAction


def _rows(table: Mapping[int, str], rows: Iterable[int]) -> list[tuple[Any, str]]:
    return [(row, f"{row}：{gettext(table[row])}") for row in rows]


class StageFields(Form):
    place = forms.TypedChoiceField(label=_("Place (場所)"), coerce=int, empty_value=None, required=False)
    time = forms.TypedChoiceField(label=_("Time (時刻)"), coerce=int, empty_value=None, required=False)
    chart = forms.ModelChoiceField(Item.objects.none(), label=_("Use a chart"), required=False)

    def offer_stage(self, fleet: Fleet, house: HouseRules) -> None:
        rows = choosable_rows(house)
        self.limit("place", [("", _("Roll 2D6")), *_rows(PLACES, rows)])
        self.limit("time", [("", _("Roll 2D6")), *_rows(TIMES, rows)])
        self.charts = fleet.items.filter(kind=Kind.CHART)
        offer_items(self, "chart", self.charts, fleet)

    def chart_question(self, yes: str) -> Question | None:
        chart = self.cleaned_data["chart"]
        if chart is None or chart.reusable or chart not in self.charts:
            return None
        warning = gettext("A spent chart stays spent, even if the voyage is cancelled.")
        return Question(gettext("Use this chart?"), yes, [(chart.label, gettext("Used up"))], warning=warning)


class OpenVoyageForm(StageFields):
    main_action = TermChoiceField(MainAction, label=_("Main action (主要行動)"), initial=MainAction.EXPLORE)
    title = forms.CharField(label=_("Title (optional)"), max_length=NAME_CHARACTERS, required=False)
    text = TextField(
        label=_("Opening words"),
        rows=3,
        help_text=_("For a trade, state the deal that you propose. Otherwise optional."),
    )

    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member) -> None:
        super().__init__(data)
        self.fleet, self.viewer = fleet, viewer
        self.offer_stage(fleet, fleet.campaign.house_rules)

    def question(self) -> Question | None:
        require_allowed(self.viewer, self.fleet, Move.OPEN_VOYAGE)
        return self.chart_question(gettext("Open the voyage"))


class ChooseStageForm(MoveForm, StageFields):
    move = Move.CHOOSE_STAGE

    def prepare(self) -> None:
        self.offer_stage(self.voyage.fleet, self.voyage.house_rules)

    def question(self) -> Question | None:
        self.require_allowed()
        return self.chart_question(self.move.label)

    def submit(self, caller: Caller) -> Event:
        return stage.choose_stage(caller, self.voyage, **self.cleaned_data)


class SetStageForm(MoveForm):
    move = Move.SET_STAGE
    place = forms.TypedChoiceField(label=_("Place (場所)"), coerce=int)
    place_name = forms.CharField(label=_("A name for the place"), max_length=NAME_CHARACTERS, required=False)
    time = forms.TypedChoiceField(label=_("Time (時刻)"), coerce=int)
    text = TextField(label=_("A word to the player"), rows=2)

    def prepare(self) -> None:
        self.limit("place", _rows(PLACES, PLACES))
        self.limit("time", _rows(TIMES, TIMES))
        self.initial = {"place": self.voyage.place, "time": self.voyage.time, "place_name": self.voyage.place_name}

    def submit(self, caller: Caller) -> Event:
        return stage.set_stage(caller, self.voyage, **self.cleaned_data)


class VoidStageForm(MoveForm):
    move = Move.VOID_STAGE
    reason = TextField(label=_("Reason"), rows=2, required=True)

    def submit(self, caller: Caller) -> Event:
        return stage.void_stage(caller, self.voyage, self.cleaned_data["reason"])


class CancelForm(MoveForm):
    move = Move.CANCEL

    def question(self) -> Question:
        self.require_allowed()
        warning = gettext("Cancelling is no reroll: your next voyage keeps this stage, and a spent chart stays spent.")
        return Question(gettext("Cancel this voyage?"), self.move.label, warning=warning)

    def submit(self, caller: Caller) -> Event:
        return stage.cancel_voyage(caller, self.voyage)
