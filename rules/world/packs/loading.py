"""Loading a pack's YAML into plain values that know their lines. The schema says what each value is.

YAML's own guesses are not used, so a label such as `no` or `1.10` stays text.
"""

import heapq
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import yaml

from rules import Refusal
from rules.i18n import gettext as _
from rules.i18n import listed
from rules.limits import NAME_CHARACTERS, POST_CHARACTERS
from rules.text import decode, fold
from rules.world.item_lines import nearest
from rules.world.packs import MOST_MEGABYTES, MOST_STEPS
from rules.world.packs.schema import PACK, STEP, Schema

MOST_BYTES = MOST_MEGABYTES * 2**20
_MOST_PROBLEMS, _DEEPEST, _MOST_COMPARED = 30, 20, 50
# A pack of the most steps has about half as many.
_MOST_VALUES = 500_000
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# YAML notices that one of these was never closed only on a later line.
_LEFT_OPEN = re.compile("quoted scalar|simple key|flow (mapping|sequence)")
# A key whose colon is full-width or has no plain space after it. YAML reads it as text that runs on.
_BAD_COLON = re.compile(r"[ -]*+\w++(：|:[^ ])")
# Indentation with a space that YAML takes for text. It notices only on the next line.
_BAD_INDENT = re.compile(r"[ -]*+[\u3000\u00a0][\s-]*+[a-z_]++:")
# Prose that YAML takes for markup, as it does the site's own `@name`, `[secret]` and `**bold**`.
_NEEDS_QUOTES = re.compile(
    r"[ -]*+(text|masters_text|summary|description|title|label|hint|name): ++(?![\"'|])([@*\[{`%>]|.*?: )"
)


class Keyed(dict[str, Any]):
    """A mapping of the file. It knows the line on which it begins, and the line of each key."""

    def __init__(self, line: int = 1) -> None:
        self.line = line
        self.lines: dict[str, int] = {}

    def line_of(self, key: str) -> int:
        return self.lines.get(key, self.line)

    def only(self, *keys: str) -> dict[str, Any]:
        return {key: self[key] for key in keys if key in self}


class Listed(list[Any]):
    """A list of the file. It knows the line of each of its items."""

    def __init__(self, items: Iterable[Any] = (), lines: Iterable[int] = ()) -> None:
        super().__init__(items)
        self.lines = list(lines)

    def with_lines(self) -> Iterator[tuple[Any, int]]:
        return zip(self, self.lines, strict=True)


def nearest_of_many(typed: str, names: Iterable[str]) -> str:
    """As `nearest`, but of thousands of names it compares only those that share the most pairs of letters."""
    pairs = set(pairwise(f" {typed.casefold()} "))

    def likeness(name: str) -> float:
        return len(pairs.intersection(pairwise(f" {name.casefold()} "))) / (len(typed) + len(name) + 1)

    return nearest(typed, heapq.nlargest(_MOST_COMPARED, names, key=likeness))


