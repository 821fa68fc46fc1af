"""Deleting an account. The person's details are erased, and what they played stays."""

import secrets

from django.apps import apps
from django.contrib import auth, messages
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.passwords import ConfirmForm, lift_lockout
from accounts.sign_out import clear_device, holds_unsent_drafts
from administration.campaigns import shut_out_spectators
from administration.members import depart
from campaign.members import owned_with_others
from campaign.models import Event, Invitation, Member, User
from campaign.writing import Turn, locked
from rules import Refusal
from rules.i18n import listed
from web.pages import page, user_of

# The keys under which an event's data may hold a person's name.
NAME_KEYS = ("member", "master", "player", "holder", "former")


def require_deletable(user: User) -> None:
    if user.is_superuser:
        raise Refusal("site_owner_stays", _("The site needs its owner. Hand the site over first."))
    if owned := [member.campaign.name for member in owned_with_others(user)]:
        raise Refusal("owner_stays", _("First pass on the ownership of: %(campaigns)s."), campaigns=listed(owned))


@transaction.atomic
def delete_account(user: User) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    # The one transaction that locks several campaigns, so it takes them in a fixed order.
    for member in Member.objects.filter(user=user).order_by("campaign"):
        with locked(member.campaign_id) as turn:
            require_deletable(user)
            member.refresh_from_db()
            _erase_member(turn, member)
    require_deletable(user)
    _delete_belongings(user)
    _end_sessions(user)
    lift_lockout(user)
    # Saving a blank account over the row also clears any field that is added later.
    blank = User(pk=user.pk, username=f"deleted-{secrets.token_hex(8)}", is_active=False, deleted_at=timezone.now())
    blank.set_unusable_password()
    blank.save()


def _erase_member(turn: Turn, member: Member) -> None:
    turn.member = member
    if member.is_owner:
        # No one would be left who could close it.
        shut_out_spectators(turn)
    if member.left_at is None:
        depart(turn, member)
    Invitation.objects.filter(returning=member).update(closed=True)
    with translation.override(turn.campaign.language):
        no_name = _("Deleted account")
    for event in list(Event.objects.filter(campaign=turn.campaign, data__has_any_keys=NAME_KEYS)):
        if names := [key for key in NAME_KEYS if _is_name_of(event, key, member)]:
            event.data |= dict.fromkeys(names, no_name)
            event.save(update_fields=["data"])
    _delete_belongings(member)


def _is_name_of(event: Event, key: str, member: Member) -> bool:
    """Whether the event's data holds this member's name under `key`.

    It goes by id, because people rename themselves and may share a name. A name without an id is the actor's.
    """
    named = event.data.get(f"{key}_id", event.data.get("member_id", event.actor_id))
    return isinstance(event.data.get(key), str) and named == member.pk


def _delete_belongings(row: User | Member) -> None:
    """Delete whatever would cascade from the row, in any app: drafts, marks, keys and addresses, but not history."""
    for relation in row._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            model = relation.field.model
            # The rows of a many-to-many field, such as a secret's readers, are history too.
            if model in apps.get_models():
                model._base_manager.filter(**{relation.field.name: row}).delete()


def _end_sessions(user: User) -> None:
    sessions = Session.objects.iterator()
    theirs = [session.pk for session in sessions if session.get_decoded().get("_auth_user_id") == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()


def delete_account_page(request: HttpRequest) -> HttpResponse:
    user, form, obstacle = user_of(request), ConfirmForm(request), None
    try:
        require_deletable(user)
        if form.is_valid():
            delete_account(user)
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            # An unsent draft may be someone else's. The next page's script then erases only this account's.
            return clear_device(redirect("login"), keep_storage=holds_unsent_drafts(request))
    except Refusal as refusal:
        obstacle = refusal
    return page(request, "accounts/delete.html", {"obstacle": obstacle, "owned": owned_with_others(user)}, form)
