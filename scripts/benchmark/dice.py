"""Dice commands a second, beside d20."""

import json

from scripts.benchmark.processes import run
from scripts.benchmark.report import Figure
from scripts.benchmark.workshop import Workshop

_ROUNDS = 50


def dice(workshop: Workshop) -> list[Figure]:
    def rates(command: str, least: int, most: int) -> tuple[float, float]:
        found = json.loads(
            run([workshop.peer_python, "-m", "scripts.benchmark.peers.dice", command, least, most, _ROUNDS])
        )
        return found["ours"], found["d20"]

    workshop.install_peers()
    ours, theirs = rates("2D6+3", 5, 15)
    return [Figure("dice_speedup", ours / theirs, f"ours {ours:,.0f} a second, d20 {theirs:,.0f}")]
