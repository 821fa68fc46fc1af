"""Only services write. Everything else is read for the calls that would."""

import ast
from pathlib import Path

import pytest

from tests.support.packages import PACKAGES

ROOT = Path(__file__).parents[2]
READERS = {"views", "forms", "api", "rest", "bcdice", "selectors", "templatetags", "replay", "audit", "notices"}
WRITES = {"save", "create", "update", "delete", "bulk_create", "bulk_update", "get_or_create", "update_or_create"}


def writes_in(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr in WRITES:
            is_of_a_dict = call.func.attr == "update" and call.args
            if not is_of_a_dict and "commit=False" not in ast.unparse(call):
                yield call.lineno


def test_no_page_form_operation_selector_or_tag_writes_a_row():
    modules = [path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    readers = [path for path in modules if READERS & {*path.with_suffix("").parts} and "services" not in path.parts]
    assert Path("accounts/sign_in.py") in readers
    assert [f"{path}:{line}" for path in readers for line in writes_in((ROOT / path).read_bytes())] == []


@pytest.mark.parametrize("write", ["form.save()", "Lot.objects.filter(pk=1).update(price=0)", "row.delete()"])
def test_a_write_is_noticed(write):
    assert list(writes_in(f"context.update(more)\n{write}")) == [2]
