from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.forms import Form, SeenField, TextField
from campaign.models import Event, Member
from campaign.writing import Caller
from rules.limits import NAME_CHARACTERS
from tables.forms.asks import AsksForm
from tables.models import Character
from tables.selectors.characters import guests_to_tie, leaders_to_tie, sheet_to_edit
from tables.services.characters import edit_character, make_character, settle_sheet_change


class CharacterForm(AsksForm):
    name = forms.CharField(label=pgettext_lazy("of a person", "Name"), max_length=NAME_CHARACTERS)
    profile = TextField(label=_("About the character (optional)"), rows=3)
    tie = forms.ChoiceField(label=_("The same person in the fleet game"), required=False)
    retired = forms.BooleanField(label=_("Retired: offer this character at no more tables"), required=False)

    def __init__(self, data: QueryDict | None, viewer: Member, character: Character) -> None:
        """A `character` that is not stored yet gives only the game and the player."""
        tie = f"leader-{character.leader_id}" if character.leader_id else f"guest-{character.guest_id}"
        initial = {"name": character.name, "profile": character.profile, "retired": character.retired, "tie": tie}
        super().__init__(data, initial=initial)
        self.character, self.npc = character, character.player_id is None
        self.ask(character.game.sheet_asks(sheet_to_edit(character) if character.pk else None, npc=self.npc))
        self.ties: dict[str, dict[str, Any]] = {"": {}}
        choices = [("", str(_("No one")))]
        for leader in [] if self.npc else leaders_to_tie(viewer):
            self.ties[f"leader-{leader.pk}"] = {"leader_id": leader.pk}
            choices.append((f"leader-{leader.pk}", _("%(name)s (leader)") % {"name": leader.name}))
        for guest in guests_to_tie(viewer, npc=self.npc):
            self.ties[f"guest-{guest.pk}"] = {"guest": guest}
            choices.append((f"guest-{guest.pk}", _("%(name)s (guest)") % {"name": guest.name}))
        self.limit("tie", choices)

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        details = {"profile": data["profile"], **self.ties[data["tie"]]}
        if self.character.pk:
            details["retired"] = data["retired"]
            return edit_character(caller, self.character, data["name"], self.answers, **details)
        return make_character(caller, self.character.game_key, data["name"], self.answers, npc=self.npc, **details)


class SheetChangeForm(Form):
    verdict = forms.ChoiceField(choices=[("approve", "approve"), ("decline", "decline")])
    seen = SeenField()

    def submit(self, caller: Caller, character: Character) -> Event:
        data = self.cleaned_data
        return settle_sheet_change(caller, character, approved=data["verdict"] == "approve", seen=data["seen"])
