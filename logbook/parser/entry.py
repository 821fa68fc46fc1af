"""What a post was understood to say. Lines are counted from 1."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.voyage.terms import ActionKind, MainAction


@dataclass(frozen=True, slots=True)
class Attachment:
    """A branch line. `marked` is false when it said neither 装 nor 個, so it may turn out to be a rider."""

    name: str
    count: int
    line: int
    equipment: tuple["Attachment", ...] = ()
    marked: bool = True


@dataclass(frozen=True, slots=True)
class FormationLine:
    name: str
    count: int
    line: int
    equipment: tuple[Attachment, ...] = ()
    riders: tuple[Attachment, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "count": self.count,
            "line": self.line,
            "equipment": _names(self.equipment),
            "riders": _names(self.riders),
            "rider_equipment": [
                {"rider": rider.name, "equipment": _names(rider.equipment)} for rider in self.riders if rider.equipment
            ],
        }


@dataclass(frozen=True, slots=True)
class Declaration:
    kind: ActionKind
    text: str
    line: int
    target: int | None = None

    def as_json(self) -> dict[str, Any]:
        target = {} if self.target is None else {"target": self.target}
        return {"kind": self.kind.value, "text": self.text, "line": self.line, **target}


@dataclass(frozen=True, slots=True)
class Note:
    """Something skipped or doubtful: a stable code, and a message for the writer."""

    code: str
    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Entry:
    main_action: MainAction | None = None
    headcount: int | None = None
    formation: tuple[FormationLine, ...] = ()
    actions: tuple[Declaration, ...] = ()
    notes: tuple[Note, ...] = ()
    main_action_line: int | None = None
    headcount_line: int | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "main_action": self.main_action and self.main_action.value,
            "headcount": self.headcount,
            "formation": [unit.as_json() for unit in self.formation],
            "actions": [action.as_json() for action in self.actions],
            "notes": [{"code": note.code, "line": note.line, "message": note.message} for note in self.notes],
        }


def _names(attachments: Iterable[Attachment]) -> list[str]:
    return [attachment.name for attachment in attachments for _ in range(attachment.count)]
