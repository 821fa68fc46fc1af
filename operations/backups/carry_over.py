"""Making sure that a restore gives no one back the access that they lost after the backup.

A closure is anything that shut someone out: a changed password, a revoked key, a removal, a hidden post. Each is
carried over from the site that is replaced. If that site cannot tell, every key is switched off instead.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.db.models import Model, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.deletion import delete_account
from administration import campaigns, members
from administration.house_rules import change_house_rules
from campaign.models import Audience, Campaign, Event, FeedKey, Invitation, Member, OneTimeLink, Picture, Token, User
from campaign.writing import Caller, Turn, locked
from forum import markup
from forum.editing import EDITED, audience_after_removal, keep_revision
from forum.models import Attachment, Draft, Post, Removal, Secret, Thread
from forum.moderation import DELETED, HIDDEN, remove_post
from forum.publishing import reindex_post
from forum.searching import searchable
from forum.threads import LOCKED
from notify.models import Delivery, Mail, PushDevice, Stop, Subscription, Webhook
from notify.webhooks import turn_off
from operations.backups.replaced_site import ROLE_CHANGES, ReplacedSite
from rules.i18n import listed

M = TypeVar("M", bound=Model)
_NEVER = datetime.min.replace(tzinfo=UTC)
_webhook_settings = attrgetter("stopped", "url", "with_secrets", "kinds")


@dataclass
class Section:
    """One part of a restore's report. Under each translated label it has either names or a count."""

    names: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[str] = field(default_factory=Counter)

    def name(self, label: str, name: str) -> None:
        self.names[label].append(name)

    def count(self, label: str, number: int = 1) -> None:
        self.counts[label] += number

    def lines(self, heading: str) -> list[str]:
        told = [(label, listed(names)) for label, names in self.names.items()]
        told += [(label, str(number)) for label, number in self.counts.items() if number]
        return [heading, *(f"  {label}{_(': ')}{value}" for label, value in told)] if told else []


@dataclass
class Report:
    """What a restore tells the operator."""

    # Why what was closed since the backup is not known in full. Blank if it is.
    warning: str = ""
    carried: Section = field(default_factory=Section)
    switched_off: Section = field(default_factory=Section)
    to_check: Section = field(default_factory=Section)
    # Where the site that was replaced is kept.
    kept: Path | None = None

    def lines(self) -> list[str]:
        nothing = [] if self.warning else [_("Nothing had been closed since the backup.")]
        return [
            *filter(None, [self.warning]),
            *(self.carried.lines(_("Carried over from the site that was replaced:")) or nothing),
            *self.switched_off.lines(_("Switched off:")),
            *self.to_check.lines(_("Please check:")),
        ]


def carry_closures(replaced: ReplacedSite, report: Report, *, is_later: bool) -> None:
    """Repeat on the restored database what the replaced site had closed.

    Passwords and keys are taken only if that site `is_later` than the backup.
    """
    carrying = _CarryOver(replaced, report)
    if not carrying.user_ids:
        return
    if is_later:
        carrying.carry_accounts()
    _PostCarryOver(replaced, carrying.member_ids, report).carry(is_later=is_later)
    for _ours, theirs in replaced.counterparts(Campaign, "created_at"):
        carrying.carry_campaign(theirs, is_later=is_later)
    carrying.carry_deletions()
    if is_later:
        carrying.carry_keys()


