from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TermChoiceField
from notify.services.webhooks import Setup
from notify.webhooks.models import EVERY_KIND, Format, Webhook

_TOPICS = {
    "voyages": (_("Voyages and rulings"), {"voyage.*", "scene.*", "ruling.*"}),
    "posts": (_("Posts and threads"), {"post.*", "thread.*"}),
    "fleets": (_("Fleets and guests"), {"fleet.*", "guest.*", "succession.*"}),
    "market": (_("Market and trades"), {"market.*", "trade.*"}),
    "tables": (_("Side tables"), {"table.*"}),
    "all": (_("Every event"), {EVERY_KIND}),
}
_VERBATIM = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


class WebhookForm(Form):
    format = TermChoiceField(Format, label=_("Send to"), initial=Format.DISCORD, widget=forms.RadioSelect)
    url = forms.CharField(
        label=_("Webhook URL"),
        help_text=_("In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL."),
        widget=forms.TextInput({"inputmode": "url", "placeholder": "https://", **_VERBATIM}),
    )
    turns = forms.BooleanField(label=_("Tell me when it is my move"), required=False, initial=True)
    discord_user_id = forms.CharField(
        label=_("Your Discord user ID"),
        required=False,
        help_text=_("Discord then mentions you on your move. Turn on its Developer Mode, and choose Copy User ID."),
        widget=forms.TextInput({"inputmode": "numeric", **_VERBATIM}),
    )
    topics = forms.MultipleChoiceField(
        label=_("Also send these events"),
        required=False,
        choices=[(name, label) for name, (label, _kinds) in _TOPICS.items()],
        widget=forms.CheckboxSelectMultiple,
    )
    name = forms.CharField(label=_("A name for this webhook"), required=False)
    kinds = forms.CharField(
        label=_("Further kinds of event"),
        required=False,
        help_text=_("Separated by spaces, such as voyage.offered member.*"),
        widget=forms.TextInput(_VERBATIM),
    )
    with_secrets = forms.BooleanField(
        label=_("Include the secrets that I can read"),
        required=False,
        help_text=_("Only for a channel or a program that no one else can read."),
    )

    def __init__(self, data: QueryDict | None, webhook: Webhook | None = None) -> None:
        super().__init__(data, initial=_initial(webhook) if webhook else None)
        self.stored_url = webhook.url if webhook else ""
        if webhook:
            url = self.fields["url"]
            url.required, url.help_text = False, _("Leave it empty to keep the URL. It is never shown whole.")
            url.widget.attrs["placeholder"] = webhook.shown_url

    @property
    def setup(self) -> Setup:
        data = dict(self.cleaned_data)
        ticked = [kind for topic in data.pop("topics") for kind in _TOPICS[topic][1]]
        return Setup(url=data.pop("url") or self.stored_url, kinds=ticked + data.pop("kinds").split(), **data)


def _initial(webhook: Webhook) -> dict[str, Any]:
    topics = {name: kinds for name, (_label, kinds) in _TOPICS.items() if kinds <= set(webhook.kinds)}
    further = sorted(set(webhook.kinds).difference(*topics.values()))
    same = {name: getattr(webhook, name) for name in ("format", "turns", "discord_user_id", "name", "with_secrets")}
    return same | {"topics": list(topics), "kinds": " ".join(further)}
