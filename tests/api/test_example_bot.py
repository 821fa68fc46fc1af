import subprocess
import sys
from unittest import mock

import httpx
import pytest

from examples import bot
from tests.support.site import PATIENCE, ROOT

CLOSED = "from logbook.models import Voyage; print(Voyage.objects.filter(phase='closed').count())"


@pytest.mark.slow
def test_the_bot_plays_the_served_demo_and_leaves_clean_books(live_site):
    site = live_site(demo=True)
    master, player = (site.run("token", "create", name).stdout.splitlines()[-1] for name in ("master", "player3"))
    before = int(site.python(CLOSED))
    command = [sys.executable, ROOT / "examples" / "bot.py", "--url", site.url, "--player-token", player]
    environment = site.environment | {"NO_PROXY": "127.0.0.1"}
    for options, sentence in ((["--master-token", master], "offered"), ([], "wrote in the logbook")):
        run = [*command, *options, "--voyages", "2"]
        played = subprocess.run(run, env=environment, capture_output=True, encoding="utf-8", timeout=PATIENCE)
        assert played.returncode == 0, played.stdout + played.stderr
        assert sentence in played.stdout
    assert int(site.python(CLOSED)) == before + 4
    assert site.run("audit").returncode == 0


def test_the_bot_waits_as_long_as_it_is_told_and_sends_the_same_key_again():
    keys, answers = [], [httpx.Response(429, headers={"Retry-After": "17"}), httpx.Response(200, json={"id": 1})]

    def answer(request):
        keys.append(request.headers["Idempotency-Key"])
        return answers.pop(0)

    person = bot.Person("http://127.0.0.1", "token")
    person.http = httpx.Client(base_url="http://127.0.0.1", transport=httpx.MockTransport(answer))
    with mock.patch.object(bot.time, "sleep") as sleep:
        assert person.post("voyages/1/retreat") == {"id": 1}
    sleep.assert_called_once_with(17)
    assert keys[0] == keys[1]
