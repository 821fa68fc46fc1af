from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, SeenField, TextField
from campaign.models import Member


class NotesForm(Form):
    notes = TextField(
        label=_("Private notes"),
        rows=8,
        help_text=_("Only this voyage's Master reads them. They go along when the voyage is handed over."),
    )
    seen = SeenField()


class SuccessorForm(Form):
    """Its buttons each send a Master's id, or for a voyage none."""

    master = forms.ModelChoiceField(Member.objects.none(), label=_("The Master who takes over"), required=False)

    def __init__(self, data: Any, among: Iterable[Member]) -> None:
        super().__init__(data)
        self.limit("master", among)


class HandOverAllForm(Form):
    former = forms.ModelChoiceField(Member.objects.none(), label=_("Master"))
    master = forms.ModelChoiceField(Member.objects.none(), label=_("The Master who takes over"))

    def __init__(self, data: Any, among: Iterable[Member]) -> None:
        super().__init__(data)
        self.limit("former", among)
        self.limit("master", among)
