import json
import lzma
from functools import cache

import pytest
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from tests.archive.sites import RELEASES
from tests.released.promises import broken_promises

pytestmark = pytest.mark.slow

THREADS = "/api/v1/campaigns/{campaign_id}/threads"


def schema_of(release):
    return json.loads(lzma.decompress((release / "openapi.json.xz").read_bytes()))


@cache
def current():
    with translation.override("en"):
        return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={}))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_operation_parameter_field_and_value_is_still_offered_and_nothing_more_is_required(release):
    assert broken_promises(schema_of(release), current()) == []


def test_each_way_to_break_a_promise_is_noticed():
    old, new = schema_of(RELEASES[0]), schema_of(RELEASES[0])
    del new["paths"]["/api/v1/campaigns"]["get"]
    listing, starting = new["paths"][THREADS]["get"], new["paths"][THREADS]["post"]
    listing["parameters"] = [{"in": "query", "name": "sort", "required": True, "schema": {}}]
    body = starting["requestBody"]["content"]["application/json"]["schema"]
    shape = new["components"]["schemas"][body["$ref"].rpartition("/")[2]]
    del shape["properties"]["voice"]
    shape["properties"]["kind"] = {"type": "string", "enum": []}
    shape["properties"]["title"] = {"type": "integer"}
    shape["required"].append("colour")

    request = (f"POST {THREADS}", "request", "application/json")
    assert set(broken_promises(old, new)) >= {
        ("gone", "GET /api/v1/campaigns"),
        ("gone", f"GET {THREADS}", "query", "limit"),
        ("now required", f"GET {THREADS}", "query", "sort"),
        ("gone", *request, "voice"),
        ("gone", *request, "kind", "=", "'announcement'"),
        ("gone", *request, "title", "is", "string"),
        ("now required", *request, "colour"),
    }
