"""Posting and rolling: a player through the pages' own forms, and a Master through the API."""

import secrets
import time
from itertools import count

from scripts.benchmark.cast import Cast, Player
from scripts.benchmark.client import Answer, Tab
from scripts.benchmark.processes import require
from scripts.benchmark.prose import DECLARATION, LONG_THREAD, entry, prose
from scripts.benchmark.report import Figure
from scripts.benchmark.sites import Sites
from scripts.benchmark.timing import WARM_UP_ROUNDS, Times, interleaved, ms

_POLL_PAUSE = 0.005
_numbers = count(LONG_THREAD)


class Voyage:
    """Each move returns the answer to its one write."""

    def __init__(self, port: int, cast: Cast, player: Player) -> None:
        self._player, self._master = Tab(port, player.session), Tab(port, token=cast.master_token)
        self._path = f"voyages/{player.voyage_id}"
        self._target = 0
        self._poll = ""
        # Of the latest entry or reply.
        self.text = ""

    def write(self, *, with_dice: bool = False) -> Answer:
        self.text = entry(next(_numbers), with_dice=with_dice)
        return self._move("write_entry", text=self.text)

    def reply(self) -> Answer:
        self.text = prose(next(_numbers))
        content = {"action_ids": list(self.waiting()), "outcome": {"text": self.text}}
        return self._master.send(f"{self._path}/narrations", content)

    def offer(self) -> Answer:
        """A target that takes a die."""
        waiting = self.waiting()
        require(DECLARATION in waiting.values(), "The entry's declaration was not queued.")
        offer = {"action_ids": list(waiting), "formula_key": "standard"}
        self._target = self._target or self._master.api(f"{self._path}/offers/preview", offer)["value"] + 2
        outcome = {"text": prose(next(_numbers))}
        tier = {"target": self._target, "success": outcome, "failure": outcome}
        return self._master.send(f"{self._path}/offers", offer | {"text": prose(next(_numbers)), "tiers": [tier]})

    def pick(self) -> Answer:
        return self._move("pick", target=str(self._target))

    def result(self) -> Answer:
        """Poll, as the page on which the pick was made would, until the die has fallen."""
        deadline = time.monotonic() + 30
        while 'class="verdict' not in (answer := self._player.poll(self._poll)).text:
            require(time.monotonic() < deadline, "The die was not rolled.")
            self._poll = answer.poll if answer.text else self._poll
            time.sleep(_POLL_PAUSE)
        answer.require('class="die')
        return answer

    def waiting(self) -> dict[int, str]:
        actions = self._master.api(f"{self._path}/actions?state=waiting")["results"]
        return {action["id"]: action["text"] for action in actions}

    def page(self) -> Answer:
        return self._player.get(f"/{self._path}/")

    def _move(self, move: str, **fields: str) -> Answer:
        page, action = self.page(), f"/{self._path}/moves/{move}/"
        self._poll = page.poll
        return self._player.submit(action, page.hidden_fields(action) | {"nonce": secrets.token_hex(16), **fields})


def post(sites: Sites, rounds: int) -> list[Figure]:
    """Both write to their thread of 10,000 posts. Each entry of ours is followed by an offer, a pick and a die."""
    voyage = Voyage(sites.large.port, sites.large.cast, sites.large.cast.players[0])
    reader, rolls = sites.machina.reader(), []

    def ours() -> float:
        written = voyage.write()
        voyage.page().require_posts([voyage.text])
        voyage.offer()
        picked, result = voyage.pick(), voyage.result()
        rolls.append(result.started + result.seconds - picked.started)
        return written.seconds

    def machina() -> float:
        text, fields = entry(next(_numbers)), reader.get(sites.machina.reply).hidden_fields('method="post"')
        written = reader.submit(sites.machina.reply, fields | {"subject": "Re: Log", "content": text})
        reader.get(written.location.partition("#")[0]).require_posts([text])
        return written.seconds

    entries, replies = interleaved({"our entry": ours, "machina's reply": machina}, rounds).values()
    rolled = Times(rolls[WARM_UP_ROUNDS:])
    print(f"  pick to result: {rolled}")
    slow_roll, slow_entry = rolled.percentile(95), entries.percentile(95)
    return [
        Figure(
            "post_speedup", replies.median / entries.median, f"machina {ms(replies.median)}, ours {ms(entries.median)}"
        ),
        Figure("roll_over_post", slow_roll / slow_entry, f"p95: a roll {ms(slow_roll)}, an entry {ms(slow_entry)}"),
    ]
