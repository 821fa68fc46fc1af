"""Pages, forms and the API's reads and serializers write no row themselves. They call a function that does."""

import ast
from pathlib import Path

import pytest

from tests.support.packages import PACKAGES

ROOT = Path(__file__).parents[2]
WRITES = {"save", "create", "update", "delete", "bulk_create", "bulk_update", "get_or_create", "update_or_create"}
# Each changes one row of a person's own, which is no part of a campaign and so needs no lock.
OUTSIDE_THE_GAME = {"release_held_files", "switch_language", "unsubscribe_page", "subscribe"}
OUTSIDE_THE_GAME |= {"push_buttons", "_forget_on_sign_out", "_follow_session"}


def writes_in(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr in WRITES:
            is_of_a_dict = call.func.attr == "update" and call.args
            if not is_of_a_dict and "commit=False" not in ast.unparse(call):
                yield call.lineno


def only_reads(definition):
    if isinstance(definition, ast.ClassDef):
        return definition.name.endswith(("Form", "Serializer"))
    first = definition.args.args[:1] if isinstance(definition, ast.FunctionDef) else []
    return [each.arg for each in first] in (["request"], ["viewer"], ["context"])


def test_no_page_form_serializer_or_tag_writes_a_row():
    modules = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    readers = [each for path in modules for each in ast.parse(path.read_bytes()).body if only_reads(each)]
    assert {"voyage_page", "EntryForm", "list_offers"} < {each.name for each in readers}
    assert {each.name for each in readers if any(writes_in(ast.unparse(each)))} == OUTSIDE_THE_GAME


@pytest.mark.parametrize("write", ["form.save()", "Lot.objects.filter(pk=1).update(price=0)", "row.delete()"])
def test_a_write_is_noticed(write):
    assert list(writes_in(f"context.update(more)\n{write}")) == [2]
