"""Short ways to install the test pack and to play its expeditions."""

from pathlib import Path

from logbook import entries
from logbook.expedition_steps import shown_choices, take_choice, waypoints_of
from logbook.expeditions import Prospects, take_expedition
from tests.cast import TWO_BOATS
from world.models import PreparedExpedition
from world.packs import install_pack

REEF = Path(__file__).with_name("reef.yaml").read_text(encoding="utf-8")


def install(master, text=REEF):
    return install_pack(master.call, text.encode())


def prepared(world, key="reef"):
    return PreparedExpedition.objects.get(campaign=world.campaign_id, script__stored_outline__key=key)


def on_offer(player):
    return [each.outline.key for each in Prospects(player.fleet).expeditions]


def set_out(player, key="reef", formation=TWO_BOATS):
    take_expedition(player.call, player.fleet, prepared(player.world, key).pk)
    player.world.roll()
    entries.set_sail(player.call, player.voyage, formation)
    return player.voyage


def choose(player, *labels):
    for label in labels:
        event = take_choice(player.call, player.voyage, label)
    return event


def labels(player):
    return [each.label for each in shown_choices(player.voyage) if each.is_open]


def step(player):
    return waypoints_of(player.voyage).last().step


def told(player):
    posts = player.voyage.thread.posts.filter(audience=None, event__void=None, as_master=True)
    return [post.body for post in posts if post.body]


def go_home(player):
    player.world.roll()
    player.come_home()
