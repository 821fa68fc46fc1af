"""The demo's open call, and an offer in port."""

from datetime import timedelta

from django.utils import timezone

from logbook.broadcasts import broadcast_offer
from logbook.calls import post_call
from logbook.port_offers import open_in_port, pick_in_port
from operations.demo.cast import Seat
from rules.voyage.checks import FORMULAS
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check, MainAction


def post_the_convoy(master: Seat) -> None:
    """Leave a call open. No fleet signs up, so every one stays as it was."""
    post_call(
        master.call,
        "灯油船の護衛",
        "岬の灯台の油が、あと十日で尽きる。\n油を積んだ船は三隻、どれも足が遅い。霧の海を並んで渡ってくれる船団を求む。",
        main_action=MainAction.EXPLORE,
        place=7,
        time=7,
        seats=3,
        last_day=timezone.localdate() + timedelta(days=30),
    )


def hold_the_lantern_festival(master: Seat, player: Seat) -> None:
    """A fleet in port takes a check. Only its honour is at stake, so its sheet stays as it was."""
    near = Tier(7, "岸から流す", Outcome("灯籠は防波堤を越えていった。"), Outcome("灯籠は桟橋の脚に引っかかった。"))
    far = Tier(12, "沖の潮目を読む", Outcome("一番遠くまで届いた灯に、港じゅうが沸いた。"), Outcome("灯は波に消えた。"))
    text = "今夜は灯籠流し。港の船団が、誰の灯が一番遠くまで届くかを競う。"
    broadcast_offer(master.call, [player.fleet], FORMULAS[Check.STANDARD], [near, far], text=text)
    pick_in_port(player.call, open_in_port(player.fleet).get(), near.target)
