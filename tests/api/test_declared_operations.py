"""What holds for every operation, read from their declarations."""

import json
from types import SimpleNamespace

import pytest
from drf_spectacular.drainage import GENERATOR_STATS

from campaign.models import Waiting
from logbook.moves import MOVE_FORMS
from rules.voyage.moves import MOVES, Move, Role
from tests.api.client import schema
from tests.pages.scenes import SCENES
from web.api.fields import WaitingSerializer
from web.api.operations import OPERATIONS
from web.api.problems import as_problem


def test_every_move_of_the_table_has_an_operation():
    in_table = {move for row in MOVES.values() for role in Role for move in row.of(role)}
    assert in_table == set(Move)
    assert in_table - {move for operation in OPERATIONS for move in operation.moves} == set()


def test_every_field_has_a_type_and_no_two_shapes_share_a_name():
    schema()
    assert not GENERATOR_STATS


def test_every_operation_has_a_name_and_a_route_of_its_own_and_a_manual():
    assert len({operation.handle.__name__ for operation in OPERATIONS}) == len(OPERATIONS)
    assert len({(operation.method, operation.path) for operation in OPERATIONS}) == len(OPERATIONS)
    assert [each.path for each in OPERATIONS if not each.handle.__doc__ or each.path.endswith("/")] == []


def test_names_keep_to_the_conventions():
    shapes = schema()["components"]["schemas"].values()
    fields = {name for shape in shapes for name in shape.get("properties", ())}
    assert [name for name in fields if "is" in name.split("_")] == []
    assert [
        each.path for each in OPERATIONS if each.is_paged != each.handle.__name__.startswith(("list", "search"))
    ] == []
    assert {each.handle.__name__.partition("_")[0] for each in OPERATIONS if each.method == "PATCH"} == {"change"}


def test_errors_are_described_once_and_no_shape_borrows_a_base_class_description():
    operations = [each for path in schema()["paths"].values() for each in path.values()]
    assert {key for each in operations for key in each["responses"]["404"]} == {"$ref"}
    assert [
        name for name in ("Campaign", "NewCampaign") if "description" in schema()["components"]["schemas"][name]
    ] == []


def test_every_body_has_an_example_that_is_wrong_in_nothing_but_its_ids(world, master):
    # It stands for whatever a request revises.
    subject = SimpleNamespace(spec=world.entry("砲艇").spec, profile="", retired=False, leader_id=None, guest=None)
    for operation in OPERATIONS:
        if operation.fields and operation.method != "GET":
            assert operation.example, operation.path
            body = operation.fields(data=operation.example, context={"viewer": master.viewer, "subject": subject})
            try:
                body.is_valid(raise_exception=True)
            except Exception as error:
                problems = json.loads(as_problem(error).content)["problems"]
                assert {each["code"] for each in problems} == {"unknown_id"}, (operation.path, problems)


@pytest.mark.parametrize(
    ("subject", "waits"),
    [
        ("fleet", "new_fleet revise_fleet choose_successor succession"),
        ("voyage", "stage place formation entry pick casualties damage_question report result repair"),
        ("action", "action contested_retreat"),
        ("trade", "trade_answer trade_approval"),
        ("scene", "challenge wager"),
        ("guest", "guest_fate"),
        ("event", "flagged_ruling"),
    ],
)
def test_a_waiting_row_says_what_its_subject_is(subject, waits):
    assert {WaitingSerializer().get_subject(Waiting(kind=kind, subject_id=1)) for kind in waits.split()} == {subject}


def test_every_move_of_the_voyage_page_has_a_scene():
    assert set(MOVE_FORMS) <= set(SCENES)


def test_the_schema_marks_whatever_a_page_asks_about_first():
    operations = [operation for path in schema()["paths"].values() for operation in path.values()]
    marked = {operation["operationId"] for operation in operations if operation.get("x-asks-first")}

    spending = {"buy_from_catalog", "recruit", "sell_items", "buy_lot", "propose_trade", "accept_trade"}
    assert spending | {"cancel_voyage", "write_entry", "make_table_move", "delete_saved_offer"} <= marked
    assert {form.makes.carry_out.__name__ for form in MOVE_FORMS.values() if "question" in vars(form)} <= marked
    assert not {"conclude_voyage", "post_comment"} & marked
