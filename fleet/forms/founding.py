import json
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, SeenField, TermChoiceField, TextField
from campaign.models import Member
from campaign.questions import Question
from fleet.forms.parts import OrderForm, PointsForm, require_allowed
from fleet.models import Fleet
from fleet.selectors.fleets import application_of, catalog
from rules.limits import NAME_CHARACTERS
from rules.typed import chosen
from rules.voyage.founding import FlagshipClass, allocation_cost
from rules.voyage.moves import Move
from rules.voyage.terms import BASE_VALUES, Stat

# Each is the order in which ten points are given out; more or fewer follow the same order.
_LEANINGS = (
    (_("For exploring"), "culture wit culture wit craft culture wit intel culture wit"),
    (_("For fighting"), "arms wit arms craft wit arms culture craft wit arms"),
    (_("Evenly"), "culture wit arms craft intel"),
)


def spreads(dsp: int) -> list[tuple[str, str]]:
    """Ready ways to share out the starting DSP, each with its fields' values as JSON."""
    made = []
    for label, order in _LEANINGS:
        stats = [Stat(name) for name in order.split()]
        rounds, rest = divmod(dsp, len(stats))
        points = {stat: stats.count(stat) * rounds + stats[:rest].count(stat) for stat in BASE_VALUES}
        made.append((str(label), json.dumps(points)))
    return made


class ApplicationForm(PointsForm, OrderForm):
    name = forms.CharField(label=_("Fleet name"), max_length=NAME_CHARACTERS)
    leader = forms.CharField(label=_("Leader (統率者)"), max_length=NAME_CHARACTERS)
    profile = TextField(label=_("About the leader (optional)"), rows=2)
    flagship = forms.CharField(label=_("The flagship's name"), max_length=NAME_CHARACTERS)
    flagship_class = TermChoiceField(FlagshipClass, label=_("Class"), initial=FlagshipClass.KOU)

    def __init__(self, data: QueryDict | None, viewer: Member, fleet: Fleet | None) -> None:
        super().__init__(data)
        self.add_point_fields()
        self.add_order_fields(catalog(viewer))
        if fleet and fleet.leader:
            application = application_of(fleet)
            counts = {spec.name: count for spec, count in application.order}
            self.initial = {
                "name": fleet.name,
                "leader": fleet.leader.name,
                "profile": fleet.leader.profile,
                "flagship": application.flagship.name,
                "flagship_class": fleet.flagship_class,
                **{str(stat): points for stat, points in application.points.items()},
                **{name: counts.get(entry.name) for name, entry in self.entries.items()},
            }

    @property
    def proposal(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields} | {
            "points": self.points,
            "order": self.order,
            "quoted": self.quoted,
        }


class VerdictForm(Form):
    """A Master's yes or no to something proposed."""

    text = TextField(label=_("A word to the player"), rows=2, help_text=_("Needed only if you send it back."))
    approve = forms.BooleanField(required=False)
    seen = SeenField()


class AllocationForm(PointsForm):
    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member) -> None:
        super().__init__(data)
        self.fleet, self.viewer = fleet, viewer
        self.add_point_fields()

    def question(self) -> Question:
        require_allowed(self.viewer, self.fleet, Move.ALLOCATE)
        cost, base = allocation_cost(self.points, self.fleet.dsp), self.fleet.base_values
        raised = chosen((stat, amount) for stat, amount in self.points.items() if amount)
        return Question(
            gettext("Allocate this DSP?"),
            gettext("Allocate"),
            [(stat.label, f"{base[stat]} → {base[stat] + amount}") for stat, amount in raised],
            (gettext("Total DSP spent"), cost),
            gettext("This cannot be undone."),
        )
