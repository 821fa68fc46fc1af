import zoneinfo
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form
from campaign.models import User
from campaign.selectors.people import accounts, stored_username, usernames_like
from campaign.views.acting import posted, user_of
from rules.text import fold_name


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        return stored_username(self.cleaned_data["username"])


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed sign-ins count under this, so respelling a name neither earns more guesses nor shows that it exists."""
    return fold_name((credentials or request.POST).get("username", ""))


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

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__in=usernames_like(username)).exclude(pk=self.instance.pk).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return username


class ClaimForm(SignUpForm):
    """Signing up as the vacant account of an imported place, whose own name is therefore free."""

    def __init__(self, data: QueryDict | None, vacant: User) -> None:
        super().__init__(data)
        self.instance = vacant
        self.initial = {"username": vacant.username, "display_name": vacant.display_name}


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


def _password_field(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class _AccountForm(Form):
    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.user = user


class NewPasswordForm(_AccountForm):
    new_password = _password_field(
        _("New password"), "new-password", help_text=_("At least 8 characters, and not only digits.")
    )
    new_password_again = _password_field(_("The new password again"), "new-password")

    def clean_new_password(self) -> str:
        validate_password(self.cleaned_data["new_password"], self.user)
        return str(self.cleaned_data["new_password"])

    def clean_new_password_again(self) -> None:
        if self.cleaned_data["new_password_again"] != self.data.get("new_password"):
            raise forms.ValidationError(_("The two passwords differ."))


class ConfirmForm(_AccountForm):
    """Asks for the password again. A wrong one counts as a failed sign-in, so it cannot be guessed here either."""

    password = _password_field(_("Your current password"), "current-password")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), user_of(request))
        self.request = request

    def clean_password(self) -> None:
        if not authenticate(self.request, username=self.user.username, password=self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class ChangePasswordForm(ConfirmForm, NewPasswordForm):
    keep_keys = forms.BooleanField(
        label=_("No one else knew the old password, so keep what I have set up"),
        required=False,
        help_text=_(
            "Otherwise your API tokens, feed addresses, invitations and webhooks stop, "
            "and you enter your mail address again."
        ),
    )
    field_order = ["password"]


class _AccountField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return f"{obj.name} ({obj.username})"


class AccountChoiceForm(Form):
    account = _AccountField(User.objects.none())

    def __init__(self, data: QueryDict | None, owner: User) -> None:
        super().__init__(data)
        self.limit("account", accounts(owner))


class HandOverForm(ConfirmForm):
    account = _AccountField(User.objects.none(), label=_("The new owner"))
    field_order = ["account"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.limit("account", accounts(self.user))
