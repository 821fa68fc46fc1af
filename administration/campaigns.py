"""Starting a campaign, naming it, pausing it, and opening it to spectators."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, gettext_noop
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.kinds import EventData, EventKind, NoticeReason, Undo
from campaign.members import may_create_campaigns
from campaign.models import Campaign, Event, Member, Scope, User
from campaign.writing import Turn, locked, nothing_changed, once, require_master, require_owner
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.typed import checked_name, checked_text
from rules.voyage.house import HouseRules
from web.api.access import Access
from web.api.fields import Input, Name, Output, Prose
from web.api.operations import act, listing, read, subject
from web.asks import Line, Text, Tick
from web.forms import Form, TextField
from web.moves import MoveForm, move
from web.pages import AFTER_WRITE, key_of, page, posted, submit, user_of, viewer_in
from web.sharing import shared_address

# Each adds what a new campaign starts with, in the transaction that makes it. Other apps add theirs.
ON_CAMPAIGN_CREATED: list[Callable[[Turn], None]] = []
# These follow, if the campaign begins with the starter world.
WITH_STARTER_WORLD: list[Callable[[Turn], object]] = []


_DESCRIPTION_HINT = gettext_lazy("Shown on the campaign's page and on invitations.")

CREATED = EventKind("campaign.created", gettext_noop("The campaign “%(name)s” began."), undo=Undo.NOT_NEEDED)
EDITED = EventKind("campaign.edited", gettext_noop("The campaign's name or description changed."), undo=Undo.NOT_NEEDED)
SPECTATORS_ADMITTED = EventKind(
    "campaign.opened", gettext_noop("The campaign was opened to spectators."), undo=Undo.NOT_NEEDED
)
SPECTATORS_SHUT_OUT = EventKind(
    "campaign.made_private", gettext_noop("The campaign was made private."), undo=Undo.NOT_NEEDED
)


def with_note(sentence: str) -> Callable[[EventData], str]:
    """Return an event's sentence that is followed by the `note` in its data."""
    return lambda data: f"{_(sentence) % data} {data['note']}".rstrip()


PAUSED = EventKind(
    "campaign.paused",
    with_note(gettext_noop("The campaign was paused.")),
    undo=Undo.NOT_NEEDED,
    tells=NoticeReason.ANNOUNCEMENT,
    is_story=True,
)
RESUMED = EventKind(
    "campaign.resumed",
    gettext_noop("The campaign was resumed."),
    undo=Undo.NOT_NEEDED,
    tells=NoticeReason.ANNOUNCEMENT,
    is_story=True,
)


@transaction.atomic
def start_campaign(
    user: User,
    key: str,
    *,
    name: str,
    description: str = "",
    language: str = "ja",
    approve_fleets: bool = True,
    starter_world: bool = False,
    solo_play: bool = False,
    by_bot: bool = False,
) -> Event:
    def create() -> Event:
        if not may_create_campaigns(user):
            raise Refusal("may_not_create", _("Only the site's owner and Masters can start a campaign."))
        campaign = Campaign.objects.create(
            name=checked_name(name),
            description=checked_text(description),
            language=language,
            settings=asdict(HouseRules(approve_fleets=approve_fleets, solo_play=solo_play)),
        )
        with locked(campaign.pk) as turn:
            turn.member = Member.objects.create(campaign=campaign, user=user, is_master=True, is_owner=True)
            turn.by_bot = by_bot
            event = turn.record(CREATED, name=campaign.name)
            for set_up in (*ON_CAMPAIGN_CREATED, *(WITH_STARTER_WORLD if starter_world else ())):
                set_up(turn)
        return event

    # There is no campaign to lock yet, so lock the account to make a double click wait.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    request = ["create_campaign", name, description, language]
    # A default adds nothing, so that a receipt which was stored without the setting still matches.
    options = {"approved at once": not approve_fleets, "starter world": starter_world, "solo": solo_play}
    return once(user, key, [*request, *(name for name, is_set in options.items() if is_set)], create)


@move("campaigns/{campaign_id}", method="PATCH", body="CampaignChange", example={"description": "海図の端の物語。"})
def change_campaign(
    turn: Turn,
    *,
    name: Annotated[str | None, Line(gettext_lazy("Campaign name"))] = None,
    description: Annotated[str | None, Text(gettext_lazy("Introduction"), rows=4, hint=_DESCRIPTION_HINT)] = None,
) -> Event:
    """Change a campaign's name or description"""
    require_master(turn)
    turn.campaign.name = turn.campaign.name if name is None else checked_name(name)
    turn.campaign.description = turn.campaign.description if description is None else checked_text(description)
    turn.campaign.save(update_fields=["name", "description"])
    return turn.record(EDITED, name=turn.campaign.name)


@move("campaigns/{campaign_id}/spectators", method="PUT", body="Spectators", example={"admitted": False})
def admit_spectators(turn: Turn, *, admitted: Annotated[bool, Tick()]) -> Event:
    """Open a campaign's pages to spectators, or make them private"""
    require_owner(turn)
    if turn.campaign.open_to_spectators == admitted:
        raise nothing_changed()
    turn.campaign.open_to_spectators = admitted
    turn.campaign.save(update_fields=["open_to_spectators"])
    return turn.record(SPECTATORS_ADMITTED if admitted else SPECTATORS_SHUT_OUT)


def shut_out_spectators(turn: Turn) -> bool:
    """Make the campaign private without checking who asks, and return whether it had been open."""
    was_open, turn.campaign.open_to_spectators = turn.campaign.open_to_spectators, False
    if was_open:
        turn.campaign.save(update_fields=["open_to_spectators"])
        turn.record(SPECTATORS_SHUT_OUT)
    return was_open


