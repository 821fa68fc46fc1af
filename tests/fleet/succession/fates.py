"""Shortcuts to the states that these tests begin in."""

from campaign.models import Waiting
from fleet import guests, succession
from fleet.models import Guest
from logbook.game_over import end_game
from rules.voyage.flow import GameOver
from rules.voyage.moves import Phase
from rules.voyage.terms import Stat

SECRET = "実は灯を消した本人"


def guest_of(runner, host=None, name="トウジ"):
    event = guests.introduce_guest(runner.call, name, profile="灯台守", notes=SECRET, host=host and host.fleet)
    return Guest.objects.get(pk=event.data["guest_id"])


def fresh(guest):
    return Guest.objects.get(pk=guest.pk)


def lose(player, how=GameOver.LEADER_DIED):
    if player.fleet.phase is Phase.PORT:
        player.open()
    return end_game(player.master.call, player.voyage, how, "海が荒れた。")


def propose(player, give_up=("短艇", "水兵"), **changes):
    """The cast's fleet has three ships, a sight and a sailor: two of them must go, and one must be a ship."""
    options = {"leader": "二代目", "points": {Stat.WIT: 4}, "give_up": [player.item(name) for name in give_up]}
    return succession.propose_succession(player.call, player.fleet, **options | changes)


def succeed(player, **changes):
    lose(player)
    propose(player, **changes)
    return succession.approve_succession(player.master.call, player.fleet)


def owed():
    return [(row.kind, row.owed_by and row.owed_by.user.username) for row in Waiting.objects.order_by("pk")]
