import pytest

from rules.table import MASTER
from tests.tables.sitting import CARD_GAMES, GAMES, Sitting, deal_again, make

pytestmark = pytest.mark.slow


def first_answers(asks):
    answers = {}
    for ask in (ask for ask in asks if ask["required"] and ask["default"] in (None, "")):
        values = [choice["value"] for choice in ask["choices"]]
        by_type = {"several": values[: ask["least"]], "number": ask["least"], "text": "名"}
        answers[ask["name"]] = values[0] if ask["type"] == "one" else by_type[ask["type"]]
    return answers


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_with_no_rules_of_its_own_plays_a_table_from_opening_to_award(world, player, as_master, as_player, game):
    campaign = f"campaigns/{world.campaign_id}"
    (asks,) = [each["sheet_asks"] for each in as_player.get("games")["games"] if each["key"] == game]
    made = as_player.post(f"{campaign}/characters", game=game, name="アン", answers=first_answers(asks))
    character_id = made["data"]["character_id"]
    path = f"tables/{as_master.post(f'{campaign}/tables', game=game, title='決闘')['data']['table_id']}"
    as_player.post(f"{path}/take-seat", character_id=character_id)
    assert [row["kind"] for row in as_player.get(path)["waiting_on"]] == ["table_start"]
    as_master.post(f"{path}/start")

    table = as_master.get(path)
    assert as_player.get(f"characters/{character_id}")["table_id"] == table["id"]
    assert as_player.post(f"{path}/story/preview", text="構える")["move"] is None
    as_player.post(f"{path}/story", text="構える")
    assert "end_scene" not in [move["move"] for move in as_player.get(path)["allowed_moves"]]
    (ending,) = [move for move in table["allowed_moves"] if move["move"] == "end_scene"]
    as_master.post(f"{path}/moves", move="end_scene", answers=first_answers(ending["asks"]), seen=table["version"])

    assets = player.found().assets
    as_master.post(f"{path}/award", fleet_id=player.fleet.pk, assets=5)
    assert (as_player.get(path)["phase"], player.fleet.assets, world.mismatches()) == ("closed", assets + 5, [])


@pytest.mark.parametrize("game", CARD_GAMES)
def test_each_sees_the_view_of_their_own_seat_and_a_lens_an_onlookers(world, player, as_master, as_player, game):
    table = Sitting(world, game).table
    path = f"tables/{table.pk}"
    view_as = as_master.send("GET", path, headers={"Acting-For": str(player.member.pk)}).json()

    assert [each["seat"] for each in as_player.get(path)["views"]] == [1]
    assert ([each["seat"] for each in view_as["views"]], view_as["allowed_moves"]) == ([None], [])


@pytest.mark.parametrize("game", CARD_GAMES)
def test_no_answer_changes_when_the_deck_and_the_others_hands_do(world, as_master, as_player, game):
    sitting = Sitting(world, game)
    paths = [f"tables/{sitting.pk}", f"threads/{sitting.table.thread_id}/posts"]

    for client, seat in ((as_master, MASTER), (as_player, 1)):
        before = [client.get(path) for path in paths]
        deal_again(sitting.table, keeping=seat)
        assert [client.get(path) for path in paths] == before

    deal_again(sitting.table, keeping=None)
    assert as_player.get(paths[0]) != before[0]


def test_a_master_who_has_seen_the_npcs_cannot_slip_in_with_a_token_for_playing(world, master2, api):
    sitting, character = Sitting(world, "pool"), make(master2, "pool", "飛び入り")
    path = f"tables/{sitting.pk}/take-seat"
    assert api(master2, "play").refusal("POST", path, character_id=character.pk) == (403, "scope_too_narrow")


def test_a_change_that_needs_approval_is_read_and_settled_through_the_api(world, player, as_master, as_player):
    path = f"characters/{make(player, 'pool', 'アン', answers={'item1': '妖刀', 'item1_dice': 5}).pk}"
    read = as_master.get(path)
    assert ["妖刀" in str(read[sheet]) for sheet in ("sheet", "proposed_sheet")] == [False, True]
    assert as_player.refusal("POST", f"{path}/settle", approved=True)[1] == "not_your_move"

    as_master.post(f"{path}/settle", approved=True, seen=read["version"])

    assert (as_player.get(path)["sheet"], as_player.get(path)["proposed_sheet"]) == (read["proposed_sheet"], None)
