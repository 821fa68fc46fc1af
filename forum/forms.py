"""What the forms that write a post share: its preview, its voice and its pictures."""

from functools import cached_property
from typing import Any, TypeAlias

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from campaign.images import LARGEST_FILE, CleanImage, clean_image
from forum.composing import Composition, PostPreview, Readers, compose, preview_of
from forum.masters_only import require_secrets_among_masters
from forum.models import Thread
from forum.publishing import POST_PICTURES, Upload
from forum.rights import voices_of
from rules import Refusal
from web.forms import Form, ImageInput
from web.held_files import ExpiredFile
from web.moves import MoveForm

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
    """The pictures of a post, each with its description."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for slot in range(POST_PICTURES):
            self.fields[f"image{slot}"] = PictureField()
            self.fields[f"alt{slot}"] = forms.CharField(label=_("What it shows (optional)"), required=False)

    @property
    def picture_slots(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"image{slot}"], self[f"alt{slot}"]) for slot in range(POST_PICTURES)]

    @property
    def pictures(self) -> list[Upload]:
        sent = ((self.cleaned_data[image.name], self.cleaned_data[alt.name]) for image, alt in self.picture_slots)
        return [Upload(image, alt) for image, alt in sent if image]


class ComposerForm(MoveForm, PictureSlots):
    """What writing a post and editing one share: the text, its preview, and pictures. `prepare` sets `thread`."""

    thread: Thread

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"text": self.cleaned_data["text"], "pictures": self.pictures}

    @cached_property
    def preview(self) -> PostPreview | None:
        self.is_valid()
        if not self.is_bound or not (text := self.cleaned_data.get("text", "")):
            return None
        try:
            words = self.compose(text)
            if self.is_for_masters:
                require_secrets_among_masters(words)
            return preview_of(self.viewer, self.thread, words, self.readers)
        except Refusal as refusal:
            return PostPreview(problem=refusal)

    def compose(self, text: str) -> Composition:
        return compose(self.thread.campaign_id, self.thread.pk, text)

    @property
    def is_for_masters(self) -> bool:
        """Whether the post is in a thread for Masters only."""
        return self.thread.for_masters

    @property
    def readers(self) -> Readers | None:
        """The readers of the whole post, if it is secret."""
        return None


class NewPostForm(ComposerForm):
    """The form of a new post, which also chooses the character who speaks. An edit cannot change that."""

    voice = forms.CharField(label=_("Speak as"), required=False, widget=forms.Select)
    npc = forms.CharField(label=_("Or as an NPC named"), required=False)

    def prepare(self) -> None:
        self.order_fields(["voice", "npc"])
        self.voices = voices_of(self.viewer)
        self.fields["voice"].widget.choices = [("", self.viewer.name), *((name, name) for name in self.voices)]
        if self.thread.traits.in_character and self.voices and not self.viewer.is_master:
            self.initial["voice"] = self.voices[0]

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"voice": self.cleaned_data["npc"] or self.cleaned_data["voice"]}
