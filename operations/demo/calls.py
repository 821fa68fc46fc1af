"""The demo's open call."""

from datetime import timedelta

from django.utils import timezone

from logbook.calls import post_call
from operations.demo.cast import Seat
from rules.voyage.terms import MainAction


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
