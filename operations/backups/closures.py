"""A restore reopens nothing: whatever shut someone out after the backup is carried over from the replaced site.

Where that site cannot say what was shut, every key that could have been revoked is switched off instead.
"""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db.models import Model, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.deletion import delete_account
from administration import campaigns, members
from administration.house_rules import change_house_rules
from campaign.models import Campaign, Event, FeedKey, Invitation, Member, OneTimeLink, Token, User
from campaign.writing import Caller, Turn, locked
from forum.models import Draft
from notify.models import Delivery, Mail, Stop, Subscription, Webhook
from notify.webhooks import turn_off
from operations.backups.replaced_site import ROLE_CHANGES, ClosedPosts, ReplacedSite, Report

M = TypeVar("M", bound=Model)
_NEVER = datetime.min.replace(tzinfo=UTC)


def carry_closures(replaced: ReplacedSite, report: Report, *, is_later: bool) -> None:
    """From a site that is not known to be later than the backup, take only what closes, and no password or key."""
    closures = _Closures(replaced, report)
    if not closures.user_ids:
        return
    if is_later:
        closures.carry_accounts()
    ClosedPosts(replaced, closures.member_ids, report).carry(is_later=is_later)
    for _ours, theirs in replaced.counterparts(Campaign, "created_at"):
        closures.carry_campaign(theirs, is_later=is_later)
    closures.carry_deletions()
    if is_later:
        closures.carry_keys()


