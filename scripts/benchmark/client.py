"""One browser tab: a kept-alive connection and its cookies."""

import html
import json
import re
import secrets
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode

from scripts.benchmark.processes import Failure, require

_TAG = re.compile(r"<[^>]*>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
# Granian closes a connection that has been idle for 30 seconds.
_IDLE_SECONDS = 25


@dataclass(frozen=True)
class Answer:
    path: str
    status: int
    text: str
    location: str
    started: float
    seconds: float

    def require(self, *marks: str) -> None:
        for mark in marks:
            require(mark in self.text, f"{self.path} lacks {mark}.")

    def require_posts(self, posts: list[str]) -> None:
        """Every line of every post, in order."""
        words, place = _TAG.sub("", self.text), 0
        for line in (line for post in posts for line in post.split()):
            place = words.find(line.strip("[]"), place)
            require(place >= 0, f"{self.path} lacks {line}")

    def hidden_fields(self, action: str) -> dict[str, str]:
        """Those of the form whose opening tag holds `action`."""
        form = re.search(rf"<form[^>]*{re.escape(action)}.*?</form>", self.text, re.DOTALL)
        if form is None:
            raise Failure(f"{self.path} has no form for {action}.")
        inputs = (dict(_ATTRIBUTE.findall(tag)) for tag in re.findall(r"<input[^>]*>", form[0]))
        return {each["name"]: html.unescape(each.get("value", "")) for each in inputs if each.get("type") == "hidden"}

    @property
    def poll(self) -> str:
        """The address that the page asks next."""
        tag = re.search(r"<[^>]* data-poll[^>]*>", self.text)
        if tag is None:
            raise Failure(f"{self.path} does not poll.")
        return html.unescape(dict(_ATTRIBUTE.findall(tag[0]))["hx-get"])


class Tab:
    def __init__(self, port: int, session: str = "", token: str = "") -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self._cookies = SimpleCookie({"sessionid": session} if session else {})
        self._headers = {"Accept-Language": "ja"} | ({"Authorization": f"Bearer {token}"} if token else {})
        self._used = time.perf_counter()

    def get(self, path: str) -> Answer:
        return self._ask("GET", path, {200})

    def poll(self, path: str) -> Answer:
        return self._ask("GET", path, {200, 204}, headers={"HX-Request": "true"})

    def submit(self, path: str, fields: dict[str, str]) -> Answer:
        """The redirect is not followed."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._ask("POST", path, {302, 303}, urlencode(fields), headers)

    def api(self, path: str, content: object = None) -> Any:
        return json.loads((self.get(f"/api/v1/{path}") if content is None else self.send(path, content)).text)

    def send(self, path: str, content: object) -> Answer:
        headers = {"Content-Type": "application/json", "Idempotency-Key": secrets.token_hex(16)}
        return self._ask("POST", f"/api/v1/{path}", {200, 201}, json.dumps(content), headers)

    def _ask(
        self, method: str, path: str, expected: set[int], body: str = "", headers: dict[str, str] | None = None
    ) -> Answer:
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self._cookies.items() if cookie.value)
        headers = self._headers | (headers or {}) | {"Cookie": cookies}
        if time.perf_counter() - self._used > _IDLE_SECONDS:
            self._connection.close()
        started = time.perf_counter()
        try:
            self._connection.request(method, path, body.encode() or None, headers)
            response = self._connection.getresponse()
            content = response.read()
        except (OSError, HTTPException) as error:
            self._connection.close()
            raise Failure(f"{method} {path}: {error!r}") from error
        self._used = time.perf_counter()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        text = content.decode()
        if response.status not in expected:
            raise Failure(f"{method} {path} answered {response.status}: {' '.join(_TAG.sub('', text).split())[:300]}")
        return Answer(path, response.status, text, response.headers.get("Location", ""), started, self._used - started)
