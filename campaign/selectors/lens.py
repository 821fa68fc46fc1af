"""A Master looks through a player's eyes, and may move for one who is absent. Neither shows the Master anything new."""

from copy import copy

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.models import Member
from campaign.selectors.absence import is_absent
from rules import Refusal


def through_lens(master: Member, player: Member) -> Member:
    """`player` as a viewer or a caller, carrying `master`. A fellow Master is seen only as a player."""
    if not master.is_master or master.campaign_id != player.campaign_id or master == player:
        raise Refusal("no_lens", _("Only a Master can view the campaign as another of its members."))
    seen = copy(player)
    seen.lens, seen.is_master, seen.is_owner = master, False, False
    return seen


def private_to(viewer: Member, owner: str) -> Q:
    """The rows whose `owner` field is the viewer, and none at all under a lens."""
    return Q(**{owner: viewer}) if viewer.in_person else Q(pk__in=[])


def require_in_person(viewer: Member) -> None:
    if viewer.lens:
        message = _("Only %(player)s can do that. A Master who stands in makes game moves only.")
        raise Refusal("in_person_only", message, player=viewer.name)


def require_absent(player: Member) -> None:
    if not is_absent(player):
        message = _("You are only viewing as %(player)s. A Master moves for a player only while they are absent.")
        raise Refusal("read_only", message, player=player.name)
