"""schemathesis sends what the schema allows, and what it forbids, at the demo's real rows."""

import os
from traceback import format_exception

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from accounts.tokens import create_token
from campaign.models import Scope
from tests.api.two_campaigns import Demo, undone
from web.api.operations import OPERATIONS

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = int(os.environ.get("EXAMPLES", "15"))


@pytest.fixture
def application(db):
    """Like Django's own test client, it leaves the test's connection open."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
@pytest.mark.long
def test_no_request_meets_a_server_error_or_an_answer_outside_the_schema(application):
    demo, faults, answered = Demo(), {}, []
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema", application)
    tokens = [create_token(demo.people[name].user, "fuzz", Scope.MASTER) for name in ("master", "player1")]

    def check(case):
        case.path_parameters = {name: demo.ids[name] for name in case.path_parameters or {}}
        # Any other value is refused before the body is read.
        case.headers.pop("Acting-For", None)
        for token in tokens:
            with undone():
                response = case.call(headers={"Authorization": f"Bearer {token}"})
            answered.append(response.status_code)
            case.validate_response(response, checks=CHECKS)
            if response.status_code not in (403, 404):
                break

    quickly = settings(
        max_examples=EXAMPLES, deadline=None, database=None, phases=[Phase.generate], suppress_health_check=HealthCheck
    )
    for declared in OPERATIONS:
        operation = schema[f"/api/v1/{declared.path}"][declared.method]
        cases = operation.as_strategy()
        if declared.fields:
            cases |= operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)
        try:
            seed(6)(quickly(given(cases)(check)))()
        except (Exception, BaseExceptionGroup) as fault:
            faults[operation.label] = "".join(format_exception(fault, limit=-3))

    assert faults == {}
    assert answered.count(200) > len(OPERATIONS)
    assert {400, 409, 422} <= set(answered)
