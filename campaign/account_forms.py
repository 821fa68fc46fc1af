import zoneinfo
from functools import cache

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.models import User


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "display_name"]
        labels = {"display_name": _("Name shown to others")}
        help_texts = {"username": _("For signing in. Letters and digits; no spaces.")}

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.fields["password1"].help_text = _("At least 8 characters, and not only digits.")
        self.fields["password2"].help_text = ""


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(zoneinfo.available_timezones()) if "/" in zone or zone == "UTC"]


class PreferencesForm(forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("As the browser prefers")), *settings.LANGUAGES]
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones)

    class Meta:
        model = User
        fields = ["display_name", "language", "time_zone"]
        labels = {"display_name": _("Name shown to others")}