class _Closures:
    """Compares the restored database, "ours", with the replaced site, "theirs", and changes ours."""

    def __init__(self, replaced: ReplacedSite, report: Report) -> None:
        self.replaced, self.report, self.carried = replaced, report, report.carried
        self.their_users = {user.pk: user for user in replaced.all(User)}
        # The ids of the accounts that are the same on both sides.
        self.user_ids = {ours.pk for ours, _theirs in replaced.counterparts(User, "date_joined")}
        pairs = replaced.counterparts(Member, "joined_at") if self.user_ids else []
        self.member_ids = {ours.pk for ours, _theirs in pairs}
        # Deleting an account also blanks its date, so it is known by its places, or by having none on either side.
        places = {member.user_id for member in replaced.all(Member)}
        same = {ours.user_id for ours, theirs in pairs if ours.user_id == theirs.user_id}
        same |= set(User.objects.filter(memberships=None).values_list("pk", flat=True)) - places
        self.deleted_ids = {pk for pk, user in self.their_users.items() if user.deleted_at and pk in same}

    def carry_accounts(self) -> None:
        """Names, passwords and the site's owner. Only from a site that is later than the backup."""
        for ours in User.objects.filter(pk__in=self.deleted_ids, deleted_at=None):
            # It frees the name, which someone may have taken since.
            User.objects.filter(pk=ours.pk).update(username=self.their_users[ours.pk].username)
            self.carried.name(_("Accounts deleted"), ours.username)
        for member, place in self.replaced.counterparts(Member, "joined_at"):
            if member.user.is_vacant and place.user_id != member.user_id:
                vacant, member.user = member.user, self._account(place.user_id)
                member.save(update_fields=["user"])
                vacant.delete()
                self.carried.name(_("Places claimed"), member.user.username)
        for ours in User.objects.filter(pk__in=self.user_ids, deleted_at=None).order_by("pk"):
            theirs = self.their_users[ours.pk]
            self._save_account(theirs)
            if ours.is_vacant and theirs.is_active:
                self.carried.name(_("Places claimed"), theirs.username)
            elif ours.password != theirs.password:
                self.carried.name(_("Passwords changed"), theirs.username)
            if theirs.is_superuser and not ours.is_superuser:
                self.carried.name(_("The site's new owner"), theirs.username)
        for theirs in self.their_users.values():
            if theirs.is_superuser and theirs.pk not in self.user_ids:
                self.carried.name(_("The site's new owner"), self._account(theirs.pk).username)

    def _account(self, their_id: int) -> User:
        """Our row for one of their accounts. One that was made after the backup is copied in."""
        if their_id not in self.user_ids:
            self.user_ids.add(their_id)
            self._save_account(self.their_users[their_id])
        return User.objects.get(pk=their_id)

    def _save_account(self, theirs: User) -> None:
        if User.objects.filter(username=theirs.username).exclude(pk=theirs.pk).exists():
            theirs.username = f"{theirs.username}-{theirs.pk}"
            self.report.to_check.name(_("Accounts renamed, because their name was taken"), theirs.username)
        theirs.save()

    def carry_campaign(self, theirs: Campaign, *, is_later: bool) -> None:
        """Owner, roles, members, invitations, spectators and solo play."""
        with locked(theirs.pk) as turn:
            places = [member for member in self.replaced.all(Member) if member.campaign_id == theirs.pk]
            owner = next((member for member in places if member.is_owner), None)
            log = Event.objects.filter(campaign=turn.campaign, kind__in=ROLE_CHANGES)
            our_changes, their_changes = _latest_by_member(log), _latest_by_member(self.replaced.all(Event))
            # The backup may know of a return or a promotion that the replaced site never saw, or the other way round.
            outdated = {pk for pk, at in our_changes.items() if at > their_changes.get(pk, _NEVER)}
            newer = {pk for pk in self.member_ids if their_changes.get(pk, _NEVER) > our_changes.get(pk, _NEVER)}
            if owner and (is_later or owner.pk in newer):
                self._carry_owner(turn, owner)
            if Event in self.replaced.rows:
                places = [member for member in places if member.pk not in outdated]
            self._carry_roles(turn, places)
            if Invitation in self.replaced.rows:
                still_open = [each.token for each in self.replaced.all(Invitation) if not each.closed]
                closed = turn.campaign.invitations.filter(closed=False).exclude(token__in=still_open)
                self.carried.count(_("Invitations closed"), closed.update(closed=True))
            if not theirs.open_to_spectators and campaigns.shut_out_spectators(turn):
                self.carried.name(_("Campaigns closed to spectators"), turn.campaign.name)
        # Solo play shows a Master what is kept from their own fleet.
        master = turn.campaign.members.filter(is_master=True).order_by("-is_owner", "pk").first()
        if master and turn.campaign.house_rules.solo_play and not theirs.house_rules.solo_play:
            change_house_rules(Caller(master), solo_play=False, reason=_("Carried over by a restore."))
            self.carried.name(_("Solo play ended"), turn.campaign.name)

    def _carry_owner(self, turn: Turn, theirs: Member) -> None:
        if theirs.pk not in self.member_ids:
            self._account(theirs.user_id)
            Member.objects.create(
                pk=theirs.pk, campaign=turn.campaign, user_id=theirs.user_id, joined_at=theirs.joined_at
            )
            self.member_ids.add(theirs.pk)
        heir = Member.objects.get(pk=theirs.pk)
        if not heir.is_owner:
            Member.objects.filter(pk=heir.pk).update(left_at=None, was_removed=False)
            members.make_owner(turn, heir)
            self.carried.name(_("New owners"), _place(heir))

    def _carry_roles(self, turn: Turn, places: list[Member]) -> None:
        for theirs in places:
            if theirs.pk not in self.member_ids:
                if theirs.left_at is None and (user := self.their_users.get(theirs.user_id)):
                    self.report.to_check.name(_("Joined after the backup, so invite them again"), user.username)
                continue
            ours = Member.objects.get(pk=theirs.pk)
            if theirs.left_at and (not ours.left_at or theirs.was_removed > ours.was_removed):
                if ours.user_id not in self.deleted_ids:
                    self.carried.name(_("Members who left or were removed"), _place(ours))
                members.depart(turn, ours, removed=theirs.was_removed)
            elif ours.is_master and not theirs.is_master:
                self.carried.name(_("No longer Masters"), _place(ours))
                members.demote(turn, ours)
            elif (theirs.is_master and not ours.is_master) or (ours.left_at and not theirs.left_at):
                self.report.to_check.name(
                    _("Came back or became Masters after the backup, so do that again"), _place(ours)
                )

    def carry_deletions(self) -> None:
        for user in User.objects.filter(pk__in=self.deleted_ids, deleted_at=None):
            if user.username != self.their_users[user.pk].username:
                self.carried.name(_("Accounts deleted"), user.username)
            # Neither role could be held when the account was deleted.
            User.objects.filter(pk=user.pk).update(is_superuser=False)
            Member.objects.filter(user=user).update(is_owner=False)
            delete_account(user)

    def carry_keys(self) -> None:
        """Sessions, keys, webhooks, mail settings and drafts become the replaced site's. Only from a later site."""
        users, members = self.user_ids, self.member_ids
        campaigns = {None, *(ours.pk for ours, _theirs in self.replaced.counterparts(Campaign, "created_at"))}
        before = {webhook.pk: webhook for webhook in Webhook.objects.all()}
        subscriptions = {each.user_id: each for each in Subscription.objects.select_related("user")}
        for label, ended in [
            (_("Sessions ended"), self._mirror(Session, lambda _session: True)),
            (_("API tokens revoked"), self._mirror(Token, lambda t: t.user_id in users and t.campaign_id in campaigns)),
            (_("Feed keys revoked or renewed"), self._mirror_feed_keys()),
            (_("Webhooks deleted"), self._mirror(Webhook, lambda webhook: webhook.member_id in members)),
            (_("One-time links closed"), self._mirror(OneTimeLink, lambda _link: True)),
        ]:
            self.carried.count(label, ended)
        for now in Webhook.objects.filter(pk__in=before):
            was = before[now.pk]
            if (now.stopped, now.url, now.with_secrets, now.kinds) != (
                was.stopped,
                was.url,
                was.with_secrets,
                was.kinds,
            ):
                self.carried.count(_("Webhooks turned off or changed"))
        self._mirror(Draft, lambda draft: draft.user_id in users)
        for theirs in self.replaced.all(Subscription):
            if theirs.user_id in users:
                ours = subscriptions.get(theirs.user_id)
                theirs.pk = ours.pk if ours else None
                theirs.save()
                if ours and (ours.address, ours.delivery) != (theirs.address, theirs.delivery):
                    self.carried.name(_("Mail settings changed"), ours.user.username)
        for user in User.objects.filter(is_active=True).exclude(pk__in=users):
            self.report.to_check.name(_("Unknown to the replaced site, so as they are in the backup"), user.username)

    def _mirror_feed_keys(self) -> int:
        renewed = set(FeedKey.objects.values_list("key_hash", flat=True))
        self._mirror(FeedKey, lambda key: key.member_id in self.member_ids)
        return len(renewed - set(FeedKey.objects.values_list("key_hash", flat=True)))

    def _mirror(self, model: type[M], has_owner: Callable[[M], bool]) -> int:
        """Make our table hold their rows, as far as those have an owner here. Returns how many of ours went."""
        if model not in self.replaced.rows:
            return 0
        theirs = [row for row in self.replaced.all(model) if has_owner(row)]
        _total, deleted = model._base_manager.exclude(pk__in=[row.pk for row in theirs]).delete()
        for row in theirs:
            row.save()
        return deleted.get(model._meta.label, 0)