class _CarryOver:
    """Compares the restored database, "ours", with the replaced site, "theirs", and changes ours."""

    def __init__(self, replaced: ReplacedSite, report: Report) -> None:
        self.replaced, self.report, self.carried = replaced, report, report.carried
        self.their_users = {user.pk: user for user in replaced.all(User)}
        # The ids of the accounts that are the same on both sides.
        self.user_ids = {ours.pk for ours, _theirs in replaced.counterparts(User, "date_joined")}
        pairs = replaced.counterparts(Member, "joined_at") if self.user_ids else []
        self.member_ids = {ours.pk for ours, _theirs in pairs}
        # Deleting an account also blanks its date, so match it by its memberships, or by its having none.
        places = {member.user_id for member in replaced.all(Member)}
        same = {ours.user_id for ours, theirs in pairs if ours.user_id == theirs.user_id}
        same |= set(User.objects.filter(memberships=None).values_list("pk", flat=True)) - places
        self.deleted_ids = {pk for pk, user in self.their_users.items() if user.deleted_at and pk in same}

    def carry_accounts(self) -> None:
        """Take the replaced site's usernames, passwords and owner. Call it only if that site is the later one."""
        for ours in User.objects.filter(pk__in=self.deleted_ids, deleted_at=None):
            # Deleting freed the username, which someone may have taken since.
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
        """Return our row for one of their accounts. One that was made after the backup is copied in."""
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
        """Carry over a campaign's owner, demotions, departures, and closed invitations, spectating and solo play."""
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
            self.carried.name(_("New owners"), _member_label(heir))

    def _carry_roles(self, turn: Turn, places: list[Member]) -> None:
        for theirs in places:
            if theirs.pk not in self.member_ids:
                if theirs.left_at is None and (user := self.their_users.get(theirs.user_id)):
                    self.report.to_check.name(_("Joined after the backup, so invite them again"), user.username)
                continue
            ours = Member.objects.get(pk=theirs.pk)
            if theirs.left_at and (not ours.left_at or theirs.was_removed > ours.was_removed):
                if ours.user_id not in self.deleted_ids:
                    self.carried.name(_("Members who left or were removed"), _member_label(ours))
                members.depart(turn, ours, removed=theirs.was_removed)
            elif ours.is_master and not theirs.is_master:
                self.carried.name(_("No longer Masters"), _member_label(ours))
                members.demote(turn, ours)
            elif (theirs.is_master and not ours.is_master) or (ours.left_at and not theirs.left_at):
                self.report.to_check.name(
                    _("Came back or became Masters after the backup, so do that again"), _member_label(ours)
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
        """Take their sessions, keys, webhooks, mail settings and drafts. Call it only if their site is later."""
        users = self.user_ids
        campaigns = {None, *(ours.pk for ours, _theirs in self.replaced.counterparts(Campaign, "created_at"))}
        before = {webhook.pk: webhook for webhook in Webhook.objects.all()}
        subscriptions = {each.user_id: each for each in Subscription.objects.select_related("user")}
        for label, ended in [
            (_("Sessions ended"), self._mirror(Session, lambda _session: True)),
            (_("API tokens revoked"), self._mirror(Token, lambda t: t.user_id in users and t.campaign_id in campaigns)),
            (_("Feed keys revoked or renewed"), self._mirror_feed_keys()),
            (_("Webhooks deleted"), self._mirror_webhooks(campaigns)),
            (_("Devices that no longer get notices"), self._mirror(PushDevice, lambda each: each.user_id in users)),
            (_("One-time links closed"), self._mirror(OneTimeLink, lambda _link: True)),
        ]:
            self.carried.count(label, ended)
        for now in Webhook.objects.filter(pk__in=before):
            if _webhook_settings(now) != _webhook_settings(before[now.pk]):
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

    def _mirror_webhooks(self, campaigns: set[int | None]) -> int:
        for webhook in self.replaced.all(Webhook):
            # The Master who connected a group's channel may have joined after the backup was made.
            if webhook.set_by_id not in self.member_ids:
                webhook.set_by_id = None
        return self._mirror(
            Webhook, lambda w: w.campaign_id in campaigns if w.is_group_channel else w.member_id in self.member_ids
        )

    def _mirror_feed_keys(self) -> int:
        renewed = set(FeedKey.objects.values_list("key_hash", flat=True))
        self._mirror(FeedKey, lambda key: key.member_id in self.member_ids)
        return len(renewed - set(FeedKey.objects.values_list("key_hash", flat=True)))

    def _mirror(self, model: type[M], has_owner: Callable[[M], bool]) -> int:
        """Replace our rows with those of theirs that have an owner here. Return how many of ours were deleted."""
        if model not in self.replaced.rows:
            return 0
        theirs = [row for row in self.replaced.all(model) if has_owner(row)]
        _total, deleted = model._base_manager.exclude(pk__in=[row.pk for row in theirs]).delete()
        for row in theirs:
            row.save()
        return deleted.get(model._meta.label, 0)


class _PostCarryOver:
    """Carries over deleted and hidden posts, edits that took something out of view, and locked threads.

    `member_ids` are those of the members who are the same in the database and on the replaced site.
    """

    def __init__(self, replaced: ReplacedSite, member_ids: set[int], report: Report) -> None:
        self.replaced, self.member_ids, self.carried = replaced, member_ids, report.carried
        self.their_events = {event.pk: event for event in replaced.all(Event)}
        self.their_audiences = {audience.pk: audience for audience in replaced.all(Audience)}
        self.their_parts: dict[int, list[Secret]] = defaultdict(list)
        for part in replaced.all(Secret):
            self.their_parts[part.post_id].append(part)
        self.detached = {attachment.pk for attachment in replaced.all(Attachment)}

    def carry(self, *, is_later: bool) -> None:
        for ours, theirs in self.replaced.counterparts(Post, "created_at"):
            with locked(ours.campaign_id) as turn:
                if theirs.removal:
                    self._carry_removal(turn, ours, theirs)
                elif is_later and not ours.removal and not self.replaced.is_damaged:
                    self._carry_edit(turn, ours, theirs)
        for thread, _theirs in self.replaced.counterparts(Thread, "created_at"):
            if thread.locked_by_id is None:
                with locked(thread.campaign_id) as turn:
                    thread.locked_by = turn.record(LOCKED, thread_id=thread.pk, title=thread.title)
                    thread.save(update_fields=["locked_by"])
                self.carried.count(_("Threads locked"))

    def _carry_removal(self, turn: Turn, post: Post, theirs: Post) -> None:
        if post.removal in (theirs.removal, Removal.HIDDEN):
            return
        last = self.their_events.get(theirs.removed_by_id or 0)
        earlier = self.their_events.get(last.cause_id or 0) if last else None
        if earlier and earlier.kind == DELETED.name and not post.removal:
            # Its writer deleted it before it was hidden, so no Master can bring it back.
            turn.member = post.author
            remove_post(turn, post, Removal.DELETED, DELETED)
        turn.member = Member.objects.get(pk=last.actor_id) if last and last.actor_id in self.member_ids else None
        if theirs.removal == Removal.DELETED:
            remove_post(turn, post, Removal.DELETED, DELETED)
        else:
            remove_post(turn, post, Removal.HIDDEN, HIDDEN, reason=last.data.get("reason", "") if last else "")
        self.carried.count(_("Posts deleted or hidden"))

    def _carry_edit(self, turn: Turn, post: Post, theirs: Post) -> None:
        """Repeat an edit if it changed a secret part or took an image off. Other edits hid nothing."""
        ours, parts = list(Secret.objects.filter(post=post)), self.their_parts[post.pk]
        dropped = [each for each in Attachment.objects.filter(post=post, detached_by=None) if each.pk in self.detached]
        if not dropped and [(each.text, each.audience_id) for each in ours] == [(p.text, p.audience_id) for p in parts]:
            return
        turn.member, shows = post.author, bool(dropped) or post.body != theirs.body
        keep_revision(post, post.event)
        post.body, post.html, post.typed = theirs.body, theirs.html, theirs.typed
        post.has_extras, post.revision = True, post.revision + 1
        post.edited_at = timezone.now() if shows else post.edited_at
        post.save()
        known = {post.audience_id, *(each.audience_id for each in ours)}
        Secret.objects.filter(post=post).delete()
        for part in parts:
            part.pk, part.folded = None, searchable(markup.render(part.text).html)
            part.audience_id = part.audience_id if part.audience_id in known else self._audience(part.audience_id).pk
            part.save()
        keepers = audience_after_removal(turn, post)
        about: dict[str, Any] = {"thread_id": post.thread_id, "post_id": post.pk, "number": post.number}
        event = turn.record(EDITED, audience=post.audience if shows else keepers, **about)
        keep_revision(post, event)
        Attachment.objects.filter(pk__in=[each.pk for each in dropped]).update(detached_by=event)
        Picture.objects.filter(pk__in=[each.picture_id for each in dropped]).update(audience=keepers)
        reindex_post(post)
        self.carried.count(_("Posts whose secrets or images were edited"))

    def _audience(self, their_id: int) -> Audience:
        """Copy one of their audiences, leaving out those who joined after the backup."""
        theirs = self.their_audiences[their_id]
        audience = Audience.objects.create(
            campaign_id=theirs.campaign_id, masters=theirs.masters, among_masters=theirs.among_masters
        )
        audience.readers.set(self._named(Audience.readers.through, their_id))
        audience.parties.set(self._named(Audience.parties.through, their_id))
        return audience

    def _named(self, pairs: type[Any], audience_id: int) -> set[int]:
        named = {pair.member_id for pair in self.replaced.all(pairs) if pair.audience_id == audience_id}
        return named & self.member_ids


def close_password_links() -> None:
    """End every password reset link. A link's signature covers the last sign-in, so changing that is enough."""
    User.objects.update(last_login=timezone.now() + timedelta(seconds=1))
    # Drop unsent account mail. It may hold such a link, and its address may no longer be the person's.
    Mail.objects.filter(subscription=None, done_at=None).update(done_at=timezone.now(), body="")


def switch_off_keys(report: Report) -> None:
    """End every session, key, link and subscription, for when it is not known which had been revoked."""
    count, now = report.switched_off.count, timezone.now()
    count(_("Sessions"), Session.objects.all().delete()[0])
    count(_("API tokens"), Token.objects.filter(Q(expires_at=None) | Q(expires_at__gt=now)).update(expires_at=now))
    count(_("Feed keys"), FeedKey.objects.all().delete()[0])
    count(_("Webhooks"), turn_off(Webhook.objects.all(), Stop.RESTORED))
    count(_("Devices that get notices"), PushDevice.objects.all().delete()[1].get(PushDevice._meta.label, 0))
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


def _member_label(member: Member) -> str:
    return f"{member.user.username} ({member.campaign.name})"
