"""A client that holds every answer against the OpenAPI schema."""

import json
import re
from functools import cache

from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

from accounts.tokens import create_token
from campaign.models import Scope


@cache
def schema():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str), object_hook=_or_null)


def _or_null(shape):
    """JSON Schema has no `nullable`."""
    return {"anyOf": [shape, {"type": "null"}]} if shape.get("nullable") is True else shape


def check_against_schema(method, path, response):
    route = re.sub(r"/\d+", "/{}", path)
    (operations,) = [each for name, each in schema()["paths"].items() if re.sub(r"{\w+}", "{}", name) == route]
    answer = operations[method.lower()]["responses"][str(response.status_code)]
    if "$ref" in answer:
        answer = schema()["components"]["responses"][answer["$ref"].rpartition("/")[2]]
    shape = answer["content"][response["Content-Type"].partition(";")[0]]["schema"]
    if "json" in response["Content-Type"]:
        Draft202012Validator(shape | {"components": schema()["components"]}).validate(response.json())


class Api:
    """`get`, `post`, `put` and `delete` insist on success and return the body. `send` returns any response."""

    def __init__(self, person, scope="master"):
        token = create_token(person.user, "test", Scope(scope))
        self.client = Client(headers={"Authorization": f"Bearer {token}", "Accept-Language": "en"})

    def send(self, method, path, fields=None, headers=None):
        path = f"/api/v1/{path}"
        if method == "GET":
            response = self.client.get(path, fields, headers=headers)
        else:
            body = "" if fields is None else json.dumps(fields)
            response = self.client.generic(method, path, body, "application/json", headers=headers)
        check_against_schema(method, path, response)
        return response

    def _body(self, method, path, fields):
        response = self.send(method, path, fields)
        assert response.status_code == 200, response.json()
        return response.json()

    def get(self, path, /, **query):
        return self._body("GET", path, query)

    def all(self, path, /, **query):
        return self.get(path, limit=200, **query)["results"]

    def post(self, path, /, **body):
        return self._body("POST", path, body)

    def put(self, path, /, **body):
        return self._body("PUT", path, body)

    def delete(self, path):
        return self._body("DELETE", path, None)

    def refusal(self, method, path, /, **fields):
        response = self.send(method, path, fields)
        return response.status_code, response.json().get("code")
