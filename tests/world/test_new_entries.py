"""Entries that an effect makes of a new name, and the limit on all entries."""

from unittest import mock

import pytest

from campaign.models import SeedChain
from fleet.models import Guest
from forum.kinds import REFERENCE
from forum.models import Thread
from logbook import entries, rulings, stage
from rules.voyage.checks import FORMULAS
from rules.voyage.terms import Check
from rules.world.atlas import EntryKind
from tests.api.client import Api
from tests.cast import TWO_BOATS
from tests.pages.reading import open_page
from tests.world.telling import mark, place, prepare, sentences, tell, tier
from world.models import AtlasEntry

pytestmark = pytest.mark.usefixtures("english")
LIVE = {"HX-Request": "true", "accept-language": "en"}


def test_a_preview_says_that_a_name_is_new_and_names_a_near_one_that_the_master_sees(master, master2, player):
    mark(master, "海賊の恩"), place(master, "鯨骨島"), prepare(master, EntryKind.PERSON, "ミラ婆さん")
    mark(master2, "海賊の怨み")
    player.found()
    in_port = master.client.post(f"/fleets/{player.fleet.pk}/happening/", {"text": "＋称号 海賊の怨"}, headers=LIVE)
    assert "“海賊の怨” is not in the atlas, and will be added as a new entry. Did you mean 海賊の恩?" in in_port.text

    player.sail()
    typed = {"text": "＋称号 海賊の恩\n＋地名 鯨骨嶼\n＋乗船 ミラ姿さん\n＋称号 無敵"}
    at_sea = master.client.post(f"/voyages/{player.voyage.pk}/rule/", typed, headers=LIVE).text
    assert (at_sea.count("as a new entry"), at_sea.count("Did you mean")) == (3, 2)
    assert ("mean 鯨骨島?" in at_sea, "mean ミラ婆さん?" in at_sea) == (True, True)

    tiers = [{"target": 1, "success": {"effects": [{"kind": "mark", "name": "海賊の怨", "amount": 1}]}}]
    [warning] = Api(master).post(f"voyages/{player.voyage.pk}/offers/preview", tiers=tiers)["warnings"]
    assert "海賊の恩" in warning
    assert AtlasEntry.objects.count() == 4


def test_nothing_adds_to_an_atlas_that_is_full(world, master, player, refused):
    mark(master, "恩")
    player.found()
    player.open()
    with mock.patch("world.atlas.MOST_ENTRIES", 1), refused("atlas_full"):
        stage.set_stage(master.call, player.voyage, place=4, time=7, place_name="新しい島")
    entries.set_sail(player.call, player.voyage, TWO_BOATS + "【島を探索する】")
    rulings.make_offer(master.call, player.voyage, FORMULAS[Check.STANDARD], [tier(master, 1, "＋称号 新参")])

    with mock.patch("world.atlas.MOST_ENTRIES", 1):
        for line in ("＋称号 新参", "＋地名 新しい島", "＋乗船 新しい人"):
            with refused("atlas_full"):
                tell(player, line)
        player.pick(1)
        assert "The atlas is full" in sentences(player.voyage)[-1]
        tell(player, "＋称号 恩")
        with refused("atlas_full"):
            Guest.objects.create(campaign=world.campaign, name="客", master=master.member)
        with refused("atlas_full"):
            seed_chain = SeedChain.objects.create(campaign=world.campaign)
            Thread.objects.create(campaign=world.campaign, kind=REFERENCE.name, title="資料", seed_chain=seed_chain)
    assert AtlasEntry.objects.count() == 1


def test_the_help_on_writing_shows_a_link_to_the_atlas(player):
    assert "@Whalebone Isle" in open_page(player.client, "/help/writing/").html
