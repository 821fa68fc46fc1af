"""What a member may do with a thread. The pages and the services both ask here."""

from django.utils.translation import gettext as _

from campaign.models import Member
from forum.kinds import THREADS, ThreadKind
from forum.models import Thread
from rules import Refusal


def kinds_to_start(member: Member) -> list[ThreadKind]:
    return [kind for kind in THREADS.values() if kind.on_board and (member.is_master or not kind.masters_start)]


def is_locked_for(member: Member, thread: Thread) -> bool:
    return thread.locked_by_id is not None and not member.is_master


def require_unlocked(member: Member, thread: Thread) -> None:
    if is_locked_for(member, thread):
        raise Refusal("thread_locked", _("This thread is locked. Only the Masters can write in it."))


def may_rename(member: Member, thread: Thread) -> bool:
    is_theirs = thread.started_by_id == member.pk and not is_locked_for(member, thread)
    return thread.traits.on_board and (member.is_master or is_theirs)
