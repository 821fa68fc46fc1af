"""HTTP by hand, for requests that no library would send: cut short, stalled, or in pieces."""

import json
import socket
from http.client import HTTPResponse

from tests.support.site import PATIENCE

_OWNER = """
from campaign.models import User
from campaign.models import Scope
from accounts.tokens import create_token
print(create_token(User.objects.create_user("owner", password="right", is_superuser=True), "tests", Scope.MASTER))
"""
CHUNKED = {"Transfer-Encoding": "chunked"}
LAST_CHUNK = b"0\r\n\r\n"


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def answer_on(connection):
    """The response, with its `text`. The connection is closed."""
    with connection, HTTPResponse(connection) as response:
        response.begin()
        response.text = response.read().decode()
    return response


class Wire:
    """The owner of a served site, who has a token and the password `right`."""

    def __init__(self, site):
        self.site, self.token = site, site.python(_OWNER)

    def connect(self):
        return socket.create_connection(("127.0.0.1", int(self.site.port)), timeout=PATIENCE)

    def begin(self, method, path, headers, body=b""):
        """Send the head of a request and `body`, whatever the head says of it. Returns the open connection."""
        usual = {"Host": "localhost", "Authorization": f"Bearer {self.token}", "Accept-Language": "en"}
        lines = [f"{name}: {value}" for name, value in (usual | {"Content-Type": "application/json"} | headers).items()]
        connection = self.connect()
        connection.sendall("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode() + body)
        return connection

    def send(self, method, path, body=b"", headers=None):
        return answer_on(self.begin(method, path, {"Content-Length": len(body), **(headers or {})}, body))

    def api(self, method, path, **fields):
        """The JSON of an answer that has to be a success."""
        answer = self.send(method, f"/api/v1/{path}", json.dumps(fields).encode() if fields else b"")
        assert answer.status == 200, answer.text
        return json.loads(answer.text)

    def campaigns(self):
        return [campaign["name"] for campaign in self.api("GET", "campaigns")["results"]]
