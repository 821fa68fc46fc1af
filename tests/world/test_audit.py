"""`audit` works the world out again from the log, and so catches a row that was changed behind its back."""

import pytest
from django.db.models import F

from campaign.models import Event
from fleet.models import Item, ItemChange, TrueForm
from fleet.rulings import void_ruling
from logbook.happenings import make_happen
from logbook.models import Battle, Voyage
from tests.world.telling import foe, mark, outcome, place, project, tell
from world.atlas import appear
from world.models import Appearance, AtlasEntry, HeldMark, MarkChange, MetFleet
from world.preparing import delete_atlas_entry

IN_PORT = """
＋入手 円盤 価格1 → 黒真珠
＋入手 硝子玉 価格1 → 虹色珊瑚
＋鑑定 円盤
＋改装 砲艇 戦力+2
＋称号 休戦 2航海
＋称号 呪い 1
＋進捗 新型砲 1
＋領有 鯨骨島
＋発見 霧の入江
"""


@pytest.fixture(autouse=True)
def _a_story(world, master, player):
    place(master), place(master, "霧の入江"), place(master, "幻の島"), foe(master)
    mark(master, "呪い", secret=True), project(master, "新型砲", "＋入手 山砲")
    make_happen(master.call, player.found(), "港にて。", effects=outcome(master, IN_PORT).all_effects)
    player.sail()
    tell(player, "＋敵出現 黒帆団\n＋撃沈 A\n＋敵逃走\n＋敵出現 黒帆団")
    assert world.mismatches() == []


def entry(name):
    return AtlasEntry.objects.get(name=name)


def held(name):
    return HeldMark.objects.filter(entry__name=name)


def appearances(name):
    return Appearance.objects.filter(entry__name=name)


def set_foes_states(states):
    MetFleet.objects.update(stored_foe=MetFleet.objects.get().stored_foe | {"states": states})


def overstate_the_refit():
    """The item and its record agree, and only the log does not."""
    change = ItemChange.objects.get(item__name="砲艇")
    ItemChange.objects.filter(pk=change.pk).update(stored_after=change.stored_after | {"power": 99})
    Item.objects.filter(name="砲艇").update(power=99)


MARK, FOE, BATTLE = "is not what its ledger gives", "has losses that its battles do not give", "is under way or over"
HOLDING, DISCOVERY = "is not held by the fleet that took it last", "is known or hidden"
FIGURES, FIND = "does not have the figures", "is identified or unidentified"
TAMPERINGS = {
    "a mark's value": (MARK, lambda: held("呪い").update(value=0)),
    "a mark's voyages": (MARK, lambda: held("休戦").update(voyages_left=9)),
    "a mark's ledger": (MARK, lambda: MarkChange.objects.filter(held__in=held("休戦")).delete()),
    "a project's gauge": (MARK, lambda: held("新型砲").update(value=F("value") + 1)),
    "a sunk unit raised": (FOE, lambda: set_foes_states({})),
    "a foe scouted": (FOE, lambda: set_foes_states({"A": {"condition": "sunk", "scouted": 3}})),
    "a battle left": (BATTLE, lambda: Voyage.objects.update(battle=None)),
    "a battle's end erased": (BATTLE, lambda: Battle.objects.update(ended=None)),
    "a place given up": (HOLDING, lambda: AtlasEntry.objects.update(holder=None)),
    "a place taken": (HOLDING, lambda: AtlasEntry.objects.filter(name="幻の島").update(holder=entry("鯨骨島").holder)),
    "a discovery forgotten": (DISCOVERY, lambda: appearances("霧の入江").delete()),
    "a discovery told to all": (DISCOVERY, lambda: appearances("霧の入江").update(for_all=True)),
    "another place discovered": (DISCOVERY, lambda: appear(entry("幻の島"), appearances("鯨骨島").get().event, None)),
    "a secret mark shown": (DISCOVERY, lambda: appear(entry("呪い"), held("呪い").get().changes.get().event, None)),
    "a refitted item": (FIGURES, lambda: Item.objects.filter(name="砲艇").update(power=99)),
    "a refit's record": (FIGURES, overstate_the_refit),
    "a find hidden again": (FIND, lambda: TrueForm.objects.update(revealed=None)),
    "a find revealed": (FIND, lambda: TrueForm.objects.filter(revealed=None).update(revealed=Event.objects.last())),
}


@pytest.mark.parametrize(("words", "tamper"), TAMPERINGS.values(), ids=list(TAMPERINGS))
def test_the_audit_catches_tampering(world, words, tamper):
    tamper()
    (mismatch,) = world.mismatches()
    assert words in mismatch


def test_voids_and_deleted_entries_are_no_tampering(world, master):
    for kind in ("voyage.narrated", "fleet.happening"):
        void_ruling(master.call, Event.objects.get(kind=kind), "夢だった")
    delete_atlas_entry(master.call, place(master, "蜃気楼", public=True))
    assert world.mismatches() == []
