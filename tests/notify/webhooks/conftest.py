import json
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from notify import tasks
from notify.webhooks import Setup, create_webhook


@dataclass
class Received:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Received(self.path, self.headers, body))
        status, headers, answer = self.server.answers.pop(0) if self.server.answers else (self.server.status, {}, b"")
        self.send_response(status)
        for name, value in {"Content-Length": len(answer), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *args):
        pass


class Receiver(HTTPServer):
    """On loopback. Each of `answers` answers one request, and `status` the rest."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.received, self.answers, self.status = [], [], 200
        self.url = f"http://127.0.0.1:{self.server_port}/hook/very-secret-path"

    def take(self):
        taken, self.received = self.received, []
        return taken


@pytest.fixture
def receiver(settings):
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        settings.WEBHOOK_PRIVATE_HOSTS = {("127.0.0.1", server.server_port)}
        settings.SITE_URL = "https://voyage.example.org"
        yield server
        server.shutdown()


@pytest.fixture
def hook(receiver):
    return lambda person, **setup: create_webhook(person.call, Setup(**{"url": receiver.url, **setup}))


@pytest.fixture
def later(clock, receiver):
    """Let time pass, run the schedule, and return what arrived."""

    def run(**time):
        clock.passes(**time)
        tasks.send_webhooks()
        return receiver.take()

    return run
