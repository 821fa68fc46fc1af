from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import WITH_DRAFT, Form, ImageInput, SeenField, TextField
from campaign.images import LARGEST_FILE, CleanImage, clean_image
from campaign.models import Member
from campaign.selectors.people import everyone_in
from campaign.views.held_files import ExpiredFile
from forum.kinds import TALK
from forum.models import Attachment, Post, Thread
from forum.selectors.composing import Composition, compose
from forum.selectors.previews import Preview, preview_of
from forum.selectors.readers import Readers, reader_left, readers_in
from forum.selectors.rights import voices_of
from forum.selectors.threads import kinds_to_start
from forum.services.attachments import POST_PICTURES, Upload
from forum.services.edits import checked_edit
from rules import Refusal
from rules.wording import listed

MASTERS = "masters"
Files: TypeAlias = "MultiValueDict[str, UploadedFile[bytes]] | None"


class PictureField(forms.FileField):
    def __init__(self) -> None:
        super().__init__(label=_("Image"), required=False, widget=ImageInput)

    def clean(self, data: Any, initial: Any = None) -> CleanImage | None:
        if isinstance(data, ExpiredFile):
            raise forms.ValidationError(_("This image is no longer kept. Choose it again."))
        upload = super().clean(data, initial)
        if upload:
            # A refused move's form is made anew from the same request.
            upload.seek(0)
        try:
            return clean_image(upload.read(LARGEST_FILE + 1)) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class PictureSlots(Form):
    """The pictures of a post. Their fields are made on demand, since a page seldom draws its empty form afresh."""

    @cached_property
    def picture_slots(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        for slot in range(POST_PICTURES):
            self.fields[f"image{slot}"] = PictureField()
            self.fields[f"alt{slot}"] = forms.CharField(label=_("What it shows (optional)"), required=False)
        return [(self[f"image{slot}"], self[f"alt{slot}"]) for slot in range(POST_PICTURES)]

    def full_clean(self) -> None:
        if self.is_bound:
            self.picture_slots  # noqa: B018 - makes the fields
        super().full_clean()

    @property
    def pictures(self) -> list[Upload]:
        sent = ((self.cleaned_data[image.name], self.cleaned_data[alt.name]) for image, alt in self.picture_slots)
        return [Upload(image, alt) for image, alt in sent if image]


class ComposerForm(PictureSlots):
    """What writing a post and editing one share: the text, its preview, and pictures."""

    def __init__(self, data: QueryDict | None, files: Files, viewer: Member, thread: Thread, name: str) -> None:
        super().__init__(data, files, auto_id=f"{name}_%s")
        self.viewer, self.thread = viewer, thread

    @cached_property
    def preview(self) -> Preview | None:
        self.is_valid()
        if not self.is_bound or not (text := self.cleaned_data.get("text", "")):
            return None
        try:
            return preview_of(self.viewer, self.thread, self.compose(text), self.readers)
        except Refusal as refusal:
            return Preview(problem=refusal)

    def compose(self, text: str) -> Composition:
        return compose(self.thread.campaign_id, self.thread.pk, text)

    @property
    def readers(self) -> Readers | None:
        """Whom the whole post is for, where it is secret."""
        return None


class NewPostForm(ComposerForm):
    """A post is given its voice once, when it is written."""

    voice = forms.CharField(label=_("Speak as"), required=False, widget=forms.Select)
    npc = forms.CharField(label=_("Or as an NPC named"), required=False)

    def __init__(self, data: QueryDict | None, files: Files, viewer: Member, thread: Thread, name: str) -> None:
        super().__init__(data, files, viewer, thread, name)
        self.voices = voices_of(viewer)
        self.fields["voice"].widget.choices = [("", viewer.name), *((name, name) for name in self.voices)]
        if thread.traits.in_character and self.voices and not viewer.is_master:
            self.initial["voice"] = self.voices[0]

    @property
    def options(self) -> dict[str, Any]:
        return {"voice": self.cleaned_data["npc"] or self.cleaned_data["voice"], "pictures": self.pictures}


class CommentForm(NewPostForm):
    text = TextField(label=_("Comment"), rows=4, required=True, help_text=_("【】 here declares nothing."))
    to = forms.MultipleChoiceField(label=_("Who can read it"), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: QueryDict | None, viewer: Member, thread: Thread, files: Files = None) -> None:
        super().__init__(data, files, viewer, thread, "comment")
        people = {} if viewer.is_spectator else everyone_in(viewer)
        self.people = {str(pk): member for pk, member in people.items()}
        self.others = {key: each for key, each in self.people.items() if each.pk != viewer.pk and not each.left_at}
        others = [(key, member.name) for key, member in self.others.items()]
        self.limit("to", [(MASTERS, _("the Masters")), *others, (str(viewer.pk), _("Just myself"))])
        # The names of those who were to read it and have left.
        self.lost_readers: list[str] = []
        if data is not None and self["to"].data:
            self.data = data.copy()
            self.data.setlist("to", self._remaining(self["to"].data))

    def _remaining(self, chosen: Sequence[str]) -> list[str]:
        """Those of the chosen who are still here. If none is, the writer is ticked, since no tick means everyone."""
        myself = str(self.viewer.pk)
        remaining = [key for key in chosen if key == MASTERS or key in self.others]
        lost = [key for key in chosen if key not in (*remaining, myself)]
        self.lost_readers = [self.people[key].name if key in self.people else "?" for key in lost]
        return remaining or [myself]

    def clean(self) -> None:
        if self.lost_readers:
            self.add_error(None, reader_left(listed(self.lost_readers)).message)

    def reply_to(self, post: Post) -> None:
        """Quote a post's open text. A secret post is only pointed to, and the reply starts out as secret as it is."""
        lines = [] if post.is_secret else post.body.strip().splitlines()
        self.initial["text"] = "\n".join([f">>{post.number}", *(f"> {line}" for line in lines), ""])
        if post.audience and post.is_secret:
            named = [str(reader.pk) for reader in post.audience.readers.all()]
            self.initial["to"] = self._remaining([MASTERS] * post.audience.masters + named)

    @property
    def options(self) -> dict[str, Any]:
        to = self.cleaned_data["to"]
        readers = [self.people[key] for key in to if key != MASTERS]
        return super().options | {"for_masters": MASTERS in to, "readers": readers}

    @property
    def readers(self) -> Readers | None:
        to = self.cleaned_data.get("to", [])
        return Readers(MASTERS in to, frozenset(int(key) for key in to if key != MASTERS)) if to else None


class EditForm(ComposerForm):
    text = TextField(label=_("Text"), rows=10, required=True)
    seen = SeenField()
    detach = forms.ModelMultipleChoiceField(Attachment.objects.none(), required=False)

    def __init__(self, data: QueryDict | None, viewer: Member, post: Post, files: Files = None) -> None:
        super().__init__(data, files, viewer, post.thread, "edit")
        self.post = post
        self.attachments = Attachment.objects.filter(post=post, detached_by=None)
        self.limit("detach", self.attachments)
        self.initial = {"text": post.typed or post.body, "seen": post.revision}
        # A draft remembers the revision that it started from, so an old one cannot undo a newer edit unnoticed.
        self.fields["seen"].widget.attrs.update(WITH_DRAFT)

    @property
    def options(self) -> dict[str, Any]:
        detach = list(self.cleaned_data["detach"])
        return {"seen": self.cleaned_data["seen"], "pictures": self.pictures, "detach": detach}

    def compose(self, text: str) -> Composition:
        return checked_edit(self.post, text)

    @property
    def readers(self) -> Readers | None:
        audience = self.post.audience
        if audience is None or not self.post.is_secret:
            return None
        return readers_in(audience)


class ManagePostForm(Form):
    do = forms.ChoiceField(choices=[(name, name) for name in ("delete", "hide", "restore", "reveal")])
    reason = TextField(label=_("Reason (the writer and the Masters see it)"), rows=2)
    audience = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)


class RenameForm(Form):
    title = forms.CharField(label=_("Title"))


class StartThreadForm(NewPostForm):
    title = forms.CharField(label=_("Title"))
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
