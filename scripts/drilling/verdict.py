"""Compare what the bots were told with what the database holds."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from scripts.drilling.record import ROLLS, Record, Write
from scripts.drilling.store import Store, parsed

_KEY = re.compile(r"drill[0-9a-f]{24}")


@dataclass(frozen=True)
class Event:
    id: int
    number: int
    kind: str
    actor_id: int | None
    cause_id: int | None
    by_bot: bool
    data: Any

    @property
    def effect(self) -> tuple[int | None, str, str]:
        return self.cause_id, self.kind, json.dumps(self.data, sort_keys=True)

    def is_as_told(self, told: dict[str, Any]) -> bool:
        return all(getattr(self, name) == told[name] for name in ("number", "kind", "actor_id", "data"))


@dataclass(frozen=True)
class Verdict:
    lost: list[str]
    duplicated: list[str]
    changed_rolls: int


def judge(record: Record, store: Store) -> Verdict:
    rows = store.rows("SELECT id, number, kind, actor_id, cause_id, by_bot, data FROM campaign_event ORDER BY id")
    events = {row[0]: Event(*row) for row in [(*row[:-1], parsed(row[-1])) for row in rows]}
    posts = Counter(key for body in store.column("SELECT body FROM forum_post") for key in set(_KEY.findall(body)))
    rolls = store.rows(ROLLS)
    record.see_rolls(rolls)
    vanished = set(record.roll_inputs) - {row[:2] for row in rolls}
    return Verdict(
        lost=[f"{write.path} ({write.key})" for write in record.writes if _is_lost(write, events, posts)],
        duplicated=_duplicates(record.writes, events, posts),
        changed_rolls=len(record.changed_rolls | vanished),
    )


def _is_lost(write: Write, events: dict[int, Event], posts: Counter[str]) -> bool:
    is_stored = all(told["id"] in events and events[told["id"]].is_as_told(told) for told in write.events)
    return not is_stored or (write.has_words and not posts[write.key])


def _duplicates(writes: Sequence[Write], events: dict[int, Event], posts: Counter[str]) -> list[str]:
    found = [
        f"{write.path} ({write.key}) was done twice"
        for write in writes
        if len({told["id"] for told in write.events}) > 1 or posts[write.key] > 1
    ]
    told_of = {told["id"] for write in writes for told in write.events}
    acknowledged = [events[event_id] for event_id in told_of & events.keys()]
    # A write's later events name its first as their cause, and the answer may hold any of them.
    accounted_for = told_of | {event.cause_id for event in acknowledged if event.cause_id}
    acknowledged_effects = {event.effect for event in acknowledged}
    effects_of_jobs = set()
    for event in events.values():
        if event.id in accounted_for:
            continue
        if event.by_bot and (event.cause_id not in accounted_for or event.effect in acknowledged_effects):
            found.append(f"event {event.id} ({event.kind}) belongs to no acknowledged write")
        elif event.actor_id is None and event.cause_id:
            if event.effect in effects_of_jobs:
                found.append(f"event {event.id} ({event.kind}) repeats the work of a job")
            effects_of_jobs.add(event.effect)
    return found
