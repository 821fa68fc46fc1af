"""The atlas, marks, changed items and battles move with their campaign, and play goes on."""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from campaign.images import clean_image
from fleet.rulings import rulings, void_ruling
from logbook.battles import command_foe
from logbook.calls import post_call
from operations.archive.layout import TABLES
from rules.voyage.terms import MainAction
from rules.world.atlas import EntryKind
from rules.world.battles import Order
from rules.world.places import Place
from tests.archive.moving import Moved, differences, exported, mark_ids, twin_of
from tests.cast import World
from tests.forum.writers import board_thread, png
from tests.machine.world_rules import prepare_the_world
from tests.world.setting_out import choose, install, prepared, set_out, step
from tests.world.telling import place, prepare, sail_home, table, tell, tier, values
from tests.world.test_port_offers import offered
from world.atlas import entries
from world.expedition_drafts import start_expedition
from world.expeditions import open_expedition
from world.models import AtlasEntry
from world.preparing import change_atlas_entry, delete_atlas_entry, set_atlas_picture, share_atlas_entry


def fill(world):
    """Leave a battle under way, with orders, an open offer and a refit that waits."""
    master, player = world.master, world.player
    prepare_the_world(world)
    board_thread(master, "reference")
    guild = AtlasEntry.objects.get(name="商会")
    fort = prepare(master, EntryKind.PLACE, "砦", Place(4, 3, faction_id=guild.pk), masters_text="抜け道がある")
    set_atlas_picture(master.call, fort, clean_image(png()))
    share_atlas_entry(master.call, fort, [world.master2.member])
    table(master, "噂", "＋発見 砦")
    delete_atlas_entry(master.call, place(master, "蜃気楼", public=True))
    player.sail()
    tell(player, "＋改装 砲艇 戦力+1\n＋地名 名もない島\n＋領有\n＋乗船 灯台守\n＋称号 呪い 1\n＋称号 大灯台 2")
    sail_home(player)
    change_atlas_entry(master.call, AtlasEntry.objects.get(name="名もない島"), name="鴎島")
    player.sail()
    void_ruling(master.call, tell(player, "＋進捗 運河 3\n＋表 漂流物"), "誤り")
    tell(player, "＋費用 1\n＋鑑定 円盤\n＋改装 砲艇 戦力+2\n＋発見 鯨骨島\n＋敵出現 黒帆団\n＋偵察 2\n＋拿捕 C")
    command_foe(master.call, player.voyage, units=[Order("A"), Order("B", player.item("砲艇").pk)])
    player.is_offered(tier(master, 7, "＋費用 黒真珠\n＋撃沈 A\n＋喪失 古い海図\n＋表 噂\n＋称号 名声 2"))


def start_an_expedition(world):
    install(world.master)
    open_expedition(world.master.call, prepared(world))
    world.master2.found()
    set_out(world.master2)
    choose(world.master2, "漁師に施す")
    change_atlas_entry(world.master.call, place(world.master, "浮島"), details=Place(4, 5))
    in_port = world.join("in_port")
    in_port.found()
    offered(in_port)
    start_expedition(world.master.call, "書きかけ")
    day = timezone.localdate() + timedelta(days=9)
    post_call(world.master.call, "護衛", "求む。", main_action=MainAction.DAILY, place=7, time=7, seats=2, last_day=day)


def test_an_expedition_goes_on_after_the_move_and_remembers_its_choices(world):
    start_an_expedition(world)
    moved = Moved(exported(world.campaign))
    choose(moved.master2, "波を越える")
    moved.roll(5, 1)
    assert step(moved.master2) == "thanked"


def test_a_world_arrives_row_for_row_with_its_pictures(db):
    mark_ids(7)
    world = World()
    fill(world)
    start_an_expedition(world)
    campaign = world.campaign
    new_tables = [each for each in TABLES if each.written_name.endswith("@3")]
    assert [each.name for each in new_tables if not each.rows_of(campaign.pk).exists()] == []

    twin, ids = twin_of(campaign)

    assert list(differences(campaign, twin, ids)) == []
    ours, theirs = (AtlasEntry.objects.get(campaign=each, name="砦").picture.file for each in (campaign, twin))
    assert ours != theirs
    assert default_storage.size(theirs) == default_storage.size(ours) > 0


def test_a_battle_goes_on_after_the_move_and_what_was_done_before_it_can_be_voided(world):
    fill(world)
    moved = Moved(exported(world.campaign))
    player, master = moved.player, moved.master
    assert moved.mismatches() == []
    assert not entries(player.viewer).filter(name__in=["砦", "呪い"]).exists()

    player.pick(7)
    assert player.voyage.battle.met.foe.working == ["B"]
    assert not player.fleet.items.filter(name__in=["黒真珠", "古い海図"]).exists()
    assert entries(player.viewer).filter(name="砦").exists()
    assert values(master, player.fleet) == {"呪い": 1, "大灯台": 2, "名声": 2}
    tell(player, "＋敵逃走")
    sail_home(player)
    assert player.item("砲艇").power == 6 + 1 + 2

    void_ruling(master.call, rulings(master.viewer).filter(kind="voyage.narrated").earliest("pk"), "誤り")
    assert (player.item("砲艇").power, player.fleet.holdings.count()) == (6 + 2, 0)
    assert values(master, player.fleet) == {"名声": 2}
    assert moved.mismatches() == world.mismatches() == []
