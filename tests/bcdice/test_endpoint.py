import logging
import re
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.urls import reverse

from accounts.tokens import create_token
from campaign.models import Scope, Token, User


@pytest.fixture
def key(db):
    return create_token(User.objects.create(username="player"), "chat", Scope.ROLL)


@pytest.fixture
def v2(key):
    return reverse("bcdice", args=[key]) + "/v2"


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


def faces(*values):
    return mock.patch("operations.bcdice.secrets", mock.Mock(randbelow=mock.Mock(side_effect=[v - 1 for v in values])))


def test_it_describes_itself_as_clients_expect(client, v2):
    assert client.get(f"{v2}/version").json() == {"api": "2.0.0", "bcdice": "3.0.0"}
    assert client.get(v2.replace("/v2", "//v2/version")).status_code == 200
    assert set(client.get(f"{v2}/admin").json()) == {"name", "url", "email"}
    systems = client.get(f"{v2}/game_system").json()["game_system"]
    assert [each["id"] for each in sorted(systems, key=lambda each: each["sort_key"])] == ["DiceBot", "FleetVoyage"]
    details = client.get(f"{v2}/game_system/FleetVoyage").json()
    assert set(details) == {"ok", "id", "name", "sort_key", "command_pattern", "help_message"}
    assert "場所表" in details["help_message"]


def test_a_roll_is_the_same_by_get_form_and_multipart(client, v2):
    path, sent = f"{v2}/game_system/DiceBot/roll", {"command": "S2d6>=7 見張り"}
    with faces(5, 3, 5, 3, 5, 3):
        form = client.post(path, urlencode(sent), content_type="application/x-www-form-urlencoded")
        answers = [client.get(path, sent).json(), form.json(), client.post(path, sent).json()]
    rands = [{"kind": "normal", "sides": 6, "value": value} for value in (5, 3)]
    flags = {"secret": True, "success": True, "failure": False, "critical": False, "fumble": False}
    assert answers == [{"ok": True, "text": "(2D6>=7) ＞ 8[5,3] ＞ 8 ＞ 成功", **flags, "rands": rands}] * 3


def test_the_games_own_commands_answer_in_japanese_and_a_one_is_a_fumble(client, v2):
    path = f"{v2}/game_system/FleetVoyage/roll"
    with faces(3, 4, 1):
        place = client.get(path, {"command": "plt"}, headers={"Accept-Language": "en"}).json()
        check = client.get(path, {"command": "DS9>=10"}).json()
    assert (place["text"], check["fumble"], check["failure"]) == ("場所表(7) ＞ 平凡な海域", True, True)


def test_the_pattern_lets_every_kind_of_command_through_and_no_chat(client, v2):
    pattern = re.compile(client.get(f"{v2}/game_system/FleetVoyage").json()["command_pattern"], re.IGNORECASE)
    commands = ["2d6", "d20", "D66", "(1+1)D6", "-1D6", "２ｄ６", "s3b6", "C(1+2)", "choice[a,b]", "x2 PLT", "rep2 1D6"]
    for command in [*commands, "sPLT+1", "TMT", "PRT", "DS7>=10"]:
        assert pattern.match(command), command
        assert client.get(f"{v2}/game_system/FleetVoyage/roll", {"command": command}).json()["ok"], command
    assert [text for text in ("こんばんは", "see you", "dice", "cool") if pattern.match(text)] == []


def test_an_original_table_is_rolled(client, v2):
    with faces(2):
        answer = client.post(f"{v2}/original_table", {"table": "風向表\r\n1D2\r\n1:北\r\n2:南"}).json()
    assert answer == {"ok": True, "text": "風向表(2) ＞ 南", "rands": [{"kind": "normal", "sides": 2, "value": 2}]}


@pytest.mark.parametrize(
    ("method", "route", "status", "reason"),
    [
        ("get", "game_system/Other", 400, "unsupported game system"),
        ("get", "game_system/Other/roll?command=1D6", 400, "unsupported game system"),
        ("get", "game_system/DiceBot/roll", 400, "unsupported command"),
        ("get", "game_system/DiceBot/roll?command=PLT", 400, "unsupported command"),
        ("get", "game_system/DiceBot/roll?command=500D6", 400, "unsupported command"),
        ("post", "original_table", 400, "unsupported table"),
        ("get", "original_table", 404, "not found"),
    ],
)
def test_a_failure_has_the_status_and_reason_of_that_api_and_cors(client, v2, method, route, status, reason):
    response = getattr(client, method)(f"{v2}/{route}")
    assert (response.status_code, response.json()["ok"], response.json()["reason"]) == (status, False, reason)
    assert response["Access-Control-Allow-Origin"] == "*"


