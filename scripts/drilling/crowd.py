"""The bots on their threads, and one more that looks at every roll as it appears."""

import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import httpx

from scripts.drilling import bots
from scripts.drilling.client import Client, Stopped
from scripts.drilling.record import Record
from scripts.drilling.sites import Site
from scripts.drilling.store import UNAVAILABLE
from scripts.drilling.waiting import PATIENCE
from scripts.processes import comes_true


@contextmanager
def playing(site: Site, record: Record) -> Iterator[None]:
    stop, ports = threading.Event(), [web.port for web in site.webs]

    def watch_rolls() -> None:
        while not stop.wait(0.1):
            with suppress(*UNAVAILABLE):
                record.see_latest_rolls(site.store)

    def until_stopped(act: Callable[[], None]) -> None:
        try:
            act()
        except Stopped:
            pass
        except (Exception, SystemExit):
            record.failures.append(f"a bot gave up: {traceback.format_exc(limit=-3)}")

    with httpx.Client(timeout=PATIENCE, trust_env=False) as http:
        acts: list[Callable[[], None]] = [watch_rolls]
        for campaign in site.campaigns:
            master = Client(http, ports, campaign["master"], record, stop)
            players = [bots.Shopper(http, ports, token, record, stop) for token in campaign["players"]]
            acts += [partial(bots.sail, player, master, campaign["path"]) for player in players]
            acts.append(partial(bots.sit_at_tables, players[0], master, campaign["path"]))
        threads = [threading.Thread(target=until_stopped, args=[act], daemon=True) for act in acts]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
        if not comes_true(lambda: not any(thread.is_alive() for thread in threads), PATIENCE):
            record.failures.append("a bot's last request was never answered")
