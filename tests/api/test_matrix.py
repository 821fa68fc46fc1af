"""Every declared operation, as every role and token scope, and with another campaign's ids."""

import json
from itertools import product

import pytest
from django.db import connection
from django.test import Client
from rest_framework.serializers import ListField, ListSerializer, Serializer

from accounts.tokens import create_token
from campaign.models import Campaign, Scope
from tests.api.client import check_against_schema
from tests.api.two_campaigns import SECRET, Demo, Elsewhere, undone
from web.api.fields import RowId
from web.api.operations import OPERATIONS, SUBJECTS

pytestmark = pytest.mark.slow

SCOPES = ("read", "play", "master")
ON_ROWS = [operation for operation in OPERATIONS if operation.parameters]
# All that a member with no fleet, no seat and no post can do to what belongs to others.
OPEN_TO_ANY_MEMBER = {
    *("quit_campaign", "declare_leave", "start_thread", "post_comment", "make_character", "add_webhook"),
    *("mark_thread_read", "mark_campaign_read", "mark_notifications_seen"),
}


@pytest.fixture(scope="module")
def demos(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield Demo(), Elsewhere()


@pytest.fixture
def other(demos, db):
    return demos[1]


@pytest.fixture
def demo(demos, db):
    return demos[0]


def bearing(person, scope, **limits):
    token = create_token(person.user, "matrix", Scope(scope), **limits)
    return Client(headers={"Authorization": f"Bearer {token}"})


def count_events():
    """In SQL, since building the query would cost ten times as much as running it."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM campaign_event")
        return cursor.fetchone()[0]


def send(client, operation, ids, fields=None):
    """Its effects are undone, so that every request meets the same game."""
    path = "/api/v1/" + operation.path.format_map(ids)
    with undone():
        if operation.method == "GET":
            return client.get(path, fields)
        body = json.dumps(dict(operation.example) if fields is None else fields)
        before = count_events()
        response = client.generic(operation.method, path, body, "application/json")
        assert (operation.writes and response.status_code == 200) or count_events() == before, path
        return response


def with_rows(field, value, choose):
    """An example, with each id in it replaced by `choose(field)`."""
    if isinstance(field, RowId):
        return choose(field)
    if isinstance(field, ListField | ListSerializer) and isinstance(value, list):
        return [with_rows(field.child, each, choose) for each in value]
    if isinstance(field, Serializer) and isinstance(value, dict):
        return {name: with_rows(field.fields[name], each, choose) for name, each in value.items()}
    return value


def sound_fields(demo, operation):
    if operation.fields is None or operation.method == "GET":
        return None
    return with_rows(operation.fields(), dict(operation.example), lambda row: getattr(demo.row(row.shown), "pk", 1))


@pytest.fixture(scope="module")
def bodies(demos):
    return {operation.handle: sound_fields(demos[0], operation) for operation in OPERATIONS}


@pytest.fixture
def walk(demo, bodies):
    def answers(client, operations=OPERATIONS):
        return {each.handle.__name__: send(client, each, demo.ids, bodies[each.handle]) for each in operations}

    return answers


def statuses(answers):
    return {name: response.status_code for name, response in answers.items()}


def code(response):
    return "" if response.status_code == 200 else response.json()["code"]


def other_than(answers, *expected):
    return {name: status for name, status in statuses(answers).items() if status not in expected}


def test_the_demo_has_a_row_for_every_parameter(demo):
    assert set(demo.ids) == set(SUBJECTS) >= {name for operation in OPERATIONS for name in operation.parameters}


def test_neither_a_session_nor_a_token_for_rolling_opens_anything(demo, walk):
    owner = demo.people["master"]
    for client in (owner.client, bearing(owner, "roll")):
        assert other_than(walk(client), 401) == {}


def test_to_an_outsider_and_to_one_who_has_left_nothing_exists(demo, other, walk):
    for person, scope in product((other.master, demo.people["former"]), SCOPES):
        answers = walk(bearing(person, scope))
        assert other_than({each.handle.__name__: answers[each.handle.__name__] for each in ON_ROWS}, 404) == {}
        assert not [name for name, each in answers.items() if f'"campaign_id":{demo.campaign_id},' in each.text]


def test_a_token_for_one_campaign_does_not_reach_its_owners_other_one(demo, other, walk):
    owner, elsewhere = demo.people["master"], Campaign.objects.get(pk=other.campaign_id)
    elsewhere.members.create(user=owner.user, is_master=True)
    client = bearing(owner, "master", campaign=elsewhere)

    assert other_than(walk(client, ON_ROWS), 404) == {}
    answers = walk(client, [each for each in OPERATIONS if not each.parameters])
    assert code(answers["create_campaign"]) == "scope_too_narrow"
    assert not [name for name, each in answers.items() if f'"campaign_id":{demo.campaign_id},' in each.text]


@pytest.mark.parametrize("name", ["master", "master2", "player1", "player2", "newcomer"])
def test_each_scope_gives_each_member_what_it_should_and_no_more(demo, walk, name):
    person = demo.people[name]
    reading, playing, whole = (walk(bearing(person, scope)) for scope in SCOPES)

    for operation in OPERATIONS:
        narrow, middle, wide = (answers[operation.handle.__name__] for answers in (reading, playing, whole))
        check_against_schema(operation.method, wide.request["PATH_INFO"], wide)
        expected = "scope_too_narrow" if operation.writes and wide.status_code != 404 else code(wide)
        assert code(narrow) == expected, operation.path
        if not person.member.is_master:
            assert code(middle) in (code(wide), "scope_too_narrow"), operation.path
    for answers in (reading, playing, whole):
        telling = [operation for operation, response in answers.items() if SECRET.encode() in response.content]
        assert "get_post" in telling if name in ("master", "player1") else telling == []
    if name == "newcomer":
        writes = [each.handle.__name__ for each in OPERATIONS if each.writes]
        done = {each for each in writes if 200 in (playing[each].status_code, whole[each].status_code)}
        assert done - {"apply_for_fleet", "declare_leave"} == OPEN_TO_ANY_MEMBER - {"declare_leave"}


def test_with_a_token_for_playing_the_owner_is_no_more_than_a_player(demo, walk):
    owner = demo.people["master"]
    playing = walk(bearing(owner, "play"))
    type(owner.member).objects.filter(pk=owner.member.pk).update(is_master=False, is_owner=False)
    demoted = statuses(walk(bearing(owner, "play")))

    differing = {name: code(playing[name]) for name, status in statuses(playing).items() if status != demoted[name]}
    assert set(differing.values()) == {"scope_too_narrow"}, differing


def test_no_path_has_a_second_id_that_could_be_another_campaigns():
    assert [each.path for each in OPERATIONS if len(each.parameters) > 1] == []


def foreign_values(field, other):
    """For each id anywhere in this field, the smallest value that holds another campaign's there."""
    if isinstance(field, RowId):
        yield field.shown(other.master.viewer).latest("pk").pk
    elif isinstance(field, ListField | ListSerializer):
        yield from ([value] for value in foreign_values(field.child, other))
    elif isinstance(field, Serializer):
        for name, inner in field.fields.items():
            yield from ({name: value} for value in foreign_values(inner, other))


def test_another_campaigns_id_in_a_body_or_a_filter_is_unknown(demo, other):
    clients, tried = [bearing(demo.people[name], "master") for name in ("master", "master2", "player1")], 0
    for operation in OPERATIONS:
        for fields in foreign_values(operation.fields(), other) if operation.fields else ():
            answers = (send(client, operation, demo.ids, fields) for client in clients)
            problem = next(answer for answer in answers if answer.status_code != 404).json()
            assert "unknown_id" in [each["code"] for each in problem.get("problems", [])], (operation.path, fields)
            tried += 1
    assert tried > 30


def test_no_list_asks_the_database_once_for_each_row(demo):
    client, asked, repeated = bearing(demo.people["master"], "read"), [], {}

    def note(execute, sql, *rest):
        asked.append(sql)
        return execute(sql, *rest)

    for operation in (each for each in OPERATIONS if each.is_paged):
        asked.clear()
        with connection.execute_wrapper(note):
            send(client, operation, demo.ids, {"limit": 200})
        repeated |= {sql: operation.path for sql in asked if asked.count(sql) > 2}
    assert repeated == {}
