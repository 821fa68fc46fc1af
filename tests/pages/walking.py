"""Reading every route as one role: the pages with a session, and the API with a token."""

from dataclasses import dataclass, field

from django.test import Client
from django.urls import resolve

from accounts.tokens import create_token, make_feed_key
from campaign.models import Scope
from fleet.catalog_import import catalog_imports
from fleet.corrections import stopped_voids
from fleet.models import Fleet
from rules.voyage.succession import LEADERLESS
from tests.cast import signed_in
from tests.pages.planted import DRAFT_BOX, STEM
from tests.pages.routes import filled, routes
from web.api.operations import OPERATIONS, PARAMETER
from web.pages import viewing_as_key
from web.unsent_forms import writer_of

API = "/api/v1/"
# Pages that answer a form without carrying it out.
_PREVIEWS = {"comment", "new_thread", "move", "rule_on_action", "rule_unprompted", "table_write"}


@dataclass
class Role:
    client: Client = field(default_factory=Client)
    headers: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)

    @classmethod
    def of(cls, member, viewing_as=None):
        role = cls(signed_in(member.user), query={"writer": writer_of(member.user), "key": make_feed_key(member)})
        role.headers["Authorization"] = f"Bearer {create_token(member.user, 'walk', Scope.MASTER)}"
        if viewing_as:
            role.headers["Acting-For"] = str(viewing_as.pk)
            session = role.client.session
            session[viewing_as_key(member.campaign_id)] = viewing_as.pk
            session.save()
        return role


@dataclass(frozen=True)
class Visit:
    route: str
    address: str
    names_a_row: bool
    query: dict
    # The body of a POST that changes nothing.
    sent: dict | None = None
    is_paged: bool = False

    def answers(self, role):
        # One route that crashes must not hide what the others leak.
        role.client.raise_request_exception = False
        if self.route.startswith(API):
            yield from self._from_the_api(role)
        elif self.sent is None:
            yield role.client.get(self.address, role.query | self.query)
        else:
            yield role.client.post(self.address, self.sent)

    def _from_the_api(self, role):
        if self.sent is not None:
            yield role.client.post(self.address, self.sent, "application/json", headers=role.headers)
            return
        query = self.query
        while True:
            yield (response := role.client.get(self.address, query, headers=role.headers))
            if not (self.is_paged and response.status_code == 200 and response.json()["has_more"]):
                return
            query = query | {"cursor": response.json()["cursor"]}


def visits(planted):
    """Every way to read. Of the API's routes, only those that do nothing but write are left out."""
    numbers, rows = [post.number for post in planted.posts], planted.rows
    words = {"number": numbers, "format": ["csv"], "game": ["hero"], "move": ["set_sail", "command_foe"]}
    asking_for_all = {"q": STEM, "secrets": 1, "after": 0, "since": 0, "place": DRAFT_BOX}
    pointing_at_all = {"preview": 1, "text": " ".join(f">>{number}" for number in numbers)}
    for route, names, _view in routes():
        declared = [each for each in OPERATIONS if API + PARAMETER.sub(r"%(\1)s", each.path) == route]
        names_a_row = any(name.endswith("_id") for name in names)
        # Post numbers mean something only in the thread that they are from.
        chosen = [planted.thread, planted.campaign] if "number" in names else rows
        if "/succession" in route:
            chosen = Fleet.objects.filter(phase__in=LEADERLESS)
        if "/stops/%(number)s" in route:
            chosen = stopped_voids(planted.master.viewer)
        if "imports/" in route:
            chosen = [planted.campaign, *catalog_imports(planted.master.viewer)]
        for address in filled(route, names, chosen, words | ({"number": [1]} if "/stops/" in route else {})):
            here, name = (route, address, names_a_row), resolve(address).url_name
            for operation in declared:
                if operation.method == "GET":
                    yield Visit(*here, _api_query(operation), is_paged=operation.is_paged)
                elif not operation.writes:
                    # An example's ids are of no row here.
                    sent = {key: value for key, value in operation.example.items() if "_id" not in key}
                    yield Visit(*here, {}, sent | ({"fleet_id": planted.player.fleet.pk} if "/trial" in route else {}))
            if not declared:
                yield Visit(*here, {"q": STEM} if name == "search" else asking_for_all)
            if name in _PREVIEWS:
                yield Visit(*here, {}, pointing_at_all)
            if name == "comment" and address.startswith(f"/threads/{planted.thread.pk}/"):
                yield from (Visit(*here, {"quote": number}) for number in numbers)


def _api_query(operation):
    taken = operation.fields().fields if operation.fields else {}
    query = {name: value for name, value in {"q": STEM, "secrets": "true"}.items() if name in taken}
    return query | ({"limit": 200} if operation.is_paged else {})


def content_of(response):
    return response.getvalue() + response.serialize_headers()
