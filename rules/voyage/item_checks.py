"""What makes one item valid, whether it comes from a file or from a form."""

import re
from collections.abc import Iterator

from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.text import fold, fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind

NUMBERS = ("price", "crew", "slots", "power", "arms", "culture", "wit", "craft", "intel", "chart_shift")

# Well within the 32,767 characters that a spreadsheet cell holds, even when every one of them takes two.
DESCRIPTION_CHARACTERS = 10_000
LAST_PLACE = 13

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE_BREAK_OR_TAB = re.compile("[\t\n\r\u2028\u2029]")


def check_spec(spec: ItemSpec) -> list[Refusal]:
    """Everything wrong with an item; each refusal's `column` detail is the name of the field at fault."""
    return [*_name_problems(spec.name), *_number_problems(spec), *_chart_problems(spec), *_text_problems(spec)]


def number_too_large(**details: object) -> Refusal:
    message = _("A number must be between -%(limit)s and %(limit)s.")
    return Refusal("number_too_large", message, problems=(), limit=f"{LARGEST_NUMBER:,}", **details)


def _name_problems(name: str) -> Iterator[Refusal]:
    if not fold_name(name):
        yield Refusal("name_missing", _("The item has no name."), column="name")
    if _LINE_BREAK_OR_TAB.search(name):
        yield Refusal("name_has_line_break", _("An item's name cannot hold a line break or a tab."), column="name")
    if {"【", "】"} & set(fold(name)):
        message = _("An item's name cannot hold 【 or 】, because players write it inside those brackets.")
        yield Refusal("name_has_brackets", message, column="name")


def _text_problems(spec: ItemSpec) -> Iterator[Refusal]:
    for field, limit in (("name", NAME_CHARACTERS), ("description", DESCRIPTION_CHARACTERS)):
        text: str = getattr(spec, field)
        if len(text) > limit:
            message = _("This is %(length)s characters long, and the limit is %(limit)s.")
            yield Refusal(f"{field}_too_long", message, column=field, length=len(text), limit=limit)
        if control := _CONTROL.search(text):
            message = _("Remove the control character %(character)s.")
            yield Refusal("control_character", message, column=field, character=f"U+{ord(control[0]):04X}")
        elif text != text.strip():
            yield Refusal("untrimmed_text", _("Remove the blank space at the start or the end."), column=field)


def _number_problems(spec: ItemSpec) -> Iterator[Refusal]:
    for field in NUMBERS:
        number: int = getattr(spec, field)
        if number < 0 and field in ("price", "crew", "slots"):
            yield Refusal("negative_number", _("This number cannot be negative."), column=field)
        elif abs(number) > LARGEST_NUMBER:
            yield number_too_large(column=field)


def _chart_problems(spec: ItemSpec) -> Iterator[Refusal]:
    names_a_place = spec.chart_place is not None
    if spec.kind is not Kind.CHART:
        filled = {"chart_shift": spec.chart_shift != 0, "chart_place": names_a_place, "reusable": spec.reusable}
        for field in (field for field in filled if filled[field]):
            yield Refusal("only_for_charts", _("Only a chart (海図) can have this. Leave it empty."), column=field)
    elif not 0 <= (spec.chart_place or 0) <= LAST_PLACE:
        message = _("Give a row of the place table, from 0 to %(last)s.")
        yield Refusal("no_such_place", message, column="chart_place", last=LAST_PLACE)
    elif names_a_place and spec.chart_shift:
        message = _("A chart either shifts the place roll or names a place, not both.")
        yield Refusal("chart_does_both", message, column="chart_place")
