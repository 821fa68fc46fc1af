"""Who is in a campaign, who is away, and how a Master views it as a player."""

from copy import copy

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import SPECTATOR_ID, Campaign, Invitation, Member, User
from rules import Refusal
from rules.text import fold_name


def usernames_like(typed: str) -> list[str]:
    """Those that differ from what was typed only in case, width or spacing. No database folds text as we do."""
    folded = fold_name(typed)
    return [name for name in User.objects.values_list("username", flat=True) if fold_name(name) == folded]


def stored_username(typed: str) -> str:
    """The one username that was meant, or else what was typed."""
    alike = usernames_like(typed)
    return alike[0] if len(alike) == 1 else typed


def memberships(user: User) -> QuerySet[Member]:
    return Member.objects.filter(user=user, left_at=None).select_related("campaign", "user").order_by("pk")


def members(viewer: Member) -> QuerySet[Member]:
    return members_ever(viewer).filter(left_at=None)


def members_ever(viewer: Member) -> QuerySet[Member]:
    """Those who have left too. A spectator is shown no list of people."""
    found = Member.objects.filter(campaign=viewer.campaign).select_related("user").order_by("-is_master", "pk")
    return found.none() if viewer.is_spectator else found


def everyone_in(viewer: Member) -> dict[int, Member]:
    """By id, all who ever had a place, for naming them. It is read once for each viewer, so not for use in a write."""
    if "_everyone" not in vars(viewer):
        everyone = Member.objects.filter(campaign=viewer.campaign_id).select_related("user")
        vars(viewer)["_everyone"] = {member.pk: member for member in everyone.order_by("-is_master", "pk")}
    return dict(vars(viewer)["_everyone"])


def spectator_of(campaign: Campaign) -> Member:
    """A viewer who sees what everyone in the campaign may see, and nothing more. It is never stored."""
    return Member(pk=SPECTATOR_ID, campaign=campaign, user=User(pk=SPECTATOR_ID))


def outranks(member: Member, other: Member) -> bool:
    """The owner manages everyone else, and a Master the players."""
    return member != other and (member.is_owner or (member.is_master and not other.is_master))


def owned_with_others(user: User) -> QuerySet[Member]:
    """The places that a person must pass on before they can go."""
    others = Member.objects.filter(left_at=None).exclude(user=user)
    return memberships(user).filter(is_owner=True, campaign__in=others.values("campaign"))


def accounts(user: User) -> QuerySet[User]:
    """Everyone else's, for the site's owner."""
    found = User.objects.filter(deleted_at=None, is_active=True).exclude(pk=user.pk).order_by("username")
    return found if user.is_superuser else found.none()


def vacant_places() -> QuerySet[Member]:
    """Imported members whom no one has claimed yet."""
    found = Member.objects.filter(user__is_active=False, user__deleted_at=None)
    return found.select_related("campaign", "user").order_by("campaign", "-is_owner", "-is_master", "pk")


def places_to_offer(user: User) -> QuerySet[Member]:
    """The site's owner makes links to any of them, and a campaign's owner to those of the campaign."""
    owned = Member.objects.filter(user=user, is_owner=True, left_at=None).values("campaign")
    return vacant_places() if user.is_superuser else vacant_places().filter(campaign__in=owned)


def may_create_campaigns(user: User) -> bool:
    return user.is_superuser or memberships(user).filter(is_master=True).exists()


def invitations(viewer: Member) -> QuerySet[Invitation]:
    """A link is as good as the place that it gives, so only those who could make it may see it."""
    may_make = [False] * viewer.is_master + [True] * viewer.is_owner
    return Invitation.objects.filter(campaign=viewer.campaign, as_master__in=may_make)


def open_invitations(viewer: Member) -> QuerySet[Invitation]:
    found = invitations(viewer).filter(closed=False, expires_at__gt=timezone.now())
    return found.select_related("returning__user").order_by("pk")


def is_absent(member: Member) -> bool:
    """On declared leave, marked dormant, or gone from the campaign. It makes no query."""
    return member.is_on_leave or member.dormant_since is not None or member.left_at is not None


def present_members(campaign: Campaign) -> list[Member]:
    """Everyone who can still open the campaign."""
    return list(campaign.members.filter(user__is_active=True, left_at=None).select_related("user").order_by("pk"))


def view_as(master: Member, player: Member) -> Member:
    """`player` as a viewer or a caller, carrying `master`. A fellow Master is seen only as a player."""
    if not master.is_master or master.campaign_id != player.campaign_id or master == player:
        raise Refusal("no_lens", _("Only a Master can view the campaign as another of its members."))
    seen = copy(player)
    seen.viewed_by, seen.is_master, seen.is_owner = master, False, False
    return seen


def private_to(viewer: Member, owner: str) -> Q:
    """The rows whose `owner` field is the viewer, and none at all under a lens."""
    return Q(**{owner: viewer}) if viewer.in_person else Q(pk__in=[])


def require_in_person(viewer: Member) -> None:
    if viewer.viewed_by:
        message = _("Only %(player)s can do that. A Master who stands in makes game moves only.")
        raise Refusal("in_person_only", message, player=viewer.name)


def require_absent(player: Member) -> None:
    if not is_absent(player):
        message = _("You are only viewing as %(player)s. A Master moves for a player only while they are absent.")
        raise Refusal("read_only", message, player=player.name)
