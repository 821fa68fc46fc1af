"""What the bots play. The voyages are those of examples/bot.py."""

import itertools
import random
from contextlib import suppress
from typing import Any

from examples.bot import fleet_in_port, pick_units, play
from scripts.drilling.client import Client, Refused

MOVES_IN_A_SCENE = 12


class Shopper(Client):
    """A player who looks round the World Bazaar before each report."""

    campaign = fleet = ""

    def post(self, path: str, **body: Any) -> Any:
        if path.endswith("/report") and (lots := self.get(f"{self.campaign}/lots", limit=5)["results"]):
            # Another bot may be quicker.
            with suppress(Refused):
                super().post(f"{self.fleet}/lot-purchases", lot_id=random.choice(lots)["id"])
        return super().post(path, **body)


def sail(player: Shopper, master: Client, campaign: str) -> None:
    while True:
        player.campaign, player.fleet = campaign, fleet_in_port(player, master, campaign)
        fleet = player.fleet
        can_explore = pick_units(player.get(f"{fleet}/formation-options"))
        opened = player.post(f"{fleet}/voyages", main_action="explore" if can_explore else "daily")
        player.post(f"threads/{opened['thread_id']}/posts", text="出航前の運試し。\n\n2D6+1")
        play(player, master, fleet, f"voyages/{opened['data']['voyage_id']}")
        if player.get(fleet)["phase"] == "succession":
            player.post(f"{fleet}/disband")
        else:
            # The fleet may be too poor, or full.
            with suppress(Refused):
                player.post(f"{fleet}/recruitments", count=1)


def sit_at_tables(player: Client, master: Client, campaign: str) -> None:
    games = player.get("games")["games"]
    for number, game in enumerate(itertools.cycle(random.sample(games, len(games)))):
        opened = master.post(f"{campaign}/tables", game=game["key"], title=f"卓 {number}")
        table = f"tables/{opened['data']['table_id']}"
        # Two sheets filled in at random may ask for the same card, for one.
        with suppress(Refused):
            for person, asks in ((player, game["sheet_asks"]), (master, game["npc_sheet_asks"])):
                sheet = {"game": game["key"], "name": f"{'敵' if person is master else '客'}{number}"}
                made = person.post(f"{campaign}/characters", **sheet, npc=person is master, answers=_answers(asks))
                person.post(f"{table}/take-seat", character_id=made["data"]["character_id"])
            master.post(f"{table}/start", text="幕が上がる。")
            _play_scene(player, master, table)


def _play_scene(player: Client, master: Client, table: str) -> None:
    for person in itertools.islice(itertools.cycle([master, player]), MOVES_IN_A_SCENE):
        now = person.get(table)
        if moves := [move for move in now["allowed_moves"] if not move["rare"] and move["move"] != "end_scene"]:
            # Answers picked at random may not fit together.
            with suppress(Refused):
                _move(person, table, now, random.choice(moves))
    now = master.get(table)
    for move in now["allowed_moves"]:
        if move["move"] == "end_scene":
            _move(master, table, now, move)


def _move(person: Client, table: str, now: Any, move: Any) -> None:
    answers = _answers(move["asks"])
    person.post(f"{table}/moves", move=move["move"], actor=move["actor"], answers=answers, seen=now["version"])


def _answers(asks: list[Any]) -> dict[str, Any]:
    answers = {}
    for ask in (ask for ask in asks if ask["required"] and ask["default"] in (None, "", [])):
        values = [choice["value"] for choice in ask["choices"]]
        random.shuffle(values)
        by_type = {"one": next(iter(values), None), "several": values[: ask["least"]], "number": ask["least"]}
        answers[ask["name"]] = by_type.get(ask["type"], "名")
    return answers
