"""A thread's rolls, its roll log, and replacing its seed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField

from campaign import dice
from campaign.dice import roll_log_of, roll_record, rolls
from campaign.kinds import Drawn, EventKind, Undo
from campaign.models import Event, Member, Roll, Seed
from campaign.writing import Turn
from forum.models import Thread
from forum.posts import DiceField
from forum.publishing import publish
from forum.reading import posts, threads
from forum.threads import tell_thread
from rules import Refusal
from rules.dice.fair import FairDice, commitment_to
from rules.roll_log import follows_from, text_of
from web.api.fields import Output
from web.api.operations import listing, read
from web.moves import MoveForm, move
from web.pages import find, page, posted, query_number, submit

ANYONE_ROTATES_AFTER = timedelta(weeks=1)
ROLLS_PER_PAGE = 50

SEED_ROTATED = EventKind(
    "thread.seed_rotated",
    gettext_noop("The seed was revealed and replaced. The rolls so far can now be checked."),
    "cards/seed_rotated.html",
    undo=Undo.NOT_NEEDED,
    drawn=Drawn.QUIET,
)


@dataclass(frozen=True)
class ShownSeed:
    commitment: str
    # None until it is revealed.
    secret: str | None


@dataclass(frozen=True)
class LoggedRoll:
    seed: ShownSeed
    number: int
    # None for a roll that is secret from the viewer.
    record: dict[str, Any] | None = None
    post_number: int | None = None
    # None while it cannot be checked.
    matches: bool | None = None
    # Not everyone may see it yet.
    is_secret: bool = True


def shown_seed(seed: Seed) -> ShownSeed:
    return ShownSeed(seed.commitment, seed.secret if seed.revealed_at else None)


def latest_seed(thread: Thread) -> Seed:
    return Seed.objects.filter(seed_chain=thread.seed_chain_id).latest("pk")


def roll_ids(thread: Thread) -> QuerySet[Roll, int]:
    """Return the ids of a thread's rolls, newest first. Secret rolls are included, since their existence is public."""
    return (
        Roll.objects.filter(seed__seed_chain=thread.seed_chain_id)
        .order_by("-seed_id", "-number")
        .values_list("pk", flat=True)
    )


def logged_rolls(viewer: Member, ids: Sequence[int]) -> list[LoggedRoll]:
    found = Roll.objects.select_related("seed", "audience").in_bulk(ids)
    shown = dict(rolls(viewer).filter(pk__in=ids).values_list("pk", "event"))
    post_numbers = dict(posts(viewer).filter(event__in=shown.values()).values_list("event", "number"))

    def logged(roll: Roll) -> LoggedRoll:
        seed = shown_seed(roll.seed)
        if roll.pk not in shown:
            return LoggedRoll(seed, roll.number)
        record, matches = roll_record(roll), None
        if seed.secret:
            matches = commitment_to(seed.secret) == seed.commitment and _is_verified(seed.secret, json.dumps(record))
        is_secret = roll.audience is not None and roll.audience.revealed_by_id is None
        return LoggedRoll(seed, roll.number, record, post_numbers.get(roll.event_id), matches, is_secret)

    return [logged(found[pk]) for pk in ids]


@lru_cache(maxsize=256)
def _is_verified(secret: str, record: str) -> bool:
    """Whether a roll follows from its seed. This rolls it again, so the answer is cached under the whole record."""
    return follows_from(secret, json.loads(record))


def rotation_refusal(member: Member, thread: Thread, seed: Seed) -> Refusal | None:
    if not thread.traits.open_ended:
        return Refusal("seed_not_rotated", _("This thread's seed is revealed when it closes."))
    if not seed.roll_count:
        return Refusal("seed_unused", _("This seed has rolled nothing yet, so there is nothing to check."))
    due = seed.created_at + ANYONE_ROTATES_AFTER
    if not member.is_master and timezone.now() < due:
        message = _("A Master can reveal this seed now, and any member from %(time)s.")
        return Refusal("seed_too_young", message, time=f"{timezone.localtime(due):%Y/%m/%d %H:%M}")
    return None


def retire_seeds(turn: Turn, why: EventKind, **data: Any) -> None:
    """Reveal every live seed of the campaign, and commit to new ones. Salts stay secret, and so do decks."""
    turn.record(why, **data)
    live = Seed.objects.filter(seed_chain__campaign=turn.campaign, revealed_at=None)
    threads = {
        thread.seed_chain_id: thread for thread in Thread.objects.filter(seed_chain__in=live.values("seed_chain"))
    }
    for seed in live.select_related("seed_chain"):
        _note_pending_faces(seed)
        seed.revealed_at = timezone.now()
        seed.save(update_fields=["revealed_at"])
        commitment = dice.commit_to_seed(seed.seed_chain).commitment
        thread = threads.get(seed.seed_chain_id)
        # A voyage or a table posted its seed's hash, so it posts the new one. Other threads show theirs on the roll
        # log, and a post would only mark them unread.
        if thread and not thread.traits.open_ended:
            event = turn.record(
                SEED_ROTATED, thread_id=thread.pk, title=thread.title, seed=seed.secret, commitment=commitment
            )
            publish(turn, thread, event, author=None)


