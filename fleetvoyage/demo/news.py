"""A Master on leave, a mention, and an inbox for everyone."""

from datetime import timedelta

from django.utils import timezone

from campaign.services import absence
from fleetvoyage.demo.cast import Seat
from forum.services.posts import comment


def word_gets_around(master2: Seat, player1: Seat, player3: Seat) -> None:
    comment(player3.call, player1.fleet.port_thread, "@かもめ 戻ったら、霧笛の話を聞かせてください。")
    last_day = timezone.localdate() + timedelta(days=5)
    absence.declare_leave(master2.call, last_day.isoformat(), note="渡りの季節です。返事が遅れます。")
