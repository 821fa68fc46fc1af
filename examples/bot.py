"""Play whole voyages through the API. It needs only httpx.

With a player's token alone it plays expeditions. With a Master's too, it rules on its own declarations.

python examples/bot.py --url http://127.0.0.1:8000 --player-token fv_... --voyages 3
python examples/bot.py --url http://127.0.0.1:8000 --master-token fv_... --player-token fv_... --voyages 3
"""

import argparse
import secrets
import sys
import time
from typing import Any

import httpx

MOST_ROUNDS = 6
FIND = {"name": "Sea glass", "kind": "treasure", "price": 8, "category": "nature"}


class Person:
    def __init__(self, url: str, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}
        self.http = httpx.Client(base_url=f"{url.rstrip('/')}/api/v1/", headers=headers, timeout=60)

    def get(self, path: str, **query: Any) -> Any:
        return self.send("GET", path, params=query)

    def all(self, path: str, **query: Any) -> list[Any]:
        page = self.get(path, **query)
        return page["results"] + (self.all(path, **query | {"cursor": page["cursor"]}) if page["has_more"] else [])

    def post(self, path: str, **body: Any) -> Any:
        # Every try carries the same key, so the move is made once however many of them arrive.
        headers = {"Idempotency-Key": secrets.token_hex(16), "Dice-Nonce": secrets.token_hex(16)}
        answer = self.send("POST", path, json=body, headers=headers)
        if "sentence" in answer:
            print(f"  {answer['sentence']}")
        return answer

    def send(self, method: str, path: str, **options: Any) -> Any:
        for tries in range(5):
            try:
                response = self.http.request(method, path, **options)
            except httpx.TransportError as error:
                failure, pause = str(error), tries
            else:
                if response.is_success:
                    return response.json()
                failure = f"{response.status_code} {response.text[:1000]}"
                if response.status_code != 429 and not response.is_server_error:
                    break
                pause = int(response.headers.get("Retry-After", tries))
            time.sleep(pause)
        sys.exit(f"{method} {path}: {failure}")


def play(player: Person, master: Person | None, fleet: str, voyage: str) -> None:
    """Make whichever move the voyage waits for, until it is closed."""
    while (now := player.get(voyage))["phase"] != "closed":
        owed = now["waiting_on"][0] if now["waiting_on"] else {}
        match owed.get("kind"):
            case _ if now["rolling"]:
                time.sleep(0.2)
            case "stage":
                player.post(f"{voyage}/choose-stage")
            case "place" if master:
                master.post(f"{voyage}/set-stage", place=7, time=now["time"])
            case "formation":
                placements = pick_units(player.get(f"{fleet}/formation-options"))
                text = "Anchors aweigh." if now["plays_itself"] else "【島を探索する】"
                player.post(f"{voyage}/set-sail", placements=placements, text=text)
            case "action" | "contested_retreat" if master:
                offer_targets(master, voyage, owed["subject_id"])
            case "pick":
                offer = player.all(f"{voyage}/offers", state="open")[0]
                player.post(f"offers/{offer['id']}/pick", target=secrets.choice(offer["tiers"])["target"])
            case "casualties":
                damage = player.all(f"{voyage}/damages", settled=False)[0]
                player.post(f"damages/{damage['id']}/file-casualties", deaths=damage["suggested_deaths"])
            case "damage_question" if master:
                damage = master.all(f"{voyage}/damages", settled=False)[0]
                master.post(f"damages/{damage['id']}/rule", text="The fleet sails on.")
            case "entry" if now["plays_itself"]:
                play_step(player, voyage, now)
            case "entry":
                player.post(f"{voyage}/retreat", seen=now["version"])
            case "report":
                quotes = player.get(f"{fleet}/market")["sale_quotes"]
                if finds := [quote["item_id"] for quote in quotes if quote["name"] == FIND["name"]]:
                    player.post(f"{fleet}/sales", item_ids=finds)
                player.post(f"{voyage}/report", text="Sailed by a bot.")
            case "result" if master:
                report, market = master.get(f"{voyage}/report"), master.get(f"{fleet}/market")
                gifts = {"people": report["dead"], "assets": market["repair_bill"]}
                master.post(f"{voyage}/result", dsp=1 + report["promised_dsp"], **gifts)
            case "repair":
                market = player.get(f"{fleet}/market")
                wrecks = market["repair_quotes"] if market["repair_bill"] <= market["assets"] else []
                player.post(f"{voyage}/repair", item_ids=[wreck["item_id"] for wreck in wrecks])
            case _:
                sys.exit(f"{voyage} waits for a Master, or for the other side of a scene.")