def _note_pending_faces(seed: Seed) -> None:
    """Store the results of a seed's pending rolls before it is revealed.

    Their inputs are fixed, so their jobs will compute the same results. Whatever follows from them uses the new seed.
    """
    for roll in Roll.objects.filter(seed=seed, dice__isnull=True):
        faces = FairDice(seed.secret, roll.number, roll.nonce, roll.salt)
        roll.text, roll.dice = text_of(roll.command, faces), faces.rolled
        roll.save(update_fields=["dice", "text"])


@move("threads/{thread_id}/rotate-seed")
def rotate_seed(turn: Turn, thread: Thread) -> Event:
    """Reveal the seed of an open-ended thread, and commit to a new one"""
    # It works in a locked thread too, so that no Master can keep rolls from being checked.
    if refusal := rotation_refusal(turn.actor, thread, latest_seed(thread)):
        raise refusal
    revealed = dice.reveal_seed(turn, thread.seed_chain)
    commitment = dice.commit_to_seed(thread.seed_chain).commitment
    return tell_thread(turn, SEED_ROTATED, thread, seed=revealed.secret, commitment=commitment)


class RollRecordSerializer(Output):
    """Of a roll that is secret from you, there are only `number`, `secret` and `salt_commitment`."""

    number = IntegerField()
    secret = BooleanField(required=False)
    purpose = CharField(required=False)
    command = CharField(required=False)
    nonce = CharField(required=False)
    nonce_from = ChoiceField(["client", "server"], required=False)
    dice = DiceField(required=False)
    text = CharField(required=False)
    salt = CharField(required=False)
    salt_commitment = CharField(required=False)

    def to_representation(self, record: dict[str, Any]) -> dict[str, Any]:
        """Return the record unchanged, since `fleet-voyage verify` reads exactly this."""
        return record


class RollSerializer(Output):
    commitment = CharField(source="seed.commitment", help_text="The hash of its seed.")
    seed = CharField(source="seed.secret", allow_null=True, help_text="Null until it is revealed.")
    number = IntegerField(help_text="Among the rolls of its seed.")
    record = RollRecordSerializer(allow_null=True, help_text="Null for a roll that is secret from you.")
    secret = BooleanField(source="is_secret", help_text="False once it is revealed.")
    post_number = IntegerField(allow_null=True)
    verified = BooleanField(source="matches", allow_null=True, help_text="Null while it cannot be checked.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Roll]) -> Sequence[Any]:
        return logged_rolls(viewer, [roll.pk for roll in rows])


class SeedSerializer(Output):
    commitment = CharField()
    seed = CharField(allow_null=True, help_text="Null until it is revealed.")
    next_salt_commitment = CharField()
    roll_count = IntegerField()
    rolls = RollRecordSerializer(many=True)


class RollLogSerializer(Output):
    format = CharField()
    version = IntegerField()
    seeds = SeedSerializer(many=True)


@listing("threads/{thread_id}/rolls", RollSerializer)
def list_rolls(viewer: Member, thread: Thread) -> QuerySet[Roll]:
    """A thread's rolls

    That a secret roll exists is public; what it is, is not.
    """
    return Roll.objects.filter(seed__seed_chain=thread.seed_chain_id).only("pk")


@read("threads/{thread_id}/roll-log", RollLogSerializer)
def get_roll_log(viewer: Member, thread: Thread) -> object:
    """A thread's whole roll log, as the file that `fleet-voyage verify` checks"""
    return roll_log_of(viewer, thread.seed_chain)


def rolls_page(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    form = MoveForm(posted(request), viewer, makes=rotate_seed, thread=thread)
    if event := submit(request, form):
        messages.info(request, event.sentence)
        return redirect("rolls", thread.pk)
    listed = Paginator(roll_ids(thread), ROLLS_PER_PAGE).get_page(query_number(request, "page"))
    logged, seed = logged_rolls(viewer, list(listed)), latest_seed(thread)
    context = {
        "thread": thread,
        "listed": listed,
        "rolls": logged,
        "verified": sum(roll.matches is True for roll in logged),
        "has_faults": any(roll.matches is False for roll in logged),
        "latest_seed": shown_seed(seed),
        "not_yet": rotation_refusal(viewer, thread, seed),
    }
    return page(request, "forum/rolls.html", context, form)


def download_roll_log(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    headers = {"Content-Disposition": f'attachment; filename="rolls-{thread.pk}.json"'}
    return JsonResponse(
        roll_log_of(viewer, thread.seed_chain), json_dumps_params={"ensure_ascii": False, "indent": 1}, headers=headers
    )
