from logbook import entries, scenes
from tests.cast import TWO_BOATS
from tests.forum.writers import call_them, readers_of


def test_a_secret_in_a_sealed_entry_cannot_be_taken_by_taking_its_readers_name(propose, player, rival, master2):
    scenes.accept_scene(rival.call, propose(place=7, time=7))
    call_them(master2, "かもめ")
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}【突撃する】[secret=かもめ]実は陽動[/secret]")
    call_them(master2, "うみねこ")
    call_them(rival, "かもめ")
    entries.set_sail(rival.call, rival.voyage, f"{TWO_BOATS}【待ち伏せる】")

    assert readers_of("実は陽動", player.voyage.thread, player, rival, master2) == ["player", "master2"]
