"""A campaign's house rules: the page that sets them, their history, and their operations."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework import serializers

from campaign.kinds import EventKind, NoticeReason, Undo
from campaign.models import Campaign, Event, Member
from campaign.visibility import events, would_unveil_own_secrets
from campaign.writing import Turn, nothing_changed, require_master, require_unchanged
from rules import Refusal
from rules.i18n import Term
from rules.typed import checked_text
from rules.voyage.house import FIXED_RULES, SETTINGS, HouseRules, Setting, Topic, check_house_rules
from web.api.fields import Count, Input, Output, Prose, TermField
from web.api.operations import read
from web.forms import SeenField, TermChoiceField, TextField
from web.moves import MoveForm, move
from web.pages import page, posted, submit, viewer_in

HOUSE_RULES_CHANGED = EventKind(
    "campaign.house_rules_changed",
    gettext_noop("The house rules changed."),
    undo=Undo.NOT_NEEDED,
    tells=NoticeReason.ANNOUNCEMENT,
)


@dataclass(frozen=True)
class Amendment:
    """One change of the house rules. `changes` holds each setting's label, and its value before and after."""

    event: Event
    changes: list[tuple[str, str, str]]


def amendments(viewer: Member) -> list[Amendment]:
    """Return every change of the house rules, newest first."""
    changes = events(viewer).filter(kind=HOUSE_RULES_CHANGED.name).select_related("actor__user").reverse()
    return [Amendment(event, _changes_in_words(event)) for event in changes]


def _changes_in_words(event: Event) -> list[tuple[str, str, str]]:
    changes = event.data["changes"]
    return [
        (setting.label, setting.show(changes[name][0]), setting.show(changes[name][1]))
        for name, setting in SETTINGS.items()
        if name in changes
    ]


def _api_field(setting: Setting, *, required: bool) -> serializers.Field[Any, Any, Any, Any]:
    options: dict[str, Any] = {"required": required, "help_text": setting.about.label}
    if isinstance(setting.default, Term):
        return TermField(type(setting.default), **options)
    if isinstance(setting.default, bool):
        return serializers.BooleanField(**options)
    return Count(min_value=setting.about.least, max_value=setting.about.most, **options)


class HouseRulesChangeSerializer(Input):
    def get_fields(self) -> dict[str, Any]:
        return {name: _api_field(setting, required=False) for name, setting in SETTINGS.items()} | {
            "reason": Prose(help_text="Everyone sees it.")
        }


@move(
    "campaigns/{campaign_id}/house-rules", method="PATCH", body=HouseRulesChangeSerializer, example={"dormant_days": 45}
)
def change_house_rules(turn: Turn, /, *, reason: str = "", seen: int | None = None, **settings: Any) -> Event:
    """Change some of the house rules"""
    require_master(turn)
    require_unchanged(turn, seen, Q(kind=HOUSE_RULES_CHANGED.name))
    house_rules = replace(turn.campaign.house_rules, **settings)
    check_house_rules(house_rules)
    before, after = asdict(turn.campaign.house_rules), asdict(house_rules)
    changes = {name: [before[name], value] for name, value in after.items() if value != before[name]}
    if not changes:
        raise nothing_changed()
    if house_rules.solo_play and "solo_play" in changes and would_unveil_own_secrets(turn.actor):
        message = _("Solo play would show you what is kept from your own fleet, so another Master must turn it on.")
        raise Refusal("not_impartial", message)
    turn.campaign.settings = after
    turn.campaign.save(update_fields=["settings"])
    return turn.record(HOUSE_RULES_CHANGED, changes=changes, reason=checked_text(reason))


class HouseRulesSerializer(Output):
    def get_fields(self) -> dict[str, Any]:
        return {name: _api_field(setting, required=True) for name, setting in SETTINGS.items()}


@read("campaigns/{campaign_id}/house-rules", HouseRulesSerializer)
def get_house_rules(viewer: Member, campaign: Campaign) -> HouseRules:
    """A campaign's house rules"""
    return campaign.house_rules


def _form_field(setting: Setting) -> forms.Field:
    if isinstance(setting.default, Term):
        return TermChoiceField(type(setting.default), label=setting.label)
    if isinstance(setting.default, bool):
        choices = [(value, setting.show(value)) for value in (True, False)]
        return forms.TypedChoiceField(label=setting.label, choices=choices, coerce=lambda sent: sent == "True")
    return forms.IntegerField(label=setting.label, min_value=setting.about.least, max_value=setting.about.most)


class HouseRulesForm(MoveForm):
    makes = change_house_rules
    reason = TextField(label=gettext_lazy("Why it changes (optional; everyone sees it)"), rows=2)
    seen = SeenField()

    def prepare(self) -> None:
        self.initial = asdict(self.viewer.campaign.house_rules)
        self.fields |= {name: _form_field(setting) for name, setting in SETTINGS.items()}

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data


def house_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    house = viewer.campaign.house_rules
    form = HouseRulesForm(posted(request), viewer)
    if submit(request, form):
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
