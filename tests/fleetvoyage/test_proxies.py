"""Behind a proxy: the real nginx as the manual sets it up, and the mistakes that an operator may make."""

import base64
import json
import re
import ssl
import subprocess
from http.client import HTTPSConnection

import pytest
from django.conf import settings
from django.test import Client

from scripts.processes import free_port
from tests.pages.reading import ENGLISH
from tests.support.migrated import copy_migrated_database
from tests.support.neighbours import listening, program
from tests.support.site import PATIENCE, ROOT, Site
from tests.support.streams import new_campaign, next_event, start_thread
from tests.support.wire import Wire

HOST = "voyage.example.org"
MANUAL = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)[1]
MB = 2**20


@pytest.fixture(scope="module")
def nginx_site(tmp_path_factory):
    """A site with no SITE_URL, behind the manual's configuration with this test's ports and paths.

    Gives its `Wire`, and a function that sends a request through nginx and returns the unread response.
    """
    nginx, openssl, folder, port = program("nginx"), program("openssl"), tmp_path_factory.mktemp("nginx"), free_port()
    options = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -addext subjectAltName=IP:127.0.0.1".split()
    keys = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run([openssl, *options, *keys], check=True, capture_output=True)
    with Site(folder) as site:
        copy_migrated_database(site.data)
        wire = Wire(site.serve())
        server = re.sub("/etc/ssl/voyage|/var/log/nginx", str(folder), MANUAL)
        server = server.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{site.port}")
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder / 'pid'}; error_log stderr; events {{}}"
            f"http {{ access_log off; {scratch}\n{server} }}"
        )

        def ask(method, path, body, headers):
            trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
            client = HTTPSConnection("127.0.0.1", port, context=trust, timeout=PATIENCE)
            client.request(method, path, body, {"Host": HOST, "Authorization": f"Bearer {wire.token}", **headers})
            return client.getresponse()

        with listening([nginx, "-c", folder / "nginx.conf"], port, folder / "nginx.log"):
            yield wire, ask


@pytest.fixture
def through_nginx(nginx_site):
    def post(path, body, headers):
        with nginx_site[1]("POST", path, body, headers) as answer:
            return answer.status, answer.read().decode()

    return post


JSON = {"Content-Type": "application/json", **ENGLISH}
FORM = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/html", **ENGLISH}


@pytest.mark.slow
def test_a_photo_of_25_mb_in_base64_reaches_the_api(through_nginx):
    body = json.dumps({"name": "Large", "photo": base64.b64encode(bytes(25 * MB)).decode()})
    status, text = through_nginx("/api/v1/campaigns", body, JSON)
    assert (status, json.loads(text)["problems"][0]["pointer"]) == (400, "/photo")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "headers", "size", "limit"),
    [
        ("/api/v1/campaigns", JSON, settings.LARGEST_REQUEST + 400_000, settings.LARGEST_REQUEST),
        ("/api/v1/campaigns", JSON, 2 * settings.LARGEST_REQUEST, settings.LARGEST_REQUEST),
        ("/accounts/login/", FORM, 30 * MB, settings.DATA_UPLOAD_MAX_MEMORY_SIZE),
    ],
    ids=["just past the limit", "far past it", "a form's text"],
)
def test_too_large_a_body_is_told_the_sites_limit(through_nginx, path, headers, size, limit):
    status, text = through_nginx(path, b"x" * size, headers)
    assert (status, f"The limit is {limit // MB} MB" in text) == (413, True)


@pytest.mark.slow
def test_an_answer_that_needs_no_body_gets_through_though_the_body_is_large(through_nginx):
    assert through_nginx("/api/v1/campaigns", bytes(20 * MB), JSON | {"Authorization": "Bearer none"})[0] == 401


@pytest.mark.slow
def test_a_form_sent_over_tls_to_a_site_without_site_url_says_what_to_set(through_nginx):
    headers = FORM | {"Origin": f"https://{HOST}", "Cookie": f"csrftoken={'a' * 32}"}
    status, text = through_nginx("/accounts/login/", f"csrfmiddlewaretoken={'a' * 32}&username=owner", headers)
    assert (status, f"SITE_URL=https://{HOST}" in text, "too long" in text) == (403, True, False)


@pytest.mark.slow
def test_a_stream_passes_each_event_on_as_it_happens_and_is_resumed(nginx_site):
    wire, ask = nginx_site
    campaign_id, cursor = new_campaign(wire)
    path = f"/api/v1/campaigns/{campaign_id}/stream"
    with ask("GET", path, None, ENGLISH | {"Last-Event-ID": cursor}) as stream:
        first = start_thread(wire, campaign_id)
        heard = next_event(stream)
    missed = start_thread(wire, campaign_id)
    with ask("GET", path, None, ENGLISH | {"Last-Event-ID": heard["id"]}) as stream:
        assert [json.loads(each["data"]) for each in (heard, next_event(stream))] == [first, missed]


def test_the_manual_keeps_in_step_with_the_largest_request():
    from fleetvoyage.asgi import DISCARDED

    assert f"client_max_body_size {DISCARDED * settings.LARGEST_REQUEST // MB}m;" in MANUAL
    assert f"| One request | {settings.LARGEST_REQUEST // MB} MB" in (ROOT / "docs/limits.md").read_text(
        encoding="utf-8"
    )


def sent_with(headers):
    return Client(enforce_csrf_checks=True).post("/accounts/login/", {"text": "霧が出た。"}, headers=ENGLISH | headers)


def test_what_was_typed_is_shown_with_the_cause(db):
    page = sent_with({"Host": HOST, "Origin": f"https://{HOST}"})
    assert ("SITE_URL" in page.text, "霧が出た。" in page.text) == (True, True)


def test_a_proxy_that_hides_the_host_is_named_too(db):
    page = sent_with({"Host": "127.0.0.1:8000", "Origin": f"https://{HOST}", "Sec-Fetch-Site": "same-origin"})
    assert (page.status_code, f"SITE_URL=https://{HOST}" in page.text) == (403, True)


def test_a_form_from_another_site_is_never_proposed_as_the_address(db):
    page = sent_with({"Host": HOST, "Origin": "https://other.example.org", "Sec-Fetch-Site": "cross-site"})
    assert (page.status_code, "SITE_URL" in page.text, "霧が出た。" in page.text) == (403, False, False)


def test_a_host_other_than_that_of_site_url_is_told_so(client, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = f"https://{HOST}", [HOST]
    page = client.get("/", headers=ENGLISH | {"Host": "www.example.org"})
    assert (page.status_code, "SITE_URL" in page.text) == (400, True)
