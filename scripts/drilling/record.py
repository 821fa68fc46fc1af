"""What the bots were told, kept outside the site."""

import threading
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from scripts.drilling.store import Row, Store, parsed

ROLLS = "SELECT seed_id, number, event_id, command, nonce, dice FROM campaign_roll"


@dataclass
class Write:
    key: str
    path: str
    # Its text holds its key.
    has_words: bool
    # The event of each answer that said "done". There are several if it was sent again.
    events: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Record:
    writes: list[Write] = field(default_factory=list)
    # As first seen, by seed and number.
    roll_inputs: dict[Row, Row] = field(default_factory=dict)
    roll_faces: dict[Row, Any] = field(default_factory=dict)
    changed_rolls: set[Row] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    # Writes that await their answer, by port.
    in_flight: Counter[int] = field(default_factory=Counter)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def count(self, what: str) -> None:
        with self.lock:
            self.counts[what] += 1

    def see_rolls(self, rows: list[Row]) -> None:
        for seed, number, *inputs, dice in rows:
            roll, faces = (seed, number), parsed(dice)
            if faces is not None:
                self.roll_faces.setdefault(roll, faces)
            if self.roll_inputs.setdefault(roll, tuple(inputs)) != tuple(inputs) or self.roll_faces.get(roll) != faces:
                self.changed_rolls.add(roll)

    def see_latest_rolls(self, store: Store) -> None:
        self.see_rolls(store.rows(f"{ROLLS} ORDER BY id DESC LIMIT 50"))
