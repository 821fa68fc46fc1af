"""Who is in a campaign, who is away, and how a Master views it as a player."""

from copy import copy

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import SPECTATOR_ID, Campaign, Invitation, Member, User
from rules import Refusal
from rules.text import fold_name


def usernames_like(typed: str) -> list[str]:
    """Return the usernames that equal `typed` but for case, width or spacing. No database can compare them so."""
    folded = fold_name(typed)
    return [name for name in User.objects.values_list("username", flat=True) if fold_name(name) == folded]


def stored_username(typed: str) -> str:
    """Return the username that `typed` stands for, or `typed` itself unless exactly one matches."""
    alike = usernames_like(typed)
    return alike[0] if len(alike) == 1 else typed


def memberships(user: User) -> QuerySet[Member]:
    return user.memberships.filter(left_at=None).select_related("campaign").order_by("pk")


def members(viewer: Member) -> QuerySet[Member]:
    return members_ever(viewer).filter(left_at=None)


def members_ever(viewer: Member) -> QuerySet[Member]:
    """Return the present and former members of the viewer's campaign. A spectator gets none."""
    found = Member.objects.filter(campaign=viewer.campaign).select_related("user").order_by("-is_master", "pk")
    return found.none() if viewer.is_spectator else found


def everyone_in(viewer: Member) -> dict[int, Member]:
    """Return everyone who was ever a member, by id. Unlike `members_ever`, it gives a spectator the names too."""
    everyone = Member.objects.filter(campaign=viewer.campaign_id).select_related("user")
    return {member.pk: member for member in everyone.order_by("-is_master", "pk")}


def spectator_of(campaign: Campaign) -> Member:
    """Return an unsaved member who sees what everyone in the campaign may see, and nothing more."""
    return Member(pk=SPECTATOR_ID, campaign=campaign, user=User(pk=SPECTATOR_ID))


def outranks(member: Member, other: Member) -> bool:
    """Whether `member` may manage `other`. The owner manages everyone else, and a Master manages the players."""
    return member != other and (member.is_owner or (member.is_master and not other.is_master))


def owned_with_others(user: User) -> QuerySet[Member]:
    """Return the user's memberships of the campaigns that they own and that still have other members."""
    others = Member.objects.filter(left_at=None).exclude(user=user)
    return memberships(user).filter(is_owner=True, campaign__in=others.values("campaign"))


def accounts(user: User) -> QuerySet[User]:
    """Return all other active accounts if `user` owns the site, and otherwise none."""
    found = User.objects.filter(deleted_at=None, is_active=True).exclude(pk=user.pk).order_by("username")
    return found if user.is_superuser else found.none()


def vacant_places() -> QuerySet[Member]:
    """Return the imported members whom no one has claimed yet."""
    found = Member.objects.filter(user__is_active=False, user__deleted_at=None)
    return found.select_related("campaign", "user").order_by("campaign", "-is_owner", "-is_master", "pk")


def places_to_offer(user: User) -> QuerySet[Member]:
    """Return the vacant places that the user may offer: all if they own the site, else those of campaigns they own."""
    owned = Member.objects.filter(user=user, is_owner=True, left_at=None).values("campaign")
    return vacant_places() if user.is_superuser else vacant_places().filter(campaign__in=owned)


def may_create_campaigns(user: User) -> bool:
    return user.is_superuser or memberships(user).filter(is_master=True).exists()


def invitations(viewer: Member) -> QuerySet[Invitation]:
    """Return the invitations that the viewer could have made. Whoever sees a link can use it, so no others."""
    may_make = [False] * viewer.is_master + [True] * viewer.is_owner
    return Invitation.objects.filter(campaign=viewer.campaign, as_master__in=may_make)


def open_invitations(viewer: Member) -> QuerySet[Invitation]:
    found = invitations(viewer).filter(closed=False, expires_at__gt=timezone.now())
    return found.select_related("returning__user").order_by("pk")


def is_absent(member: Member) -> bool:
    """Whether the member is on leave, is marked dormant, or has left the campaign."""
    return member.is_on_leave or member.dormant_since is not None or member.left_at is not None


def present_members(campaign: Campaign) -> list[Member]:
    """Return everyone who can still open the campaign."""
    return list(campaign.members.filter(user__is_active=True, left_at=None).select_related("user").order_by("pk"))


def view_as(master: Member, player: Member) -> Member:
    """Return a copy of `player` that sees only what both they and `master` may see. The copy is never a Master."""
    if not master.is_master or master.campaign_id != player.campaign_id or master == player:
        raise Refusal("no_lens", _("Only a Master can view the campaign as another of its members."))
    seen = copy(player)
    seen.viewed_by, seen.is_master, seen.is_owner = master, False, False
    return seen


def private_to(viewer: Member, owner: str) -> Q:
    """Match the rows whose `owner` field is the viewer. A spectator, or a Master viewing as a player, gets none."""
    return Q(**{owner: viewer}) if viewer.in_person else Q(pk__in=[])


def require_in_person(viewer: Member) -> None:
    if viewer.viewed_by:
        message = _("Only %(player)s can do that. A Master who stands in makes game moves only.")
        raise Refusal("in_person_only", message, player=viewer.name)


def require_absent(player: Member) -> None:
    if not is_absent(player):
        message = _("You are only viewing as %(player)s. A Master moves for a player only while they are absent.")
        raise Refusal("read_only", message, player=player.name)
