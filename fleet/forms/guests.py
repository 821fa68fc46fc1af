from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, SeenField, TextField
from campaign.models import Member
from fleet.forms.parts import confirmation
from fleet.models import Fleet
from rules.limits import NAME_CHARACTERS


class ProfileForm(Form):
    name = forms.CharField(label=_("The guest's name"), max_length=NAME_CHARACTERS)
    profile = TextField(label=_("Public profile"), rows=3)


def _notes_field() -> TextField:
    return TextField(label=_("Private notes"), help_text=_("Only you see these: no player, and no other Master."))


class NewGuestForm(ProfileForm):
    notes = _notes_field()


class NotesForm(Form):
    notes = _notes_field()
    seen = SeenField()


class TellingForm(Form):
    text = TextField(label=_("How it happens (optional, public)"), rows=2)


class DeathForm(TellingForm):
    confirmed = confirmation(_("This guest dies, and can never be hosted again."))


class VoidDeathForm(Form):
    reason = TextField(label=_("Reason"), rows=2)


class HostForm(TellingForm):
    fleet = forms.ModelChoiceField(Fleet.objects.none(), label=_("Hosting fleet"))
    field_order = ["fleet", "text"]

    def offer(self, viewer: Member, hosts: Iterable[Fleet]) -> None:
        _offer(self, "fleet", Fleet.objects.filter(campaign=viewer.campaign_id), hosts)


class HandOverForm(Form):
    master = forms.ModelChoiceField(Member.objects.none(), label=_("The Master who takes over"))

    def offer(self, viewer: Member, masters: Iterable[Member]) -> None:
        _offer(self, "master", Member.objects.filter(campaign=viewer.campaign_id), masters)


def _offer(form: Form, name: str, accepted: Any, shown: Iterable[Fleet | Member]) -> None:
    """Accept more than is shown, so that the service says why a choice no longer stands."""
    form.limit(name, accepted)
    form.fields[name].widget.choices = [(row.pk, row.name) for row in shown]
