"""Reads the formation template out of a post, line by line, and leaves the rest for the declarations."""

import re
from dataclasses import dataclass, field, replace

from logbook.parser.entry import Attachment, Entry, FormationLine, NoteCollector
from logbook.parser.kinds import prefixed_kind, suggested_kind
from logbook.parser.moves import read_move
from logbook.parser.template_values import (
    ARROW,
    Header,
    fold_same_length,
    has_stats,
    is_nothing,
    is_placeholder,
    match_count,
    match_header,
    names_a_header,
    read_value,
    split_name,
)
from logbook.parser.words import (
    HIDDEN,
    LIST_MARKER,
    heading_length,
    is_action_noun,
    is_bare_noun,
    is_clearly_sentence,
    is_heading,
    is_item_name,
    is_stats_or_dice,
)
from rules.limits import FORMATION_LINES
from rules.text import fold
from rules.voyage.terms import ActionKind, MainAction

_OPENERS, _CLOSERS = "「『[〖〔〘《〈≪<{", "」』]〗〕〙》〉≫>}"
_NUMBERED = (
    r"(?:no\.?|#)?[(\[]?(?:[0-9]{1,3}|[一二三四五六七八九十]{1,3})(?:\ufe0f?\u20e3|番[艦艇]?(?=\s*+[:【]))?[)\]]?[.、:]?"
    r"|[①-⑳㉑-㉟⑴-⒛❶-➓⓵-⓾]\.?|[a-k][.)]"
    r"|\(?(?:[Ⅰ-Ⅻⅰ-ⅻ]|[ivx]{1,4})(?:[.)、:]|(?=\s*+[^\sa-z'’,]))"
)
_UNIT = re.compile(
    rf"[\s、,/]*+(?:(?:部隊)?編成\s*+:\s*+)?"
    rf"(?:(?P<number>{_NUMBERED})(?:\s*+{ARROW})?|(?P<bullet>{LIST_MARKER}|旗艦:?))?\s*+"
)
_ROLE = r"(?:(?P<rider>個人戦力|個人|個|搭乗|riders?)|(?P<equipment>装備|装|equip(?:ment)?|gear))"
_BRANCH = re.compile(
    r"(?P<indent>[\s│┃|]*+)(?:[-*・]\s*+)?(?:(?P<sign>l(?![a-z])|[└┗├┣┕┖∟⌞ㄴ↳])[\s─━ー-]*+)?"
    rf"(?:\(?{_ROLE}\)?[0-9]?(?:\s*+(?::|{ARROW})\s*+|\s++|(?=[【({re.escape(_OPENERS)}])))?"
)
_GLUED_ROLE = re.compile(r"(?P<rider>個(?!人|室))|(?P<equipment>装(?![甲填飾置束備]))")
_ROLE_INSIDE = re.compile(rf"{_ROLE}\s?:")
_ITEM = re.compile(r"[\s、,・/+&]*+【((?>[^【】]|【[^【】]*+】)*+)】")
_REMARK = re.compile(r"(?>\s*+(?:※[^【】]*+|\([^()【】]*+\)))*+")
_NOT_A_NAME = re.compile(r"[0-9ぁ-ん]|[人名日年月時分回隻個d]|.*[。!?「]")
# The number is the start of a word, as in 三度目の鐘 or 3日が過ぎた。
_COUNTED_IN_PROSE = re.compile(r"\s*+(?:[一二三四五六七八九十]++\w|[0-9]++[度回日年月時分秒つ人名隻].*[。!?])")
_PROSE_FOLLOWS = re.compile(r"\s*+(?!です)(?:[ぁ-ん「『\"]|[a-z]++ [a-z])")
_TITLE = re.compile(r"\W*+(?:(?:部隊)?編成表?|formation)?\W*+")
_FORMATION_TITLE = re.compile(r"\W*+(?:(?:部隊)?編成表?|formation)\W*+")
_FIRST = re.compile(r"\D*+1\D*+|\W*+[一①⑴❶ai]\W*+")
_OTHER_BRACKETS = re.compile(rf"[{re.escape(_OPENERS)}][^{re.escape(_OPENERS + _CLOSERS)}]*+[{re.escape(_CLOSERS)}]")
_NAME_IN_PARENTHESES = re.compile(r"\((?>[^()]|\([^()]*+\))++\)")


