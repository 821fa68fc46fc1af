from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, TermChoiceField, TextField
from campaign.models import Member
from campaign.questions import Question
from fleet.forms.parts import require_allowed
from fleet.models import Fleet
from fleet.selectors.fleets import fleets
from logbook.forms.stage import StageFields
from logbook.models import Scene, SceneState
from rules.limits import NAME_CHARACTERS
from rules.voyage.moves import Move, Phase
from rules.voyage.prices import require_assets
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

    def __init__(self, data: QueryDict | None, scene: Scene, viewer: Member) -> None:
        super().__init__(data)
        self.scene, self.viewer = scene, viewer
        self.limit("winner", Fleet.objects.filter(campaign=scene.campaign_id))
        self.fields["winner"].widget.choices = [("", _("A draw")), *((each.pk, each.name) for each in scene.fleets)]

    def question(self) -> Question | None:
        fleet, terms = self.scene.opponent, self.scene.terms
        risks = {
            gettext("A flagship may be lost"): terms.flagships_staked,
            gettext("A leader may die"): terms.leaders_staked,
        }
        lines = [(risk, "") for risk, is_staked in risks.items() if is_staked]
        if (
            self.cleaned_data["answer"] != "accept"
            or self.scene.state is not SceneState.PROPOSED
            or not (terms.wager or lines)
        ):
            return None
        require_allowed(self.viewer, fleet, Move.CHALLENGE)
        require_assets(terms.wager, fleet.assets)
        total = (gettext("Assets that each side wagers"), terms.wager) if terms.wager else None
        return Question(
            gettext("Agree to these stakes?"),
            gettext("Agree and begin"),
            lines,
            total,
            gettext("This cannot be undone."),
        )