def play_step(player: Person, voyage: str, now: Any) -> None:
    """Take any open choice of an expedition. In a battle, attack, and retreat if that has gone on too long."""
    if now["battle_id"]:
        battle = player.get(f"battles/{now['battle_id']}")
        if battle["round"] > MOST_ROUNDS:
            player.post(f"{voyage}/retreat")
        else:
            foe = next(unit for unit in battle["units"] if unit["condition"] in ("whole", "damaged"))
            player.post(f"{voyage}/entries", text=f"【敵{foe['letter']}を攻撃】")
    else:
        labels = [choice["label"] for choice in player.get(f"{voyage}/choices")["choices"] if choice["open"]]
        player.post(f"{voyage}/choices", label=secrets.choice(labels), seen=now["version"])


def set_out_alone(player: Person, fleet: str) -> Any:
    """Take the safest expedition that is open to the fleet, or sail free."""
    options = player.get(f"{fleet}/expedition-options")
    if takeable := [each for each in options["expeditions"] if not each["needs"]]:
        return player.post(f"{fleet}/expeditions", expedition_id=min(takeable, key=lambda each: each["danger"])["id"])
    return player.post(f"{fleet}/free-voyages")


def pick_units(options: Any) -> list[dict[str, int]]:
    """The two smallest units, as far as the fleet has people for them."""
    units = sorted((item for item in options["items"] if item["required_crew"]), key=lambda item: item["required_crew"])
    units = units[:2]
    while sum(unit["required_crew"] for unit in units) > options["people"]:
        units.pop()
    return [{"item_id": unit["item_id"]} for unit in units]


def offer_targets(master: Person, voyage: str, action_id: int) -> None:
    """The check and the targets are the site's suggestions. Only the outcomes are the bot's."""
    draft = master.post(f"{voyage}/offers/preview", action_ids=[action_id])
    success = {"text": "Something glitters in the sand.", "loot": [{"spec": FIND}]}
    failure = {"text": "The surf throws the boats about.", "damage": "1D3"}
    tiers = [tier | {"success": success, "failure": failure} for tier in draft["tiers"]]
    master.post(f"{voyage}/offers", action_ids=[action_id], formula_key=draft["formula_key"], tiers=tiers)


def fleet_in_port(player: Person, master: Person | None, campaign: str) -> str:
    """The path of the player's fleet, once it is founded and home from any voyage."""
    while True:
        found = player.all(f"{campaign}/fleets", yours=True, ended=False)
        if not found or found[0]["phase"] == "founding":
            names = {"name": "Clockwork Fleet", "leader_name": "The Automaton", "flagship_name": "Mainspring"}
            player.post(f"{campaign}/fleets", **names, flagship_class="kou", points={})
            continue
        fleet = f"fleets/{found[0]['id']}"
        match found[0]["phase"]:
            case "port":
                return fleet
            case "approval" if master:
                master.post(f"{fleet}/application/approve")
            case "succession_ruling" if master:
                master.post(f"{fleet}/succession/approve")
            case "approval" | "succession_ruling":
                sys.exit("The fleet waits for a Master's approval.")
            case "succession":
                sys.exit("The fleet's leader has died. Whether to go on or disband is for its player to say.")
            case _:
                play(player, master, fleet, f"voyages/{found[0]['voyage_id']}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play whole voyages: expeditions, or with a Master's token.")
    for name in ("--url", "--player-token"):
        parser.add_argument(name, required=True)
    parser.add_argument("--master-token")
    parser.add_argument("--voyages", type=int, default=1)
    arguments = parser.parse_args()
    player = Person(arguments.url, arguments.player_token)
    master = Person(arguments.url, arguments.master_token) if arguments.master_token else None
    mastered = [campaign["id"] for campaign in (master or player).all("campaigns")]
    shared = [campaign["id"] for campaign in player.all("campaigns") if campaign["id"] in mastered]
    if not shared:
        sys.exit("No campaign is open to all the tokens.")
    for number in range(1, arguments.voyages + 1):
        fleet = fleet_in_port(player, master, f"campaigns/{shared[0]}")
        print(f"Voyage {number} of {arguments.voyages}")
        if master:
            can_explore = pick_units(player.get(f"{fleet}/formation-options"))
            opened = player.post(f"{fleet}/voyages", main_action="explore" if can_explore else "daily")
        else:
            opened = set_out_alone(player, fleet)
        play(player, master, fleet, f"voyages/{opened['data']['voyage_id']}")


if __name__ == "__main__":
    main()