@move("campaigns/{campaign_id}/pause", body="Pause", example={"note": "年明けまで休みます。"})
def pause_campaign(
    turn: Turn,
    *,
    note: Annotated[
        str, Text(gettext_lazy("Why, and until when (optional; everyone sees it)"), rows=2, page_name="pause_note")
    ] = "",
) -> Event:
    """Pause a campaign

    It stops the clocks of reminders, and forbids no move.
    """
    require_master(turn)
    if turn.campaign.paused_at:
        raise Refusal("already_paused", _("The campaign is already paused."))
    turn.campaign.paused_at, turn.campaign.pause_note = timezone.now(), checked_text(note)
    turn.campaign.save(update_fields=["paused_at", "pause_note"])
    return turn.record(PAUSED, note=note)


@move("campaigns/{campaign_id}/resume")
def resume_campaign(turn: Turn) -> Event:
    """Resume a paused campaign"""
    require_master(turn)
    paused_at = turn.campaign.paused_at
    if paused_at is None:
        raise Refusal("not_paused", _("The campaign is not paused."))
    turn.campaign.paused_at, turn.campaign.pause_note = None, ""
    turn.campaign.save(update_fields=["paused_at", "pause_note"])
    return turn.record(RESUMED, paused_at=paused_at.isoformat())


subject("campaign_id", Campaign, lambda viewer: Campaign.objects.filter(pk=viewer.campaign_id))


class CampaignSerializer(Output):
    id = serializers.IntegerField()
    name = serializers.CharField()
    description = serializers.CharField()
    language = serializers.CharField()
    open_to_spectators = serializers.BooleanField()
    event_count = serializers.IntegerField(help_text="The number of its latest event.")
    paused_at = serializers.DateTimeField(allow_null=True)
    pause_note = serializers.CharField()
    created_at = serializers.DateTimeField()


class NewCampaignSerializer(Input):
    name = Name()
    description = Prose()
    language = serializers.ChoiceField(
        [code for code, _name in settings.LANGUAGES], default="ja", help_text="Of the starter catalogue and world."
    )
    starter_world = serializers.BooleanField(default=False, help_text="Install the starter world.")


@listing("campaigns", CampaignSerializer)
def list_campaigns(access: Access) -> QuerySet[Campaign]:
    """The campaigns that this token reaches"""
    return Campaign.objects.filter(pk__in=[member.campaign_id for member in access.everywhere])


@act("campaigns", NewCampaignSerializer, example={"name": "南洋航海記", "language": "ja"})
def create_campaign(access: Access, **fields: Any) -> Event:
    """Start a campaign

    For the site's owner and for Masters, with a token for mastering that is not limited to one campaign.
    """
    if access.token.scope is not Scope.MASTER or access.token.campaign_id:
        raise Refusal("scope_too_narrow", _("This needs a token for mastering in all your campaigns."))
    return start_campaign(access.user, access.key, by_bot=True, **fields)


@read("campaigns/{campaign_id}", CampaignSerializer)
def get_campaign(viewer: Member, campaign: Campaign) -> Campaign:
    """A campaign"""
    return campaign


class NewCampaignForm(Form):
    name = forms.CharField(label=gettext_lazy("Campaign name"), max_length=NAME_CHARACTERS)
    description = TextField(label=gettext_lazy("Introduction"), help_text=_DESCRIPTION_HINT)
    language = forms.ChoiceField(label=gettext_lazy("Language of the starter catalogue"), choices=settings.LANGUAGES)
    starter_world = forms.BooleanField(
        label=gettext_lazy("Begin with the starter world"),
        help_text=gettext_lazy("Places, foes and expeditions that play themselves while the Master is away."),
        required=False,
        initial=True,
    )
    # The button that was pressed.
    sail_at_once = forms.BooleanField(required=False)


def play_alone(request: HttpRequest) -> HttpResponse:
    """Start a campaign for one, in the starter world, and go on to founding a fleet."""
    form = Form(posted(request))
    if form.is_valid():
        options: dict[str, Any] = {"approve_fleets": False, "starter_world": True, "solo_play": True}
        with form.catching_refusal():
            name, language = _("A voyage alone"), get_language() or settings.LANGUAGE_CODE
            event = start_campaign(user_of(request), key_of(request), name=name, language=language, **options)
            return redirect("found_fleet", event.campaign_id)
    return page(request, "campaign/new.html", {"form": NewCampaignForm(initial={"language": get_language()})}, form)


def new_campaign(request: HttpRequest) -> HttpResponse:
    if "alone" in request.POST:
        return play_alone(request)
    form = NewCampaignForm(posted(request), initial={"language": get_language()})
    if form.is_valid():
        fields = dict(form.cleaned_data)
        approve_fleets = not fields.pop("sail_at_once")
        with form.catching_refusal():
            event = start_campaign(user_of(request), key_of(request), approve_fleets=approve_fleets, **fields)
            for tidy_up in AFTER_WRITE:
                tidy_up(request)
            return redirect("members", event.campaign_id)
    return page(request, "campaign/new.html", {}, form)


def edit_campaign_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    campaign = viewer.campaign
    initial = {"name": campaign.name, "description": campaign.description}
    form = MoveForm(posted(request), viewer, makes=change_campaign, initial=initial)
    form.fields["name"].required = True
    if submit(request, form):
        messages.success(request, _("Saved."))
        return redirect(campaign)
    return page(request, "campaign/edit.html", {}, form)


def spectators(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = MoveForm(posted(request), viewer, makes=admit_spectators)
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect("spectators", campaign_id)
    site = shared_address(request)
    context = {"site": site, "link": site.url + viewer.campaign.get_absolute_url()}
    return page(request, "campaign/spectators.html", context, form)
