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
    # Ours has a shortcut for the commonest form, so here is one that takes the whole grammar.
    ours_in_full, theirs_in_full = rates("(2D6+1D4)*2", 6, 32)
    in_full = f"`(2D6+1D4)*2`, which takes no shortcut, {ours_in_full / theirs_in_full:.1f} times"
    return [Figure("dice_speedup", ours / theirs, f"ours {ours:,.0f} a second, d20 {theirs:,.0f}; {in_full}")]
