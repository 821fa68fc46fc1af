"""Reading the whole site twice, to find the pages that differ."""

import re
from contextlib import contextmanager

from django.db import transaction
from django.test import Client

from tests.pages.walking import Role

# What differs between any two requests.
FRESH = re.compile(
    r'(name="(csrfmiddlewaretoken|key|writer)" value|data-writer)="[^"]*"'
    r'|"csrf": "[^"]*"'
    r"|X-CSRFToken[^}]*|just now|(waiting )?\d+\s(minutes?|分)"
)
# A workbook holds the time at which it was made.
WORKBOOK = ".xlsx"


def read(members, ways):
    roles = {name: Role.of(member) for name, member in members.items()} | {"spectator": Role(Client())}
    pages = {}
    for name, role in roles.items():
        role.query.pop("key", None)
        for number, way in enumerate(ways):
            answer = role.client.get(way.address, way.query, headers=role.headers | {"Accept-Language": "en"})
            text = answer.get("Location", "") + answer.getvalue().decode(errors="replace")
            pages[name, number, way.route] = answer.status_code, FRESH.sub("", text)
    return pages


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def first_difference(one, other):
    # A cursor is an id in disguise. An invitation's id is the one thing in the log that does not travel.
    # A QR code holds the address that stands beside it.
    disguised = r'"invitation_id":\w+|"cursor":"[^"]*"|<path stroke="#000" d="[^"]*"'
    one, other = (re.sub(disguised, "", text) for text in (one, other))
    at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), len(other))
    return None if one == other else (one[max(at - 60, 0) : at + 60], other[max(at - 60, 0) : at + 60])
