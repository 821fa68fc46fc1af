"""A change to the models must say what becomes of it in an archive."""

import ast
import re
from pathlib import Path

import pytest
from django.apps import apps
from django.db.models import Field

from campaign import kinds
from campaign.jobs import JOBS
from operations.archive.checks import RowReader
from operations.archive.layout import JOB_SUBJECTS, LEFT_OUT, NOUNS, TABLES, TOPICS
from tests.support.packages import PACKAGES

ROOT = Path(__file__).parents[2]
SOURCES = [path for package in PACKAGES for path in (ROOT / package).glob("*.py")]


def test_every_model_is_carried_or_named_as_left_out():
    named = [table.label for table in TABLES] + " ".join(LEFT_OUT.values()).split()
    assert sorted(named) == sorted(model._meta.label for model in apps.get_models())


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_every_field_is_carried_or_named_as_left_behind(table):
    implied = ["id", "campaign"] if table.owner == "campaign" else ["id"]
    named = [
        *implied,
        *(field.name for field in map(table.field, table.columns()) if field),
        *table.not_carried.split(),
    ]
    assert sorted(named) == sorted(field.name for field in table.model._meta.get_fields() if isinstance(field, Field))
    # It fails on a type of field that it cannot check.
    RowReader(table, 1)


def test_the_subject_of_every_job_and_of_every_owed_move_has_a_table():
    assert set(JOBS) == set(JOB_SUBJECTS)
    assert {wait.subject for wait in kinds.WAITS.values()} <= set(NOUNS)
    assert {*NOUNS.values(), *JOB_SUBJECTS.values(), *TOPICS.values()} <= {None, *(table.name for table in TABLES)}


def test_every_key_under_which_an_event_is_given_an_id_has_a_table():
    calls = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    telling = [call for call in calls if re.search(r"(record|tell|log|log_voyage)$", ast.unparse(call.func))]
    keys = {keyword.arg for call in telling for keyword in call.keywords if keyword.arg}
    nouns = {match[1] for key in keys if (match := re.fullmatch(r"(\w+)_ids?", key))}
    assert {"voyage", "offer", "table"} < nouns <= set(NOUNS)


def test_the_manual_lists_every_table_with_its_columns():
    manual = (ROOT / "docs/archive.md").read_text(encoding="utf-8")
    listed = {name: columns.split() for name, columns in re.findall(r"^\| `(\w+)` \| `?([\w ]*)`? \|$", manual, re.M)}
    assert listed == {table.name: table.columns() for table in TABLES}
