from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from campaign import events, kinds
from campaign.models import Campaign, Event, Member, User
from campaign.selectors.people import may_create_campaigns
from campaign.selectors.visibility import would_unveil_own_secrets
from campaign.services.staleness import nothing_changed, require_unchanged
from campaign.writing import Turn, locked, once, write
from rules import Refusal
from rules.typed import checked_name, checked_text
from rules.voyage.house import HouseRules, check_house_rules


def require_master(turn: Turn) -> None:
    if not turn.actor.is_master:
        raise Refusal("masters_only", _("Only a Master can do that."))


def require_whole_role(turn: Turn) -> None:
    """For a player's move that is another matter for a Master, whose role a token for playing leaves out of sight."""
    if not turn.actor.is_master and Member.objects.filter(pk=turn.actor.pk, is_master=True).exists():
        turn.require_in_person()
        raise Refusal("scope_too_narrow", _("You are a Master here, so this needs a token for mastering."))


def require_owner(turn: Turn) -> None:
    if not turn.actor.is_owner:
        raise Refusal("owner_only", _("Only the campaign's owner can do that."))


@transaction.atomic
def create_campaign(
    user: User,
    key: str,
    *,
    name: str,
    description: str = "",
    language: str = "ja",
    approve_fleets: bool = True,
    by_bot: bool = False,
) -> Event:
    def create() -> Event:
        if not may_create_campaigns(user):
            raise Refusal("may_not_create", _("Only the site's owner and Masters can start a campaign."))
        campaign = Campaign.objects.create(
            name=checked_name(name),
            description=checked_text(description),
            language=language,
            settings=asdict(HouseRules(approve_fleets=approve_fleets)),
        )
        with locked(campaign.pk) as turn:
            turn.member = Member.objects.create(campaign=campaign, user=user, is_master=True, is_owner=True)
            turn.by_bot = by_bot
            event = turn.record(events.CREATED, name=campaign.name)
            for furnish in kinds.FURNISHERS:
                furnish(turn)
        return event

    # There is no campaign to lock yet, so a double click meets at the account.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    request = ["create_campaign", name, description, language]
    # The default adds nothing, so that a receipt which was stored without the setting still matches.
    return once(user, key, request if approve_fleets else [*request, "approved at once"], create)


@write
def edit_campaign(turn: Turn, *, name: str | None = None, description: str | None = None) -> Event:
    """What is left out stays as it is."""
    require_master(turn)
    turn.campaign.name = turn.campaign.name if name is None else checked_name(name)
    turn.campaign.description = turn.campaign.description if description is None else checked_text(description)
    turn.campaign.save(update_fields=["name", "description"])
    return turn.record(events.EDITED, name=turn.campaign.name)


@write
def set_house_rules(turn: Turn, house_rules: HouseRules, *, reason: str = "", seen: int | None = None) -> Event:
    return _set_house_rules(turn, house_rules, reason, seen)


@write
def change_house_rules(turn: Turn, changes: Mapping[str, Any], *, reason: str = "") -> Event:
    """The settings that `changes` leaves out stay as they are under the lock."""
    return _set_house_rules(turn, replace(turn.campaign.house_rules, **changes), reason, None)


def _set_house_rules(turn: Turn, house_rules: HouseRules, reason: str, seen: int | None) -> Event:
    require_master(turn)
    require_unchanged(turn, seen, Q(kind=events.HOUSE_RULES_CHANGED.name))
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
    return turn.record(events.HOUSE_RULES_CHANGED, changes=changes, reason=checked_text(reason))


@write
def admit_spectators(turn: Turn, *, admitted: bool) -> Event:
    require_owner(turn)
    if turn.campaign.open_to_spectators == admitted:
        raise nothing_changed()
    turn.campaign.open_to_spectators = admitted
    turn.campaign.save(update_fields=["open_to_spectators"])
    return turn.record(events.SPECTATORS_ADMITTED if admitted else events.SPECTATORS_SHUT_OUT)
