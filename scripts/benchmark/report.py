"""The targets, and the table and the line of JSON that end a run."""

import json
import operator
import os
import platform
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass

TARGETS: dict[str, tuple[str, float] | None] = {
    "page_speedup": ("≥", 8),
    "page_over_floor": ("≤", 2.5),
    "changed_page_over_floor": None,
    "cold_page_over_floor": None,
    "post_speedup": ("≥", 3),
    "growth": ("≤", 1.3),
    "search_over_floor": ("≤", 30),
    "roll_over_post": ("≤", 4),
    "dice_speedup": ("≥", 2),
    "load_errors": ("≤", 0),
    "embedded_mb": ("<", 200),
    "archive_memory_growth": ("≤", 1.5),
}
_HOLDS = {"≥": operator.ge, "≤": operator.le, "<": operator.lt}
_STARTED = time.monotonic()


@dataclass(frozen=True)
class Figure:
    key: str
    value: float
    # The measurements that it comes from.
    detail: str


def say(news: str) -> None:
    print(f"[{time.monotonic() - _STARTED:4.0f} s] {news}", file=sys.stderr, flush=True)


def report(figures: Sequence[Figure]) -> str:
    in_order = sorted(figures, key=lambda figure: list(TARGETS).index(figure.key))
    lines = [
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "",
    ]
    lines += ["| Key | Target | Measured | From |", "|---|---|---|---|"]
    for figure in in_order:
        target, verdict = "none", ""
        if aim := TARGETS[figure.key]:
            sign, bound = aim
            target, verdict = f"{sign} {bound}", "" if _HOLDS[sign](figure.value, bound) else " (missed)"
        lines.append(f"| `{figure.key}` | {target} | {round(figure.value, 2):g}{verdict} | {figure.detail} |")
    return "\n".join([*lines, "", json.dumps({figure.key: round(figure.value, 3) for figure in in_order})])