def close_password_links() -> None:
    """A reset link is signed over the last sign-in, so moving that ends every link, used or not."""
    User.objects.update(last_login=timezone.now() + timedelta(seconds=1))
    # These were written for one address, which may be no longer the person's, and may hold such a link.
    Mail.objects.filter(subscription=None, done_at=None).update(done_at=timezone.now(), body="")


def switch_off_keys(report: Report) -> None:
    """For when nothing says which of them had been revoked."""
    count, now = report.switched_off.count, timezone.now()
    count(_("Sessions"), Session.objects.all().delete()[0])
    count(_("API tokens"), Token.objects.filter(Q(expires_at=None) | Q(expires_at__gt=now)).update(expires_at=now))
    count(_("Feed keys"), FeedKey.objects.all().delete()[0])
    count(_("Webhooks"), turn_off(Webhook.objects.all(), Stop.RESTORED))
    count(_("Invitations"), Invitation.objects.filter(closed=False, expires_at__gt=now).update(closed=True))
    count(_("One-time links"), OneTimeLink.objects.all().delete()[0])
    Subscription.objects.update(unconfirmed_address="", confirmation_key="", confirmation_sent_at=None)
    count(_("Notices by mail"), Subscription.objects.exclude(delivery=Delivery.SITE).update(delivery=Delivery.SITE))
    for campaign_id in Campaign.objects.filter(open_to_spectators=True).values_list("pk", flat=True):
        with locked(campaign_id) as turn:
            campaigns.shut_out_spectators(turn)
            report.switched_off.name(_("Campaigns closed to spectators"), turn.campaign.name)


def _latest_by_member(changes: Iterable[Event]) -> dict[int | None, datetime]:
    return {
        event.data.get("member_id"): event.created_at
        for event in sorted(changes, key=lambda event: event.created_at)
        if event.kind in ROLE_CHANGES
    }


def _place(member: Member) -> str:
    return f"{member.user.username} ({member.campaign.name})"
