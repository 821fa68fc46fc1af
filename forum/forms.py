from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TextField
from campaign.models import Member
from campaign.selectors.people import members


class CommentForm(Form):
    text = TextField(
        label=_("Comment"), rows=3, required=True, help_text=_("Out of character: 【】 here declares nothing.")
    )
    to = forms.ChoiceField(label=_("Who can read it"), required=False)

    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data, auto_id="comment_%s")
        self.others = {str(member.pk): member for member in members(viewer).exclude(pk=viewer.pk)}
        only = [(key, _("Only %(name)s") % {"name": member.name}) for key, member in self.others.items()]
        self.limit("to", [("", _("Everyone")), ("masters", _("Only the Masters")), *only])

    @property
    def audience(self) -> dict[str, Any]:
        to = self.cleaned_data["to"]
        return {"for_masters": to == "masters", "readers": [self.others[to]] if to in self.others else []}
