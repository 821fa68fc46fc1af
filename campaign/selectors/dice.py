from typing import Any

from django.db.models import QuerySet

from campaign.models import Cup, Member, Roll
from campaign.selectors.visibility import visible_to
from rules import roll_log
from rules.dice.fair import commitment_to


def rolls(viewer: Member) -> QuerySet[Roll]:
    return Roll.objects.filter(visible_to(viewer))


def _sealed_record(roll: Roll) -> dict[str, Any]:
    """That a secret roll exists, and nothing of what it is."""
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


def roll_log_of(viewer: Member, cup: Cup) -> dict[str, Any]:
    """What the viewer may know of a cup: a seed is in it only once revealed."""
    shown = set(rolls(viewer).filter(seed__cup=cup).values_list("pk", flat=True))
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
            for seed in cup.seeds.prefetch_related("rolls")
        ],
    }
