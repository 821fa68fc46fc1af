"""Fair dice: a write fixes a roll's inputs, and a job computes what follows from them."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import jobs
from campaign.jobs import JobKind
from campaign.models import Audience, Event, Job, Member, Roll, Seed, SeedChain
from campaign.visibility import visible_to
from campaign.writing import Turn
from rules import Refusal, roll_log
from rules.dice import close_up, roll_recorded
from rules.dice.fair import FairDice, commitment_to
from rules.roll_log import text_of


@dataclass(frozen=True)
class Rolled:
    total: int
    # [sides, face] for each die.
    dice: list[list[int]]


def commit_to_seed(seed_chain: SeedChain) -> Seed:
    secret = secrets.token_hex(32)
    return Seed.objects.create(
        seed_chain=seed_chain, secret=secret, commitment=commitment_to(secret), next_salt=secrets.token_hex(32)
    )


def live_seed(seed_chain: SeedChain) -> Seed:
    return seed_chain.seeds.filter(revealed_at=None).first() or commit_to_seed(seed_chain)


def reveal_seed(turn: Turn, seed_chain: SeedChain) -> Seed:
    """Finish the pending rolls and publish the seed. It never rolls again, as anyone could now choose a face."""
    settle_rolls(turn, seed_chain)
    seed = seed_chain.seeds.get(revealed_at=None)
    seed.revealed_at = timezone.now()
    seed.save(update_fields=["revealed_at"])
    return seed


def settle_rolls(turn: Turn, seed_chain: SeedChain) -> None:
    while job := Job.objects.filter(rolls__seed__seed_chain=seed_chain, done_at=None).order_by("pk").first():
        jobs.settle(turn, job)


def ask_for_rolls(
    turn: Turn, seed_chain: SeedChain, commands: Mapping[str, str], *, kind: JobKind, subject_id: int, cause: Event
) -> None:
    """Number one roll for each purpose in `commands`, and queue the job that will read them."""
    seed = seed_chain.seeds.get(revealed_at=None)
    job = jobs.enqueue(turn, kind, subject_id, cause)
    for purpose, command in commands.items():
        _next_roll(turn, seed, cause, purpose=purpose, command=close_up(command), job=job).save()


def roll_now(
    turn: Turn, seed_chain: SeedChain, event: Event, purpose: str, command: str, audience: Audience | None = None
) -> Roll:
    """Roll at once, for a write that needs the faces. The write must not refuse afterwards: that would be a reroll."""
    seed = seed_chain.seeds.filter(revealed_at=None).first()
    if seed is None:
        raise Refusal("dice_put_away", _("This thread is closed and its seed is public, so it rolls no more dice."))
    roll = _next_roll(turn, seed, event, purpose=purpose, command=close_up(command), audience=audience)
    dice = FairDice(seed.secret, roll.number, roll.nonce, roll.salt)
    roll.text, roll.dice = text_of(roll.command, dice), dice.rolled
    roll.save()
    return roll


def _next_roll(turn: Turn, seed: Seed, event: Event, **details: Any) -> Roll:
    seed.roll_count += 1
    roll = Roll(
        campaign=turn.campaign,
        seed=seed,
        number=seed.roll_count,
        nonce=turn.nonce or secrets.token_hex(16),
        nonce_from_client=bool(turn.nonce),
        event=event,
        **details,
    )
    if roll.audience_id is None and event.audience and event.audience.among_masters:
        roll.audience = event.audience
    if roll.audience_id:
        roll.salt, seed.next_salt = seed.next_salt, secrets.token_hex(32)
    seed.save(update_fields=["roll_count", "next_salt"])
    return roll


def roll_job_dice(job: Job) -> dict[str, Rolled]:
    """Roll the dice that the job was asked for, and return the results by purpose."""
    results = {}
    for roll in job.rolls.select_related("seed"):
        dice = FairDice(roll.seed.secret, roll.number, roll.nonce)
        result = roll_recorded(roll.command, dice)
        if result is None or result.total is None:
            raise ValueError(f"Roll {roll.pk} is not a sum of dice.")
        roll.dice, roll.text = dice.rolled, result.text
        roll.save(update_fields=["dice", "text"])
        results[roll.purpose] = Rolled(result.total, dice.rolled)
    return results


def rolls(viewer: Member) -> QuerySet[Roll]:
    return Roll.objects.filter(visible_to(viewer))


def _sealed_record(roll: Roll) -> dict[str, Any]:
    """Return a record which shows that a secret roll exists, and nothing else about it."""
    return {"number": roll.number, "secret": True, "salt_commitment": commitment_to(roll.salt)}


def roll_record(roll: Roll) -> dict[str, Any]:
    return {
        "number": roll.number,
        "purpose": roll.purpose,
        "command": roll.command,
        "nonce": roll.nonce,
        "nonce_from": "client" if roll.nonce_from_client else "server",
        "dice": roll.dice,
        "text": roll.text,
        **({"salt": roll.salt, "salt_commitment": commitment_to(roll.salt)} if roll.salt else {}),
    }


def roll_log_of(viewer: Member, seed_chain: SeedChain) -> dict[str, Any]:
    """Return the rolls of a seed chain as far as the viewer may see them. A seed is included once it is revealed."""
    shown = set(rolls(viewer).filter(seed__seed_chain=seed_chain).values_list("pk", flat=True))
    return {
        "format": roll_log.FORMAT,
        "version": roll_log.VERSION,
        "seeds": [
            {
                "commitment": seed.commitment,
                "seed": seed.secret if seed.revealed_at else None,
                "next_salt_commitment": commitment_to(seed.next_salt),
                "roll_count": seed.roll_count,
                "rolls": [(roll_record if roll.pk in shown else _sealed_record)(roll) for roll in seed.rolls.all()],
            }
            for seed in seed_chain.seeds.prefetch_related("rolls")
        ],
    }
