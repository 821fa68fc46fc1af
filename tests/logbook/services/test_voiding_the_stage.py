from campaign.models import Event, Waiting
from fleet.rulings import void_ruling
from logbook import entries, scenes, stage
from logbook.models import Scene
from rules.voyage.flow import SceneTerms
from rules.voyage.moves import Phase
from rules.voyage.terms import MainAction
from tests.cast import TWO_BOATS


def stage_of(person):
    voyage = person.voyage
    return voyage.place, voyage.time, voyage.place_name, voyage.phase


def set_stage(person):
    return stage.set_stage(person.master.call, person.voyage, place=13, time=12, place_name="霧の島")


def sail(person):
    entries.set_sail(person.call, person.voyage, f"{TWO_BOATS}【探索する】")


def test_a_fleet_that_has_sailed_plays_on_at_the_stage_that_the_master_had_replaced(world, master, player):
    player.open(place=4, time=3)
    ruling = set_stage(player)
    sail(player)
    void_ruling(master.call, ruling, "別の航海と取り違えた")
    assert stage_of(player) == (4, 3, "", Phase.PLAY)
    assert [action.text for action in player.actions] == ["探索する"]
    assert world.mismatches() == []


def test_only_the_latest_stage_of_a_master_is_voided_and_never_the_players_own(master, player, refused):
    player.open()
    chosen, first, second = Event.objects.get(kind="voyage.staged"), set_stage(player), set_stage(player)
    for code, ruling in (("not_a_ruling", chosen), ("cannot_void", first)):
        with refused(code):
            void_ruling(master.call, ruling, "誤り")
    void_ruling(master.call, second, "誤り")
    void_ruling(master.call, first, "誤り")
    assert stage_of(player) == (7, 7, "", Phase.FORMATION)


def test_with_no_earlier_stage_the_player_decides_again_unless_she_has_sailed(master, player, refused):
    stage.void_stage(master.call, player.open(), "やり直し")
    void_ruling(master.call, set_stage(player), "誤り")
    assert stage_of(player) == (None, None, "", Phase.STAGE)
    assert [(row.kind, row.owed_by) for row in Waiting.objects.all()] == [("stage", player.member)]
    ruling = set_stage(player)
    sail(player)
    with refused("cannot_void"):
        void_ruling(master.call, ruling, "誤り")


def test_both_sides_of_a_scene_get_their_stage_back(master, player, rival):
    terms = SceneTerms(MainAction.COMBAT, stakes="名誉", place=5, time=9)
    scenes.propose_scene(player.call, player.found(), rival.found(), terms)
    scenes.accept_scene(rival.call, Scene.objects.get())
    ruling = set_stage(rival)
    for person in (player, rival):
        sail(person)
    void_ruling(master.call, ruling, "誤り")
    assert stage_of(player) == stage_of(rival) == (5, 9, "", Phase.PLAY)
