from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, SeenField, TermChoiceField, TextField
from campaign.models import Event
from campaign.selectors.house_rules import amendments
from campaign.services.campaigns import set_house_rules
from campaign.views.acting import attempt, page, posted, viewer_in
from campaign.writing import Caller
from rules.i18n import Term
from rules.voyage.fixed_rules import FIXED_RULES
from rules.voyage.house import SETTINGS, HouseRules, Setting, Topic


class HouseRulesForm(Form):
    reason = TextField(label=gettext_lazy("Why it changes (optional; everyone sees it)"), rows=2)
    seen = SeenField()

    def __init__(self, data: QueryDict | None, house: HouseRules) -> None:
        super().__init__(data, initial={name: getattr(house, name) for name in SETTINGS})
        self.fields |= {name: _field(setting) for name, setting in SETTINGS.items()}

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        house = HouseRules(**{name: data[name] for name in SETTINGS})
        return set_house_rules(caller, house, reason=data["reason"], seen=data["seen"])


def _field(setting: Setting) -> forms.Field:
    if isinstance(setting.default, Term):
        return TermChoiceField(type(setting.default), label=setting.label)
    if isinstance(setting.default, bool):
        choices = [(value, setting.show(value)) for value in (True, False)]
        return forms.TypedChoiceField(label=setting.label, choices=choices, coerce=lambda sent: sent == "True")
    return forms.IntegerField(label=setting.label, min_value=setting.about.least, max_value=setting.about.most)


def house_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    house = viewer.campaign.house_rules
    form = HouseRulesForm(posted(request), house)
    if attempt(request, viewer, form, form.submit):
        messages.success(request, _("The house rules changed."))
        return redirect("house_rules", campaign_id)

    def row(setting: Setting) -> dict[str, Any]:
        value, default = setting.show(getattr(house, setting.name)), setting.show(setting.default)
        return {"setting": setting, "value": value, "default": default, "field": form[setting.name]}

    context = {
        "topics": [(topic, [row(each) for each in SETTINGS.values() if each.about.topic is topic]) for topic in Topic],
        "amendments": amendments(viewer),
        "fixed": [(_(heading), [_(rule) for rule in rules]) for heading, rules in FIXED_RULES.items()],
    }
    return page(request, "house/rules.html", context, form)
