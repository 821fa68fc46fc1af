from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TextField
from campaign.models import Member
from campaign.questions import Question
from fleet.forms.parts import PointsForm, confirmation, require_allowed
from fleet.models import Account, Fleet, Item
from fleet.models.succession import Succession
from fleet.selectors.succession import estate_of, plan_of
from rules.limits import NAME_CHARACTERS
from rules.voyage.moves import Move
from rules.voyage.succession import Plan
from rules.voyage.terms import BASE_VALUES


class SuccessionForm(PointsForm):
    """It requires nothing itself, so that the rules list every problem at once."""

    leader = forms.CharField(
        label=_("The new leader"), required=False, widget=forms.TextInput({"maxlength": NAME_CHARACTERS})
    )
    profile = TextField(label=_("About the leader (optional)"), rows=2)
    repair = forms.ModelMultipleChoiceField(Item.objects.none(), label=_("Units repaired"), required=False)
    give_up = forms.ModelMultipleChoiceField(Item.objects.none(), label=_("Given up"), required=False)

    def __init__(self, data: QueryDict | None, fleet: Fleet, proposal: Succession | None) -> None:
        super().__init__(data)
        self.add_point_fields()
        for name in ("repair", "give_up"):
            self.limit(name, Item.objects.filter(campaign=fleet.campaign_id))
        self._proposed = plan_of(proposal) if proposal else Plan()
        if proposal:
            points = {stat: amount or None for stat, amount in proposal.points.items()}
            self.initial = {"leader": proposal.name, "profile": proposal.profile, **points}

    @property
    def plan(self) -> Plan:
        """As far as it can be read, for the preview."""
        if not self.is_bound:
            return self._proposed
        self.is_valid()
        return Plan(
            points={stat: self.cleaned_data.get(stat, 0) for stat in BASE_VALUES},
            repair=frozenset(item.pk for item in self.cleaned_data.get("repair", ())),
            give_up=frozenset(item.pk for item in self.cleaned_data.get("give_up", ())),
        )

    @property
    def successor(self) -> tuple[str, str]:
        return self["leader"].value() or "", self["profile"].value() or ""


class DisbandForm(Form):
    farewell = TextField(label=_("Last words for the log (optional)"), rows=2)
    confirmed = confirmation(_("I understand that the fleet leaves play for good."))

    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member) -> None:
        super().__init__(data)
        self.fleet, self.viewer = fleet, viewer

    def question(self) -> Question:
        fleet = self.fleet
        require_allowed(self.viewer, fleet, Move.DISBAND)
        return Question(
            gettext("Disband %(fleet)s?") % {"fleet": fleet.name},
            gettext("Disband the fleet"),
            [
                (Account.ASSETS.label, fleet.assets),
                (Account.PEOPLE.label, fleet.people),
                (gettext("Total DSP"), estate_of(fleet).total_dsp),
                (gettext("Items"), fleet.items.count()),
            ],
            warning=gettext("All of this leaves play with the fleet, for good."),
        )
