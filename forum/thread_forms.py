from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TextField
from campaign.models import Member
from forum.kinds import TALK
from forum.selectors.threads import kinds_to_start


class RenameForm(Form):
    title = forms.CharField(label=_("Title"))


class StartThreadForm(RenameForm):
    kind = forms.CharField(label=_("Kind of thread"))
    text = TextField(
        label=_("First post"),
        rows=9,
        required=True,
        help_text=_("Markdown, ruby and [[2D6]] work here. On a reference page, this is the page."),
    )

    def __init__(self, data: QueryDict | None, viewer: Member, kind: str) -> None:
        self.kinds = kinds_to_start(viewer)
        offered = any(each.name == kind for each in self.kinds)
        super().__init__(data, initial={"kind": kind if offered else TALK.name})