@dataclass(slots=True)
class _FormationNode:
    """A unit or an attachment, while lines may still be hung on it."""

    name: str
    count: int
    line: int
    indent: int = 0
    marked: bool = True
    equipment: list["_FormationNode"] = field(default_factory=list)
    riders: list["_FormationNode"] = field(default_factory=list)


def read_template(spoken: str, notes: NoteCollector, *, expects_formation: bool) -> tuple[Entry, str]:
    """The formation, and the text with spaces where the formation stood."""
    typed = spoken.split("\n")
    lines = [_with_standard_brackets(line) for line in typed]
    reader, rest = (
        _TemplateReader(notes, is_template=expects_formation or any(map(_is_plainly_of_a_template, lines))),
        [],
    )
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        end = reader.read_line(line, number, has_branch=_is_branch(fold_same_length(below)))
        rest.append(" " * end + typed[number - 1][end:])
    return reader.entry(), "\n".join(rest)


def _with_standard_brackets(line: str) -> str:
    """A line of the template with 【】 in place of other brackets, at the same length. Any other line as it is."""
    # What stands in 【】 already, and all after it, stays.
    narrow = fold_same_length(line.partition("【")[0])
    unit, branch = _UNIT.match(narrow), _BRANCH.match(narrow)
    starts = [unit.end()] if unit and (unit["number"] or unit["bullet"]) else []
    starts += [branch.end()] if branch and (branch["sign"] or _role(branch)) else []
    spans = [each.span() for start in starts if (each := _NAME_IN_PARENTHESES.match(narrow, start))]
    if any(_OTHER_BRACKETS.match(narrow, start) for start in starts) or names_a_header(narrow):
        spans = [each.span() for each in _OTHER_BRACKETS.finditer(narrow, min(starts, default=0))]
    characters = list(line)
    for start, end in spans:
        characters[start], characters[end - 1] = "【", "】"
    return "".join(characters)


def _is_branch(narrow: str) -> bool:
    branch = _BRANCH.match(narrow)
    return bool(branch and (branch["sign"] or _role(branch)) and _ITEM.match(narrow, branch.end()))


def _is_plainly_of_a_template(line: str) -> bool:
    """Whether a line can only be of the template. In a post with none, 1.【修理】 and 2.【宴会】 are actions."""
    narrow = fold_same_length(line)
    marker = _UNIT.match(narrow)
    item = marker and _ITEM.match(narrow, marker.end())
    names_a_unit = item and _is_plainly_an_item(line[item.start(1) : item.end(1)], narrow, item.end())
    return bool(names_a_unit or names_a_header(narrow) or _is_branch(narrow) or _FORMATION_TITLE.fullmatch(narrow))


def _is_plainly_an_item(typed: str, narrow: str, end: int) -> bool:
    """Whether a bracket is named like a boat or a gun, or has stats or a count."""
    name, count = split_name(typed, counts_people=False)
    is_counted = count != 1 or bool(match_count(narrow, end, counts_people=True))
    return is_item_name(fold(name)) or has_stats(typed) or is_counted or not typed.strip().startswith(name)


