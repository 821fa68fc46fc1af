"""A Master's moves on the voyage's own page."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, TermChoiceField, TextField
from campaign.models import Event
from campaign.writing import Caller
from fleet.forms.parts import confirmation
from logbook.forms.base import MoveForm
from logbook.models import Damage
from logbook.selectors.play import DAMAGE_QUESTIONS
from logbook.services import damage, game_over, rulings
from rules.voyage.flow import GameOver
from rules.voyage.moves import Move
from rules.voyage.scenes import is_staked


class ConditionsForm(MoveForm):
    move = Move.SET_CONDITIONS
    engaged = forms.BooleanField(
        label=_("An engagement is under way"),
        required=False,
        help_text=_("Allows scouting, attack and defence checks."),
    )
    retreat_contested = forms.BooleanField(
        label=_("The retreat is contested"), required=False, help_text=_("A retreat then waits for your ruling.")
    )

    def prepare(self) -> None:
        self.initial = {"engaged": self.voyage.in_combat, "retreat_contested": self.voyage.retreat_contested}

    def submit(self, caller: Caller) -> Event:
        return rulings.set_conditions(caller, self.voyage, **self.cleaned_data)


class ConcludeForm(MoveForm):
    move = Move.CONCLUDE
    text = TextField(label=_("Closing words"), rows=3)

    def submit(self, caller: Caller) -> Event:
        return rulings.conclude(caller, self.voyage, self.cleaned_data["text"])


class DamageRulingForm(MoveForm):
    move = Move.RULE_ON_DAMAGE
    damage = forms.ModelChoiceField(Damage.objects.none(), widget=forms.HiddenInput)
    deaths = CountField(label=_("People of the fleet who die"))
    game_over = TermChoiceField(GameOver, label=_("What follows"), blank=_("The fleet sails on"))
    confirmed = confirmation(_("I mean to end this fleet's game"), required=False)
    text = TextField(label=_("What happens"), rows=3)

    def prepare(self) -> None:
        self.limit("damage", self.voyage.damages.all())
        self.in_doubt = self.voyage.damages.filter(state__in=DAMAGE_QUESTIONS).first()
        self.initial = {"damage": self.in_doubt}

    def clean_confirmed(self) -> None:
        if self.cleaned_data.get("game_over") and not self.cleaned_data["confirmed"]:
            raise forms.ValidationError(_("A game over needs your confirmation."))

    def submit(self, caller: Caller) -> Event:
        ruling = {name: self.cleaned_data[name] for name in ("damage", "text", "deaths", "game_over")}
        return damage.rule_on_damage(caller, self.voyage, **ruling)


class GameOverForm(MoveForm):
    move = Move.END_GAME
    how = TermChoiceField(GameOver, label=_("What follows"))
    text = TextField(label=_("What happens"), rows=3, required=True)
    confirmed = confirmation(_("I mean to end this fleet's game"))

    @property
    def endings(self) -> list[tuple[GameOver, str, bool]]:
        """Mildest first: what each leads to, and whether it can happen here."""
        consequences = {
            GameOver.LEADER_DIED: _("The player names a successor, at a heavy cost, or disbands the fleet."),
            GameOver.FLAGSHIP_DISABLED: _("The fleet leaves play for good, and its guests go free."),
            GameOver.FLAGSHIP_SUNK: _("The fleet leaves play for good, and its leader and guests die."),
        }
        scene = self.voyage.scene
        return [(how, str(text), not scene or is_staked(scene.terms, how)) for how, text in consequences.items()]

    def submit(self, caller: Caller) -> Event:
        return game_over.rule_game_over(caller, self.voyage, self.cleaned_data["how"], self.cleaned_data["text"])
