"""However a request arrives, and however slowly its answer is taken, the real server acts on all of it or on none."""

import json
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from django.conf import settings

from operations.environment import REQUEST_THREADS
from tests.support.migrated import copy_migrated_database
from tests.support.site import PATIENCE, ROOT, Site, wait_for
from tests.support.wire import CHUNKED, LAST_CHUNK, Wire, answer_on, chunk

pytestmark = pytest.mark.slow
CAMPAIGNS = "/api/v1/campaigns"
MEGABYTE = b" " * 2**20


@pytest.fixture(scope="module")
def wire(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        copy_migrated_database(site.data)
        yield Wire(site.serve())
        assert "Traceback" not in site.output
        assert "Warning" not in site.output


def with_settings(**changed):
    """The command, with some settings changed."""
    code = f"from fleetvoyage import cli, settings; vars(settings).update({changed}); cli.main()"
    return {"command": [sys.executable, "-c", code], "PYTHONPATH": ROOT}


def code_of(answer):
    return answer.status, json.loads(answer.text)["code"]


def test_a_chunked_body_is_read_whole(wire):
    body = json.dumps({"name": "霧の海"}, ensure_ascii=False).encode()
    pieces = chunk(body[:11]) + chunk(body[11:]) + chunk(MEGABYTE) + LAST_CHUNK
    assert answer_on(wire.begin("POST", CAMPAIGNS, CHUNKED, pieces)).status == 200
    assert "霧の海" in wire.campaigns()


def test_a_chunked_form_is_read_whole(wire):
    form = {"Content-Type": "multipart/form-data; boundary=b", "Cookie": f"csrftoken={'a' * 32}"}
    fields = {"csrfmiddlewaretoken": "a" * 32, "username": "owner", "password": "right"}
    parts = [f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{fields[name]}\r\n' for name in fields]
    pieces = b"".join(chunk(part.encode()) for part in [*parts, "--b--\r\n"]) + LAST_CHUNK
    assert answer_on(wire.begin("POST", "/accounts/login/", CHUNKED | form, pieces)).status == 302


@pytest.mark.parametrize(
    ("headers", "sent"),
    [
        ({"Content-Length": 99}, b'{"name": "Half"}'),
        (CHUNKED, chunk(b'{"name": "Half"}')),
        (CHUNKED, chunk(b'{"name": "Half"}') + b"no size\r\n"),
    ],
    ids=["short of its length", "no last chunk", "a malformed chunk"],
)
def test_a_body_that_is_cut_short_is_not_acted_on(wire, headers, sent):
    connection = wire.begin("POST", CAMPAIGNS, headers, sent)
    connection.shutdown(socket.SHUT_WR)
    assert code_of(answer_on(connection)) == (400, "request_incomplete")
    assert "Half" not in wire.campaigns()


def test_stalled_uploads_hold_up_no_one_and_can_go_on(wire):
    body = b'{"name": ""}'
    stalled = [wire.begin("POST", CAMPAIGNS, {"Content-Length": len(body)}, body[:5]) for _each in range(40)]
    assert [wire.send("GET", "/healthz").status for _each in range(20)] == [200] * 20
    for connection in stalled:
        connection.sendall(body[5:])
    assert {code_of(answer_on(connection)) for connection in stalled} == {(400, "invalid")}


def test_readers_who_take_nothing_of_a_large_file_hold_up_no_one(wire):
    path = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    with ExitStack() as stack:
        readers = [stack.enter_context(socket.socket()) for _each in range(REQUEST_THREADS * 2)]
        for reader in readers:
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            reader.connect(("127.0.0.1", int(wire.site.port)))
            reader.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 4)
        whole = wire.send("GET", path)
    assert len(whole.text.encode()) == int(whole.headers["Content-Length"]) > 1_000_000
    assert wire.send("GET", path, headers={"If-None-Match": whole.headers["ETag"]}).status == 304


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_past_the_limit_is_told_so_though_its_sender_listens_only_afterwards(wire, is_chunked):
    body = b'{"name": "Huge"}'.ljust(settings.LARGEST_REQUEST + 8 * 2**20)
    headers, sent = (CHUNKED, chunk(body) + LAST_CHUNK) if is_chunked else ({"Content-Length": len(body)}, body)
    answer = answer_on(wire.begin("POST", CAMPAIGNS, headers, sent))
    assert code_of(answer) == (413, "request_too_large")
    assert f"{settings.LARGEST_REQUEST // 2**20} MB" in answer.text
    assert "Huge" not in wire.campaigns()


@pytest.mark.parametrize("headers", [{}, {"Expect": "100-continue"}])
def test_a_length_past_the_limit_is_refused_without_its_body(wire, headers):
    with wire.begin("POST", CAMPAIGNS, {"Content-Length": settings.LARGEST_REQUEST + 1, **headers}) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_without_end_is_cut_off(wire):
    with wire.begin("POST", CAMPAIGNS, CHUNKED) as connection, pytest.raises(ConnectionError):  # noqa: PT012
        for _each in range(5 * settings.LARGEST_REQUEST // len(MEGABYTE)):
            connection.sendall(chunk(MEGABYTE))


def test_a_body_that_stalls_or_only_drips_times_out(live_site):
    wire = Wire(live_site(**with_settings(BODY_PATIENCE_SECONDS=1)))
    stalled, dripping = (wire.begin("POST", CAMPAIGNS, CHUNKED, chunk(b'{"name": "Late"}')) for _each in range(2))
    with dripping, pytest.raises(ConnectionError):  # noqa: PT012
        for _each in range(PATIENCE * 10):
            dripping.sendall(chunk(b" "))
            time.sleep(0.1)
    assert code_of(answer_on(stalled)) == (408, "request_timeout")
    assert wire.campaigns() == []


def test_unfinished_uploads_cannot_fill_the_disk_and_leave_room_for_posts(live_site):
    wire = Wire(live_site(**with_settings(LARGEST_REQUEST=2**20)))
    uploads = [wire.begin("POST", CAMPAIGNS, CHUNKED, chunk(MEGABYTE)) for _each in range(30)]
    wait_for(lambda: wire.send("POST", CAMPAIGNS, MEGABYTE).status == 503)
    wire.api("POST", "campaigns", name="Small")
    for connection in uploads:
        connection.close()
    wait_for(lambda: wire.send("POST", CAMPAIGNS, b'{"name": "Large"}'.ljust(2**20)).status == 200)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_crowd_of_waiting_writers_shares_a_few_threads_even_if_it_hangs_up_and_leaves_some_to_readers(wire):
    supervisor = wire.site.server.popen.pid
    (child,) = Path(f"/proc/{supervisor}/task/{supervisor}/children").read_text().split()
    body = b'{"name": ""}'

    def threads():
        return len(list(Path(f"/proc/{child}/task").iterdir()))

    before = threads()
    with closing(sqlite3.connect(wire.site.data / "site.sqlite3", PATIENCE, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        headers = {"Content-Length": len(body), "Idempotency-Key": "crowd"}
        crowd = [wire.begin("POST", CAMPAIGNS, headers, body) for _each in range(60)]
        for connection in crowd[:30]:
            time.sleep(0.03)
            connection.close()
        assert threads() <= before + REQUEST_THREADS + 4
        assert wire.send("GET", "/healthz").status == 200
    with ThreadPoolExecutor() as pool:
        assert {answer.status for answer in pool.map(answer_on, crowd[30:])} == {400}


def test_a_stop_lets_a_request_finish_and_a_stalled_one_does_not_prevent_it(live_site):
    wire = Wire(live_site(**with_settings(BODY_PATIENCE_SECONDS=10 * PATIENCE)))
    body = b'{"name": "Last"}'
    with wire.begin("POST", CAMPAIGNS, CHUNKED, chunk(b"{")):
        with closing(sqlite3.connect(wire.site.data / "site.sqlite3", PATIENCE, isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            waiting = wire.begin("POST", CAMPAIGNS, {"Content-Length": len(body)}, body)
            wire.site.get("/accounts/login/")
            wire.site.server.popen.terminate()
            with suppress(ConnectionError):
                wait_for(lambda: wire.connect().close())
        assert answer_on(waiting).status == 200
        assert wire.site.server.popen.wait(PATIENCE) == 0
