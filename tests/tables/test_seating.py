from unittest import mock

from administration import queue
from campaign.models import Waiting
from campaign.waiting import review_queue
from fleet.rulings import void_ruling
from notify.models import Notice
from notify.notices import note_news
from tables import characters, seating
from tables.models import Table
from tables.progress import TableDice
from tests.pages.reading import open_page
from tests.tables.sitting import Sitting, agree, make


def test_only_a_master_who_does_not_play_opens_starts_or_calls_off(world, master, master2, player, refused):
    sitting = Sitting(world, "pool", started=False)
    sitting.seat(master2, "カイ")

    assert not review_queue([master2.viewer])
    for person in (player, master2):
        for service in (seating.start_table, seating.call_off_table):
            with refused("not_your_move"):
                service(person.call, sitting.table)
    with refused("no_master_left"):
        sitting.seat(master, "ダン")
    seating.call_off_table(master.call, sitting.table)
    assert (sitting.table.phase, Waiting.objects.count()) == ("closed", 0)


def test_a_character_sits_at_one_table_and_is_not_edited_there(world, player, rival, refused):
    first, second = Sitting(world, "pool", seated=False), Sitting(world, "pool", seated=False)
    character = first.seat(player, "アン")

    with refused("at_a_table"):
        seating.take_seat(player.call, second.table, character)
    with refused("at_a_table"):
        characters.change_character(player.call, character, "アン", {})
    with refused("not_your_move"):
        seating.leave_seat(rival.call, first.table, character)
    seating.leave_seat(player.call, first.table, character)
    with refused("not_your_character"):
        seating.take_seat(rival.call, second.table, character)
    with refused("not_your_character"):
        seating.take_seat(player.call, second.table, make(player, "hero", "アン"))


def test_a_character_card_that_is_taken_is_refused_at_the_seat(world, rival, refused):
    sitting = Sitting(world, "hero", started=False)

    with refused("card_taken"):
        sitting.seat(rival, "カイ", answers={"card": "♠K"})


def test_a_master_cannot_join_after_seeing_the_npcs_hands(world, master2, refused):
    sitting = Sitting(world, "rounds")

    with refused("has_seen_npcs"):
        sitting.seat(master2, "カイ")


def test_bad_words_and_another_masters_claim_are_refused_before_the_shuffle(world, master, master2, refused):
    sitting = Sitting(world, "hero", started=False)

    with mock.patch.object(TableDice, "order", side_effect=AssertionError("shuffled")):
        with refused("unknown_reader"):
            seating.start_table(master.call, sitting.table, "[secret=誰]ひみつ[/secret]")
        queue.claim(master2.call, Waiting.objects.get())
        with refused("claimed"):
            seating.start_table(master.call, sitting.table)


def test_a_table_is_in_the_inbox_on_the_desk_on_the_board_and_in_notices(world, master, player, rival):
    sitting = Sitting(world, "rounds")
    spoke = sitting.write(rival, "来い。")
    note_news(world.campaign, [spoke])

    for person, path in [(player, "/inbox/"), (master, "/desk/"), (player, f"/campaigns/{world.campaign_id}/board/")]:
        page = open_page(person.client, path)
        link = next(each for each in page.root.all("a") if "波止場の決闘" in each.text)
        assert open_page(person.client, link["href"]).path == sitting.url
    assert set(Notice.objects.filter(member=player.member).values_list("reason", flat=True)) == {"your_move", "post"}


def test_an_award_after_closing_goes_through_the_ledger_and_can_be_voided(world, master, player, refused):
    before, sitting = player.found().assets, Sitting(world, "pool")
    with refused("move_not_allowed"):
        seating.award_at_table(master.call, sitting.table, player.fleet, assets=5)
    sitting.end()
    form = open_page(master.client, f"{sitting.url}award/").form("Award a fleet")
    assert form.send().failure

    assert "is awarded" in agree(form.fill({"assets": "5", "text": "＋入手 水兵"}).send()).html

    assert (player.fleet.assets, player.fleet.items.filter(name="水兵").count()) == (before + 5, 2)
    award = world.campaign.events.get(kind="table.awarded")
    assert open_page(master.client, f"/rulings/{award.pk}/").status == 200
    void_ruling(master.call, award, "多すぎた")
    assert (player.fleet.assets, player.fleet.items.filter(name="水兵").count()) == (before, 1)
    assert world.mismatches() == []


def test_the_audit_finds_a_lost_card(world):
    sitting = Sitting(world, "hero")
    state = sitting.table.stored_state
    state["deck"]["stock"].pop()
    Table.objects.update(stored_state=state)

    assert world.mismatches() == [f"table {sitting.pk} does not hold each of its cards once"]
