from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, TermChoiceField, TextField
from campaign.models import Member
from fleet.models import Fleet
from fleet.selectors.fleets import fleets
from logbook.forms.stage import StageFields
from logbook.models import Scene
from rules.limits import NAME_CHARACTERS
from rules.voyage.moves import Phase
from rules.voyage.scenes import Terms
from rules.voyage.terms import MainAction


class ChallengeForm(StageFields):
    opponent = forms.ModelChoiceField(Fleet.objects.none(), label=_("The other fleet"))
    main_action = TermChoiceField(MainAction, label=_("Main action (主要行動)"), initial=MainAction.COMBAT)
    title = forms.CharField(label=_("Title (optional)"), max_length=NAME_CHARACTERS, required=False)
    stakes = TextField(label=_("What is at stake"), rows=3, required=True)
    wager = CountField(
        label=_("Assets that each side wagers"), help_text=_("Both pay when the scene begins; a Master awards the sum.")
    )
    flagships_staked = forms.BooleanField(label=_("A flagship may be lost"), required=False)
    leaders_staked = forms.BooleanField(label=_("A leader may die"), required=False)

    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member) -> None:
        super().__init__(data)
        self.offer_stage(fleet, viewer.campaign.house_rules)
        del self.fields["chart"]
        self.limit("opponent", fleets(viewer))
        self.others = [
            each for each in fleets(viewer).exclude(phase=Phase.ENDED) if each.is_founded and each.pk != fleet.pk
        ]
        self.fields["opponent"].widget.choices = [
            (each.pk, f"{each.name}（{each.player.name}）") for each in self.others
        ]

    @property
    def terms(self) -> Terms:
        return Terms(**{name: value for name, value in self.cleaned_data.items() if name != "opponent"})


class SceneAnswerForm(Form):
    answer = forms.ChoiceField(choices=[(name, name) for name in ("accept", "drop", "award")])
    winner = forms.ModelChoiceField(Fleet.objects.none(), label=_("Who wins the wager"), required=False)
    text = TextField(label=_("A word to the players"), rows=2)

    def __init__(self, data: QueryDict | None, scene: Scene) -> None:
        super().__init__(data)
        self.limit("winner", Fleet.objects.filter(campaign=scene.campaign_id))
        self.fields["winner"].widget.choices = [("", _("A draw")), *((each.pk, each.name) for each in scene.fleets)]
