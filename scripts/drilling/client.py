"""A bot's connection: it tries until it has an answer, always with the same key, and notes what it was told."""

import random
import secrets
import threading
import time
from collections.abc import Sequence
from typing import Any

import httpx

from examples.bot import Person
from scripts.drilling.record import Record, Write
from scripts.drilling.waiting import PATIENCE, DrillFailed

THINKING_SECONDS = 0.1
# This share of the answers is treated as lost on the way, so that repeats do not depend on a kill's timing.
DROPPED_ANSWERS = 0.1


class Refused(Exception):
    pass


class Stopped(Exception):
    pass


class Client(Person):
    def __init__(self, http: httpx.Client, ports: Sequence[int], token: str, record: Record, stop: threading.Event):
        self.http, self.ports, self.record, self.stop = http, ports, record, stop
        self.headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}

    def send(self, method: str, path: str, **options: Any) -> Any:
        self._think()
        return self._answer(method, path, {}, **options)

    def post(self, path: str, **body: Any) -> Any:
        if path.endswith("/preview"):
            return self.send("POST", path, json=body)
        self._think()
        write = Write(f"drill{secrets.token_hex(12)}", path, has_words="text" in body)
        if write.has_words:
            body["text"] += f"\n\n{write.key}"
        headers = {"Idempotency-Key": write.key, "Dice-Nonce": secrets.token_hex(16)}
        write.events.append(self._answer("POST", path, headers, json=body))
        self.record.writes.append(write)
        if random.random() < DROPPED_ANSWERS:
            try:
                write.events.append(self._answer("POST", path, headers, json=body))
            except Refused as refusal:
                self.record.failures.append(f"a repeat was refused: {refusal}")
        return write.events[0]

    def _think(self) -> None:
        """A bot stops only between requests, so the fate of every write is known."""
        if self.stop.wait(random.uniform(0, 2 * THINKING_SECONDS)):
            raise Stopped

    def _answer(self, method: str, path: str, headers: dict[str, str], **options: Any) -> Any:
        deadline = time.monotonic() + 2 * PATIENCE
        while time.monotonic() < deadline:
            if self.http.is_closed:
                raise Stopped
            response = self._try(method, path, headers, **options)
            if response is None or response.is_server_error:
                time.sleep(0.25)
            elif response.is_success:
                return response.json()
            elif response.status_code in (409, 422):
                raise Refused(f"{method} {path}: {response.text}")
            else:
                raise DrillFailed(f"{method} {path}: {response.status_code} {response.text}")
        raise DrillFailed(f"{method} {path} was never answered")

    def _try(self, method: str, path: str, headers: dict[str, str], **options: Any) -> httpx.Response | None:
        port, is_write = random.choice(self.ports), bool(headers)
        with self.record.lock:
            self.record.in_flight[port] += is_write
        try:
            url = f"http://127.0.0.1:{port}/api/v1/{path}"
            response = self.http.request(method, url, headers=self.headers | headers, **options)
        except httpx.TransportError as error:
            if is_write and not isinstance(error, httpx.ConnectError):
                self.record.count("interrupted")
            return None
        finally:
            with self.record.lock:
                self.record.in_flight[port] -= is_write
        if response.status_code == 503:
            self.record.count("unavailable")
        elif response.is_server_error:
            request_id = response.headers.get("X-Request-ID")
            self.record.failures.append(f"{method} {path} was answered {response.status_code} [{request_id}]")
        if "Idempotent-Replayed" in response.headers:
            self.record.count("replayed")
        return response