def test_a_broken_body_is_a_bad_request_and_a_preflight_is_allowed(client, v2):
    broken = client.generic("POST", f"{v2}/original_table", b"x", "multipart/form-data")
    preflight = client.options(f"{v2}/original_table")
    assert (broken.status_code, broken.json()["reason"]) == (400, "bad request")
    assert (preflight.status_code, preflight["Access-Control-Allow-Methods"]) == (204, "GET, POST")


def test_only_a_live_rolling_key_opens_it_and_that_key_opens_nothing_else(client, key, v2):
    wider = create_token(User.objects.get(username="player"), "bot", Scope.PLAY)
    assert client.get(v2.replace(key, wider) + "/version").status_code == 401
    assert client.get("/api/v1/campaigns", headers={"Authorization": f"Bearer {key}"}).status_code == 401
    Token.objects.all().delete()
    assert client.get(f"{v2}/version").status_code == 401


def test_too_many_requests_are_told_how_long_to_wait(client, v2, settings):
    settings.REQUESTS_PER_MINUTE = 2
    with mock.patch("web.limits.time", mock.Mock(time=lambda: 15)):
        answers = [client.get(f"{v2}/version") for _time in range(3)]
    assert ([each.status_code for each in answers], answers[-1]["Retry-After"]) == ([200, 200, 429], "45")


def test_the_key_stays_out_of_the_log_when_a_request_crashes(key, v2, caplog):
    with mock.patch("operations.bcdice._answer", side_effect=RuntimeError(key)):
        Client(raise_request_exception=False).get(f"{v2}/version")
    (stderr,) = [handler for handler in logging.getLogger().handlers if handler.name == "stderr"]
    written = "".join(stderr.format(record) for record in caplog.records)
    assert ("/bcdice/fv_…/v2/version" in written, key in written) == (True, False)


@pytest.fixture
def v1(v2):
    return v2.removesuffix("2") + "1"


def test_an_older_client_finds_the_systems_in_v1(client, v1, v2):
    for route in ("version", "admin"):
        assert client.get(f"{v1}/{route}").json() == client.get(f"{v2}/{route}").json()
    assert client.get(f"{v1}/systems").json() == {"systems": ["DiceBot", "FleetVoyage"]}
    first, _second = client.get(f"{v1}/names").json()["names"]
    assert first == {"system": "DiceBot", "name": "DiceBot", "sort_key": "*たいすほつと"}
    info = client.get(f"{v1}/systeminfo?system=FleetVoyage").json()["systeminfo"]
    assert (set(info), info["gameType"]) == ({"name", "gameType", "sortKey", "prefixs", "info"}, "FleetVoyage")
    assert re.match("|".join(info["prefixs"]), "PLT")


def test_a_roll_in_v1_has_that_versions_shape_and_is_never_a_script(client, v1):
    with faces(5):
        answer = client.get(f"{v1}/diceroll", {"system": "DiceBot", "command": "S1d6", "callback": "alert"})
    assert answer.json() == {
        "ok": True,
        "result": ": (1D6) ＞ 5",
        "secret": True,
        "dices": [{"faces": 6, "value": 5}],
        "detailed_rands": [{"kind": "normal", "sides": 6, "value": 5}],
    }


@pytest.mark.parametrize(
    ("route", "status", "reason"),
    [
        ("systeminfo", 400, "unsupported dicebot"),
        ("diceroll?system=Other&command=1D6", 400, "unsupported dicebot"),
        ("diceroll?system=DiceBot", 400, "unsupported command"),
        ("game_system", 404, "not found"),
    ],
)
def test_a_failure_in_v1_has_that_versions_reason(client, v1, route, status, reason):
    response = client.get(f"{v1}/{route}")
    assert (response.status_code, response.json()) == (status, {"ok": False, "reason": reason})
