"""The ruling screen's tools. They share its <form>, so that using one loses nothing that was typed."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TermChoiceField, TextField
from campaign.models import Event
from campaign.writing import Caller
from logbook.models import Action
from logbook.services import reshaping
from rules.voyage.reshaping import ORDINARY_KINDS


class ReshapeForm(Form):
    reshape = forms.ChoiceField(choices=[(name, name) for name in ("reclassify", "split", "merge")])
    kind = TermChoiceField(ORDINARY_KINDS, label=_("Read it as"))
    parts = TextField(label=_("One action on each line"), rows=3)
    actions = forms.ModelMultipleChoiceField(Action.objects.none(), required=False)

    def __init__(self, data: QueryDict | None, action: Action) -> None:
        super().__init__(data, initial={"kind": action.kind, "parts": action.text}, use_required_attribute=False)
        self.action = action
        self.limit("actions", action.voyage.actions.all())

    def submit(self, caller: Caller) -> Event:
        data, action = self.cleaned_data, self.action
        if data["reshape"] == "reclassify":
            return reshaping.reclassify_action(caller, action.voyage, action, data["kind"])
        if data["reshape"] == "split":
            return reshaping.split_action(caller, action.voyage, action, data["parts"].splitlines())
        return reshaping.merge_actions(caller, action.voyage, action, list(data["actions"]))
