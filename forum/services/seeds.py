"""Whoever holds an archive or a backup knows the seeds that were live in it, and could choose their faces."""

from typing import Any

from django.utils import timezone

from campaign.kinds import EventKind
from campaign.models import Roll, Seed
from campaign.services import dice
from campaign.writing import Turn
from forum import events
from forum.models import Thread
from forum.services.posts import publish
from rules.dice.fair import FairDice
from rules.roll_log import text_of


def retire_seeds(turn: Turn, why: EventKind, **data: Any) -> None:
    """Reveal every live seed of the campaign, and commit to new ones. Salts stay secret, and so do decks."""
    turn.record(why, **data)
    live = Seed.objects.filter(cup__campaign=turn.campaign, revealed_at=None)
    threads = {thread.cup_id: thread for thread in Thread.objects.filter(cup__in=live.values("cup"))}
    for seed in live.select_related("cup"):
        _note_pending_faces(seed)
        seed.revealed_at = timezone.now()
        seed.save(update_fields=["revealed_at"])
        commitment = dice.commit_to_seed(seed.cup).commitment
        thread = threads.get(seed.cup_id)
        # A voyage or a table told its hash in a post. The others tell theirs on the roll log, and so stay read.
        if thread and not thread.traits.open_ended:
            event = turn.record(
                events.SEED_ROTATED, thread_id=thread.pk, title=thread.title, seed=seed.secret, commitment=commitment
            )
            publish(turn, thread, event, author=None)


def _note_pending_faces(seed: Seed) -> None:
    """Their inputs are fixed, so their jobs will compute the same faces. What follows from them uses the new seed."""
    for roll in Roll.objects.filter(seed=seed, dice__isnull=True):
        faces = FairDice(seed.secret, roll.number, roll.nonce, roll.salt)
        roll.text, roll.dice = text_of(roll.command, faces), faces.rolled
        roll.save(update_fields=["dice", "text"])
