from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TextField
from campaign.models import Member
from forum.forms import WITH_DRAFT, Files, NewPostForm
from forum.kinds import TALK
from forum.models import Thread
from forum.selectors.threads import kinds_to_start


class RenameForm(Form):
    title = forms.CharField(label=_("Title"))


class StartThreadForm(NewPostForm):
    title = forms.CharField(label=_("Title"), widget=forms.TextInput(WITH_DRAFT))
    kind = forms.CharField(label=_("Kind of thread"))
    text = TextField(
        label=_("First post"),
        rows=9,
        required=True,
        help_text=_("Markdown, ruby and [[2D6]] work here. On a reference page, this is the page."),
    )

    def __init__(self, data: QueryDict | None, viewer: Member, kind: str, files: Files = None) -> None:
        self.kinds = kinds_to_start(viewer)
        kind = kind if any(each.name == kind for each in self.kinds) else TALK.name
        super().__init__(data, files, viewer, Thread(campaign_id=viewer.campaign_id, kind=kind), "id")
        self.initial["kind"] = kind
