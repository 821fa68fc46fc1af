from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.kinds import EventKind
from campaign.models import Event
from campaign.services import dice
from campaign.services.campaigns import require_master
from campaign.writing import Turn, write
from forum import events
from forum.kinds import ANNOUNCEMENT, THREADS
from forum.models import Thread
from forum.selectors.composing import compose
from forum.selectors.rolls import latest_seed, rotation_refusal
from forum.selectors.threads import may_rename, require_unlocked
from forum.services.attachments import Upload, attach, require_attachable
from forum.services.posts import checked_voice, open_thread, publish
from rules import Refusal
from rules.typed import checked_name, required_text


@write
def start_thread(
    turn: Turn, kind: str, title: str, text: str, *, voice: str = "", pictures: Sequence[Upload] = ()
) -> Event:
    if kind not in THREADS or not THREADS[kind].on_board:
        raise Refusal("unknown_thread_kind", _("That is not a kind of thread that can be started on the board."))
    if THREADS[kind].masters_start:
        require_master(turn)
    require_attachable(pictures)
    voice, is_npc = checked_voice(turn.actor, voice)
    thread = open_thread(turn, THREADS[kind], checked_name(title))
    thread.started_by = turn.actor
    thread.save(update_fields=["started_by"])
    words = compose(thread.campaign_id, thread.pk, required_text(text))
    if words.only_readers:
        raise Refusal("secret_first_post", _("Everyone sees a thread, so its first post needs some open text."))
    is_announcement = THREADS[kind] is ANNOUNCEMENT
    event = _record(turn, events.ANNOUNCED if is_announcement else events.STARTED, thread)
    post = publish(turn, thread, event, words, author=turn.actor, voice=voice, as_master=is_announcement or is_npc)
    attach(post, event, pictures)
    return event


@write
def rename_thread(turn: Turn, thread: Thread, title: str) -> Event:
    _require_on_board(thread)
    require_unlocked(turn.actor, thread)
    if not may_rename(turn.actor, thread):
        raise Refusal("not_your_thread", _("Only a Master, or whoever started a thread, can rename it."))
    old_title, thread.title = thread.title, checked_name(title)
    _require_change(thread.title != old_title)
    thread.save(update_fields=["title", "folded_title"])
    return _tell(turn, events.RENAMED, thread, old_title=old_title)


@write
def pin_thread(turn: Turn, thread: Thread, pinned: bool = True) -> Event:
    """It makes no post, so that tidying the board marks nothing unread."""
    require_master(turn)
    _require_change(pinned != (thread.pinned_by_id is not None))
    event = _record(turn, events.PINNED if pinned else events.UNPINNED, thread)
    thread.pinned_by = event if pinned else None
    thread.save(update_fields=["pinned_by"])
    return event


@write
def lock_thread(turn: Turn, thread: Thread, locked: bool = True) -> Event:
    require_master(turn)
    _require_on_board(thread)
    _require_change(locked != (thread.locked_by_id is not None))
    event = _tell(turn, events.LOCKED if locked else events.UNLOCKED, thread)
    thread.locked_by = event if locked else None
    thread.save(update_fields=["locked_by"])
    return event


@write
def rotate_seed(turn: Turn, thread: Thread) -> Event:
    """Reveal the seed and commit to a new one. A lock does not stop it: no Master can keep rolls from a check."""
    if refusal := rotation_refusal(turn.actor, thread, latest_seed(thread)):
        raise refusal
    revealed = dice.reveal_seed(turn, thread.cup)
    commitment = dice.commit_to_seed(thread.cup).commitment
    return _tell(turn, events.SEED_ROTATED, thread, seed=revealed.secret, commitment=commitment)


def _record(turn: Turn, kind: EventKind, thread: Thread, **data: Any) -> Event:
    return turn.record(kind, thread_id=thread.pk, title=thread.title, **data)


def _tell(turn: Turn, kind: EventKind, thread: Thread, **data: Any) -> Event:
    event = _record(turn, kind, thread, **data)
    publish(turn, thread, event, author=turn.actor)
    return event


def _require_on_board(thread: Thread) -> None:
    if not thread.traits.on_board:
        raise Refusal("thread_of_the_game", _("This thread belongs to the game, so it is not renamed or locked."))


def _require_change(changes: bool) -> None:
    if not changes:
        raise Refusal("thread_unchanged", _("The thread is already like that."))
