import unicodedata
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TermChoiceField
from campaign.models import User
from notify.kinds import Reason
from notify.models import Delivery, Subscription
from notify.services import subscriptions


class DeliveryForm(Form):
    delivery = TermChoiceField(Delivery, widget=forms.RadioSelect)
    digest_hour = forms.TypedChoiceField(
        label=_("Hour of the digest"), coerce=int, choices=[(hour, f"{hour}:00") for hour in range(24)]
    )
    mailed = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: QueryDict | None, subscription: Subscription) -> None:
        mailed = [reason for reason in Reason if reason not in subscription.muted]
        initial = {"delivery": subscription.delivery, "digest_hour": subscription.digest_hour, "mailed": mailed}
        super().__init__(data, initial=initial)
        self.limit("mailed", [(reason.value, reason.label) for reason in Reason])
        self.fields["digest_hour"].help_text = subscription.user.time_zone

    def submit(self, user: User) -> str:
        data = self.cleaned_data
        muted = [reason for reason in Reason if reason not in data["mailed"]]
        subscriptions.choose_delivery(user, data["delivery"], muted=muted, digest_hour=data["digest_hour"])
        return str(_("Your choices were saved."))


class _AddressField(forms.EmailField):
    def to_python(self, value: Any) -> str | None:
        """A Japanese keyboard may type it in full width."""
        return super().to_python(unicodedata.normalize("NFKC", (value or "")[:1000]))


class AddressForm(Form):
    """An address can reset the password, so a browser that was left signed in is not enough to change it."""

    address = _AddressField(label=_("Mail address"), widget=forms.EmailInput({"autocomplete": "email"}))
    password = forms.CharField(
        label=_("Your password on this site"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))

    def submit(self, user: User) -> str:
        subscriptions.ask_to_confirm(user, self.cleaned_data["address"])
        return str(_("A mail is on its way. Open the link in it to confirm the address."))