class _TemplateReader:
    def __init__(self, notes: NoteCollector, *, is_template: bool) -> None:
        self._notes, self._is_template = notes, is_template
        # A branch hangs on the line that is being read.
        self._has_branch = False
        # How the last unit was marked: "number", "bullet" or "". None before the first.
        self._marking: str | None = None
        self._after_blank = False
        self._values: dict[bool, tuple[MainAction | int, int]] = {}
        self._awaited: tuple[Header, int] | None = None
        self._units: list[_FormationNode] = []
        self._unit: _FormationNode | None = None
        self._rider: _FormationNode | None = None
        # Within the template, a line needs fewer signs to count as a unit.
        self._inside = False
        # A remark may interrupt the template; only another bracket ends its numbered list.
        self._awaits_units = False
        self._typed = self._narrow = ""
        self._line = 0

    def entry(self) -> Entry:
        if self._awaited:
            self._notes.add("placeholder", self._awaited[1])
        action, action_line = self._values.get(True, (None, None))
        headcount, headcount_line = self._values.get(False, (None, None))
        return Entry(
            main_action=action if isinstance(action, MainAction) else None,
            headcount=headcount if isinstance(headcount, int) else None,
            formation=tuple(
                FormationLine(unit.name, unit.count, unit.line, _frozen(unit.equipment), _frozen(unit.riders))
                for unit in self._units
            ),
            main_action_line=action_line,
            headcount_line=headcount_line,
        )

    def read_line(self, typed: str, line: int, *, has_branch: bool) -> int:
        """How many of the line's characters belong to the template."""
        if not typed.replace(HIDDEN, "").strip():
            self._after_blank = True
            return 0
        self._typed, self._narrow, self._line = typed, fold_same_length(typed), line
        self._has_branch = has_branch
        done = self._awaited_value()
        while end := self._header(done) or self._branch(done) or self._units_at(done):
            remark = _REMARK.match(self._narrow, end)
            done = remark.end() if remark else end
            self._inside = self._awaits_units = True
        if not done and not self._narrow.lstrip().startswith("※"):
            titled = bool(_FORMATION_TITLE.fullmatch(self._narrow))
            self._inside = titled or (self._inside and bool(_TITLE.fullmatch(self._narrow)))
        self._awaits_units = self._inside or (self._awaits_units and "【" not in typed and "航海日誌" not in typed)
        self._after_blank = False
        return done

    def _awaited_value(self) -> int:
        """The value of a header that stood alone on the line above."""
        if not self._awaited:
            return 0
        (header, line), self._awaited = self._awaited, None
        header = replace(header, value=self._typed.strip().removeprefix("【").removesuffix("】"))
        if read_value(header) is None:
            self._notes.add("placeholder", line)
            return 0
        self._keep(header)
        return len(self._typed)

    def _header(self, start: int) -> int:
        if not (header := match_header(self._typed, self._narrow, start)):
            return 0
        if not header.value and not self._typed[start : header.end].endswith("【】"):
            self._awaited = header, self._line
        else:
            self._keep(header)
        return header.end

    def _keep(self, header: Header) -> None:
        value = read_value(header)
        if value is None:
            unreadable = "unknown_main_action" if header.is_main_action else "unreadable_headcount"
            self._notes.add("placeholder" if is_placeholder(header.value) else unreadable, self._line, header.value)
            return
        first, first_line = self._values.setdefault(header.is_main_action, (value, self._line))
        if first != value:
            self._notes.add("repeated_header", self._line, first=first_line)

    def _units_at(self, start: int) -> int:
        marker = _UNIT.match(self._narrow, start)
        if not marker or not (marker["number"] or self._inside):
            return 0
        if item := _ITEM.match(self._narrow, marker.end()):
            name = self._typed[item.start(1) : item.end(1)]
            if not self._is_unit(name, item.end(), marker):
                return 0
            self._unit, end = self._node(name, item.end(), counts_people=False)
        elif self._inside and not start and (marker["number"] or marker["bullet"]) and self._typed[marker.end() :]:
            name = self._typed[marker.end() :]
            if "【" in name or "】" in name or _NOT_A_NAME.match(self._narrow, marker.end()) or _declares(name):
                if marker["number"] and "【" not in name and not _COUNTED_IN_PROSE.match(self._narrow):
                    self._notes.add("unread_template_line", self._line)
                return 0
            if heading_length(name) or not (marker["number"] or is_bare_noun(fold(name))):
                return 0
            self._unit, end = self._node(name.partition("※")[0], len(self._typed), counts_people=False)
        else:
            return 0
        self._rider, self._marking = None, _marking(marker)
        if self._unit:
            self._units.append(self._unit)
        return end

    def _is_unit(self, name: str, end: int, marker: re.Match[str]) -> bool:
        if _PROSE_FOLLOWS.match(self._narrow, end):
            return False
        if is_placeholder(name):
            return bool(marker["number"]) and (self._inside or bool(name.strip()))
        said = fold(split_name(name, counts_people=False)[0])
        if prefixed_kind(fold(name)) or _declares(said) or is_stats_or_dice(said) or heading_length(said) == len(said):
            return False
        # What follows a colon is a unit's stats, or else the action, as in 【作戦：風上を取る】.
        is_a_name = is_bare_noun(said) and not is_clearly_sentence(fold(name))
        if not marker["number"] and (not is_a_name or is_stats_or_dice(fold(name)) or is_heading(said)):
            return False
        return _is_plainly_an_item(name, self._narrow, end) or self._continues_the_list(marker, said)

    def _continues_the_list(self, marker: re.Match[str], said: str) -> bool:
        """Whether a bare noun stands where the next unit would. Anywhere else it is an action, as 【上陸】 is."""
        if is_action_noun(said) or not self._is_template or not (_marking(marker) or self._has_branch):
            return False
        if self._marking is not None:
            starts_again = marker["number"] and _FIRST.fullmatch(marker["number"]) and self._after_blank
            is_set_apart = not marker["number"] and (self._after_blank or marker.start() > 0)
            return self._awaits_units and _marking(marker) == self._marking and not (starts_again or is_set_apart)
        if self._values.get(False, (None,))[0] == 0:
            return False
        if marker["number"]:
            return self._awaits_units or is_bare_noun(said)
        return bool(marker["bullet"]) or not self._after_blank

    def _branch(self, start: int) -> int:
        branch = _BRANCH.match(self._narrow, start)
        if not branch or not (branch["sign"] or (self._inside and _role(branch))):
            return 0
        role, end = _role(branch), branch.end()
        indent = 0 if start else len(self._typed[: branch.end("indent")].replace("　", "  ").expandtabs(4))
        if not _ITEM.match(self._narrow, end):
            if not role and (glued := _GLUED_ROLE.match(self._narrow, end)):
                role, end = _role(glued), glued.end()
            name = self._typed[end:].partition("※")[0]
            if not self._inside or "【" in name or "】" in name or _declares(name):
                return 0
            self._hang(self._node(name, len(self._typed), counts_people=role == "rider")[0], role, indent)
            return len(self._typed)
        while item := _ITEM.match(self._narrow, end):
            inside = _ROLE_INSIDE.match(self._narrow, item.start(1))
            name = self._typed[inside.end() if inside else item.start(1) : item.end(1)]
            if (
                (not role or end > branch.end())
                and not is_placeholder(name)
                and (_declares(name) or is_action_noun(fold(name)))
            ):
                break
            own_role = _role(inside) if inside else role
            node, end = self._node(name, item.end(), counts_people=own_role == "rider")
            self._hang(node, own_role, indent)
        return end if end > branch.end() else 0

    def _node(self, typed: str, end: int, *, counts_people: bool) -> tuple[_FormationNode | None, int]:
        name, count = split_name(typed, counts_people=counts_people)
        for start in (end, remark.end() if (remark := _REMARK.match(self._narrow, end)) else end):
            if counted := match_count(self._narrow, start, counts_people=counts_people):
                count, end = counted
                break
        if is_placeholder(typed) or not name:
            self._notes.add("placeholder", self._line)
        elif count is None:
            self._notes.add("unreadable_count", self._line, name)
        elif not is_nothing(name):
            if count > FORMATION_LINES:
                self._notes.add("count_too_large", self._line, name, limit=FORMATION_LINES)
            return _FormationNode(name, min(count, FORMATION_LINES), self._line), end
        return None, end

    def _hang(self, node: _FormationNode | None, role: str, indent: int) -> None:
        if not node:
            return
        node.indent, node.marked = indent, bool(role)
        if not self._unit:
            self._notes.add("branch_without_unit", self._line, node.name)
        elif role == "rider":
            self._unit.riders.append(node)
            self._rider = node
        elif self._rider and indent > self._rider.indent and self._rider.line != node.line:
            self._rider.equipment.append(node)
        else:
            self._unit.equipment.append(node)
            self._rider = None


def _marking(marker: re.Match[str]) -> str:
    return "number" if marker["number"] else "bullet" if marker["bullet"] else ""


def _role(match: re.Match[str]) -> str:
    return "rider" if match["rider"] else "equipment" if match["equipment"] else ""


def _declares(typed: str) -> bool:
    """Whether a list item is a declaration and no unit. An English name may begin with a verb, as Scout Boat does."""
    said = fold(typed).strip()
    if is_clearly_sentence(said) or read_move(said) or "達成値" in said:
        return True
    if said.isascii() and " " in said:
        return False
    return suggested_kind(said) is not ActionKind.FREE


def _frozen(nodes: list[_FormationNode]) -> tuple[Attachment, ...]:
    return tuple(Attachment(node.name, node.count, node.line, _frozen(node.equipment), node.marked) for node in nodes)