class Problems:
    """All that is wrong with a pack, by line."""

    def __init__(self) -> None:
        self._found: list[Refusal] = []

    def add(self, line: int, code: str, message: str, **details: object) -> None:
        self._found.append(Refusal(code, "%(why)s", why=message % details if details else message, line=line))
        if len(self._found) >= _MOST_PROBLEMS:
            self.require_none()

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Note a refusal as a problem of this line, and go on."""
        try:
            yield
        except Refusal as refusal:
            if refusal.code == "bad_pack":
                raise
            self.add(line, refusal.code, refusal.message)

    def require_none(self) -> None:
        if self._found:
            # What an alias repeats is found once for each use.
            distinct = {(problem.line, problem.message): problem for problem in self._found}
            found = sorted(distinct.values(), key=lambda problem: problem.line or 0)
            raise Refusal("bad_pack", _("The pack has problems, so none of it is used."), problems=found)


def _too_large() -> Refusal:
    message = _("A pack holds at most %(megabytes)s MB and %(steps)s steps, with every alias written out.")
    return Refusal("pack_too_large", message, megabytes=MOST_MEGABYTES, steps=MOST_STEPS)


def load(data: bytes, problems: Problems) -> Keyed:
    if len(data) > MOST_BYTES:
        raise _too_large()
    text, root = decode(data), None
    try:
        _require_small(text, problems)
        root = yaml.compose(text, yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        line = _line_at_fault(error, text)
        problems.add(line, "bad_yaml", _advice_on(_text_of_line(text, line)))
    except yaml.YAMLError:
        control = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]|\Z", text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        problems.add(line, "bad_yaml", _("This line has a control character in it."))
    problems.require_none()
    pack: Keyed = _Walk(problems).value(root or yaml.ScalarNode("", ""), PACK)
    problems.require_none()
    return pack


def _line_at_fault(error: yaml.MarkedYAMLError, text: str) -> int:
    mark = error.context_mark if _LEFT_OPEN.search(error.context or "") else error.problem_mark
    line = mark.line + 1 if mark else 1
    above = _text_of_line(text, line - 1)
    runs_on = _BAD_COLON.match(above) and "mapping values" in (error.problem or "")
    return line - 1 if runs_on or _BAD_INDENT.match(above) else line


def _text_of_line(text: str, line: int) -> str:
    return ["", *text.split("\n")][: line + 1][-1]


def _advice_on(line: str) -> str:
    if _NEEDS_QUOTES.match(line):
        return _("Put this text in quotation marks. YAML misreads text that begins with a symbol, or holds “: ”.")
    return _("This is not YAML. Check the colons, brackets and quotation marks, and indent with plain spaces.")


def _require_small(text: str, problems: Problems) -> None:
    """Refuse, before it is built, a document that is too deep or would expand too far."""
    # For each anchor, and for the document so far: how many values it has, and how many bytes of text.
    anchors: dict[str | None, tuple[int, int]] = {}
    values = size = 0
    opened: list[tuple[str | None, int, int]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, size))
            if len(opened) > _DEEPEST:
                message = _("Lists and keys are nested more than %(limit)s deep here.")
                problems.add(_line(event), "too_deep", message, limit=_DEEPEST)
                problems.require_none()
            # An alias inside its own anchor never ends.
            anchors[event.anchor] = (_MOST_VALUES, 0)
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, size_before = opened.pop()
            anchors[anchor] = (values - values_before, size - size_before)
        elif isinstance(event, yaml.ScalarEvent):
            length = len(event.value.encode())
            anchors[event.anchor] = (1, length)
            values, size = values + 1, size + length
        elif isinstance(event, yaml.AliasEvent):
            more_values, more_size = anchors.get(event.anchor, (1, 0))
            values, size = values + more_values, size + more_size
        if values > _MOST_VALUES or size > MOST_BYTES:
            raise _too_large()


def _line(node: yaml.Node | yaml.Event) -> int:
    return node.start_mark.line + 1 if node.start_mark else 1


class _Walk:
    def __init__(self, problems: Problems) -> None:
        self.problems, self.steps = problems, 0

    def value(self, node: yaml.Node, schema: Schema) -> Any:
        schema = PACK["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
        self.steps += schema is STEP
        if self.steps > MOST_STEPS:
            raise _too_large()
        # A key with nothing after it holds an empty mapping or list.
        is_empty = isinstance(node, yaml.ScalarNode) and not node.value
        if schema["type"] == "object":
            if isinstance(node, yaml.MappingNode) or is_empty:
                return self._mapping(node, schema)
            self.problems.add(_line(node), "bad_value", _("Keys and values belong here, as in “name: …”."))
        elif schema["type"] == "array":
            if isinstance(node, yaml.SequenceNode) or is_empty:
                return self._list(node.value, schema)
            self.problems.add(_line(node), "bad_value", _("A list belongs here, each line beginning with “- ”."))
        elif isinstance(node, yaml.ScalarNode):
            with self.problems.at(_line(node)):
                return _scalar(node.value, schema)
        else:
            message = _("One value belongs here. If the text begins with [ or {, put it in quotation marks.")
            self.problems.add(_line(node), "bad_value", message)
        return None

    def _list(self, nodes: list[yaml.Node], schema: Schema) -> Listed:
        most = schema["maxItems"]
        if len(nodes) > most:
            self.problems.add(_line(nodes[most]), "too_many", _("This list holds at most %(limit)s."), limit=most)
        return Listed((self.value(each, schema["items"]) for each in nodes[:most]), map(_line, nodes[:most]))

    def _mapping(self, node: yaml.Node, schema: Schema) -> Keyed:
        read, known = Keyed(_line(node)), schema.get("properties", {})
        required = schema.get("required", ())
        is_in_braces = isinstance(node, yaml.MappingNode) and node.flow_style
        for key_node, value_node in node.value:
            key, line = key_node.value if isinstance(key_node, yaml.ScalarNode) else "?", _line(key_node)
            shown = key[:NAME_CHARACTERS]
            of_value = known.get(key) or schema["additionalProperties"]
            if not of_value and is_in_braces and read and value_node.value == "" and ":" not in key:
                message = _("“%(key)s” was read as a key. Inside {…}, put text that holds a comma in quotation marks.")
                self.problems.add(line, "unknown_key", message, key=shown)
            elif not of_value:
                message = _("There is no key “%(key)s” here. Nearest: %(near)s.")
                self.problems.add(line, "unknown_key", message, key=shown, near=nearest(shown, known))
                # It may be a misspelling of one that is required.
                required = ()
            elif key in read:
                self.problems.add(line, "repeated_key", _("“%(key)s” is here twice."), key=shown)
            else:
                read[key], read.lines[key] = self.value(value_node, of_value), line
        for key in required:
            if read.get(key, "") == "":
                self.problems.add(read.line_of(key), "missing_key", _("“%(key)s” is missing here."), key=key)
        return read


def _scalar(text: str, schema: Schema) -> str | int | bool:
    word = fold(text[:100]).strip()
    if schema["type"] == "boolean":
        if word not in _FLAGS:
            raise Refusal("bad_value", _("Write true or false."))
        return _FLAGS[word]
    if schema["type"] == "integer":
        least, most = schema["minimum"], schema["maximum"]
        if not (re.fullmatch("[+-]?[0-9]{1,12}", word) and least <= int(word) <= most):
            if schema is PACK["properties"]["version"]:
                message = _("Write “version: %(version)s”. It is the version of the file's format, not of your pack.")
                raise Refusal("bad_amount", message, version=most)
            raise Refusal("bad_amount", _("Give a number from %(least)s to %(most)s."), least=least, most=most)
        return int(word)
    if "enum" in schema:
        if word not in schema["enum"]:
            raise Refusal("bad_value", _("“%(word)s” is not one of: %(all)s."), word=word, all=listed(schema["enum"]))
        return word
    if len(text) > schema["maxLength"] or "\x00" in text:
        raise Refusal("too_long", _("Write at most %(limit)s characters, and no NUL."), limit=schema["maxLength"])
    # Prose keeps the space with which a Japanese paragraph begins.
    return text.rstrip().lstrip("\n") if schema["maxLength"] == POST_CHARACTERS else text.strip()
