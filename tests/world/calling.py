"""Short ways to post a call and to sail in it."""

from datetime import timedelta

from django.utils import timezone

from logbook import calls, entries
from logbook.models import Call
from rules.voyage.terms import MainAction
from tests.cast import TWO_BOATS


def post(master, opening="油を運ぶ。", **options):
    terms = {"place": 7, "time": 7, "seats": 3, "last_day": timezone.localdate() + timedelta(days=3), **options}
    event = calls.post_call(master.call, "灯油船の護衛", opening, main_action=MainAction.EXPLORE, **terms)
    return Call.objects.get(pk=event.data["call_id"])


def started(master, *players, **options):
    call = post(master, **options)
    for player in players:
        calls.sign_up_for_call(player.call, call)
    calls.start_call(master.call, call)
    return call


def set_sail(*players, entry="【船団を守る】"):
    for player in players:
        entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}\n{entry}")
