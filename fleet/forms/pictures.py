from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ImageInput
from campaign.images import LARGEST_FILE, CleanImage, clean_image
from fleet.services.pictures import LONGEST_SIDE


class PictureForm(Form):
    file = forms.FileField(label=gettext_lazy("Image file"), required=False, widget=ImageInput)
    remove = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["remove"]):
            self.add_error("file", _("Choose an image file first."))
        return self.cleaned_data

    def image(self) -> CleanImage | None:
        if self.cleaned_data["remove"]:
            return None
        return clean_image(self.cleaned_data["file"].read(LARGEST_FILE + 1), longest_side=LONGEST_SIDE)
