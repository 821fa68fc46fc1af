"""What a post was understood to say, and the notes on what was skipped or doubtful. Lines are counted from 1."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.voyage.terms import ActionKind, MainAction

_MOST_OF_ONE_CODE = 20
_LONGEST_EXCERPT = 40

_MESSAGES = {
    "unclosed_bracket": gettext_noop("This 【 is never closed, so it declares nothing. Close it with 】."),
    "unopened_bracket": gettext_noop("This 】 has no 【 before it, so it declares nothing."),
    "empty_bracket": gettext_noop("This bracket is empty. Write what you do between 【 and 】."),
    "too_deep": gettext_noop("Brackets can be nested at most %(limit)s deep."),
    "quoted_bracket": gettext_noop("Brackets in a quotation, in code or struck through declare nothing."),
    "label": gettext_noop("【%(text)s】 was read as a speaker's name. If it is an action, give it a line of its own."),
    "other_brackets": gettext_noop(
        "“%(text)s” declares nothing in these brackets. If it is an action, put it in 【】."
    ),
    "retreat_not_plain": gettext_noop(
        "“%(text)s” does not end the voyage; it goes to the Master. To retreat now, end your entry with 【Retreat】."
    ),
    "pick_not_plain": gettext_noop(
        "“%(text)s” picks no target; it goes to the Master. To pick, use the button, or end your entry with, say, "
        "【Pick 10】."
    ),
    "reposted_log": gettext_noop("This bracket begins with your earlier log, so only the lines after that are new."),
    "possible_repost": gettext_noop(
        "This bracket repeats part of your earlier log, but not exactly, so every line goes to the Master. "
        "Remove the lines that are not new."
    ),
    "repeated_move": gettext_noop(
        "“%(text)s” seems to come from your earlier log, so it takes no effect. If it is new, give it its own bracket."
    ),
    "placeholder": gettext_noop("This line of the template is not filled in, so it was skipped."),
    "unknown_main_action": gettext_noop(
        "“%(text)s” is not a main action. Write one of Explore, Combat, Audience, Trade and Daily."
    ),
    "unreadable_headcount": gettext_noop("“%(text)s” is not a headcount. Write one whole number, such as 6."),
    "repeated_header": gettext_noop("This differs from what line %(first)s says, so it was skipped."),
    "branch_without_unit": gettext_noop("“%(text)s” has no unit above it to hang on, so it was skipped."),
    "unreadable_count": gettext_noop("The count of “%(text)s” must be a whole number from 1, so it was skipped."),
    "count_too_large": gettext_noop("The count of “%(text)s” was cut to %(limit)s, the most that one line can hold."),
    "unread_template_line": gettext_noop("This line was not read as part of the formation. Write a unit as 1【name】."),
}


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


class NoteCollector:
    """Collects notes, without repeating one or burying the writer under a thousand of a kind."""

    def __init__(self) -> None:
        self._notes: dict[Note, None] = {}
        self._counts: Counter[str] = Counter()

    def add(self, code: str, line: int, text: str = "", **details: int) -> None:
        if self._counts[code] >= _MOST_OF_ONE_CODE:
            return
        excerpt = text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "…"
        note = Note(code, line, _(_MESSAGES[code]) % {"text": excerpt, **details})
        self._counts[code] += note not in self._notes
        self._notes[note] = None

    def has(self, *codes: str, after_line: int) -> bool:
        return any(note.code in codes and note.line > after_line for note in self._notes)

    def by_line(self) -> tuple[Note, ...]:
        return tuple(sorted(self._notes, key=lambda note: note.line))
