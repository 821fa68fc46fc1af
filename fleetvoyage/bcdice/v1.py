"""The shapes of BCDice-API v1, which older chat tools still ask for."""

from typing import Any

from fleetvoyage.bcdice.systems import SYSTEMS, GameSystem


def names() -> list[dict[str, str]]:
    return [{"system": system.id, "name": system.name, "sort_key": system.sort_key} for system in SYSTEMS.values()]


def system_info(system: GameSystem) -> dict[str, Any]:
    """`prefixs` is that API's spelling."""
    named = {"name": system.name, "gameType": system.id, "sortKey": system.sort_key}
    return {**named, "prefixs": [system.prefixes], "info": system.details["help_message"]}


def roll(in_v2: dict[str, Any]) -> dict[str, Any]:
    return {
        "ok": True,
        "result": f": {in_v2['text']}",
        "secret": in_v2["secret"],
        "dices": [{"faces": die["sides"], "value": die["value"]} for die in in_v2["rands"]],
        "detailed_rands": in_v2["rands"],
    }
