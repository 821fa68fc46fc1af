from typing import Any

from campaign.models import Cup, Roll
from rules import roll_log


def roll_record(roll: Roll) -> dict[str, Any]:
    return {
        "number": roll.number,
        "purpose": roll.purpose,
        "command": roll.command,
        "nonce": roll.nonce,
        "nonce_from": "client" if roll.nonce_from_client else "server",
        "dice": roll.dice,
        "text": roll.text,
    }


def roll_log_of(cup: Cup) -> dict[str, Any]:
    """What anyone in the campaign may know of a cup: a seed is in it only once revealed."""
    return {
        "format": roll_log.FORMAT,
        "version": roll_log.VERSION,
        "seeds": [
            {
                "commitment": seed.commitment,
                "seed": seed.secret if seed.revealed_at else None,
                "roll_count": seed.roll_count,
                "rolls": [roll_record(roll) for roll in seed.rolls.all()],
            }
            for seed in cup.seeds.prefetch_related("rolls")
        ],
    }
