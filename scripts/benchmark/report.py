"""The table and the line of JSON that end a run."""

import json
import os
import platform
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass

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
    lines = [
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "",
    ]
    lines += ["| Key | Measured | From |", "|---|---|---|"]
    lines += [f"| `{figure.key}` | {round(figure.value, 2):g} | {figure.detail} |" for figure in figures]
    return "\n".join([*lines, "", json.dumps({figure.key: round(figure.value, 3) for figure in figures})])
