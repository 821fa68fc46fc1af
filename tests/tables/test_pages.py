import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.table import MASTER
from tables.models import Character
from tables.templatetags.boards import card, card_backs
from tests.pages.reading import open_page
from tests.tables.sitting import GAMES, PIRATE, Sitting, agree, make, moves_on

pytestmark = pytest.mark.slow

SHEETS = {"hero": {"ask_card": "♠K", "ask_style": "attack"}}


@pytest.mark.parametrize("game", GAMES)
def test_a_group_goes_from_no_table_to_a_closed_one_by_the_pages_alone(world, master, player, game):
    lobby = f"/campaigns/{world.campaign_id}/tables/"
    form = open_page(master.client, f"{lobby}new/").form("Open a table")
    table = form.fill({"game": game, "title": "波止場"}).send().path
    links = open_page(player.client, table).root.all("a")
    form = open_page(player.client, next(a["href"] for a in links if a.text == "Make a character"))
    back = form.form("Save the character").fill({"name": "アン", **SHEETS.get(game, {})}).send()
    assert "アン" in back.form("Seat アン").send().html
    assert "波止場" in open_page(player.client, lobby).html

    begun = open_page(master.client, table).form("Begin the scene").fill({"text": "霧が出た。"}).send()
    assert "霧が出た。" in begun.html
    assert "end_scene" not in moves_on(open_page(player.client, table))
    closed = agree(open_page(master.client, f"{table}?actor=master").form("end_scene").send())

    assert "The table is closed." in closed.html
    assert not moves_on(closed)
    assert world.mismatches() == []


def test_a_card_tapped_in_the_hand_is_played_and_drawn_in_the_thread(world, player, rival):
    sitting = Sitting(world, "hero")
    played = sitting.choices(1, "attack", "card")[0]

    sent = sitting.page(player).form("attack").fill({"ask_card": played, "ask_target": PIRATE, "text": "覚悟！"}).send()

    assert not sent.failure
    post = list(sitting.page(rival).root.all("article"))[-1]
    assert "覚悟！" in post.text
    assert [each["aria-label"] for each in post.all("span") if "playing-card " in each["class"]]
    assert played not in sitting.table.state.who("p1").hand


def test_a_refused_move_names_what_is_missing_and_keeps_the_rest(world, player):
    sitting = Sitting(world, "hero")
    version = sitting.table.version

    refused = sitting.page(player).form("attack").fill({"ask_target": PIRATE, "text": "覚悟！"}).send()

    assert (refused.status, sitting.table.version) == (422, version)
    assert "pick one of the choices" in refused.failure
    assert refused.form("attack").fields["ask_target"] == [PIRATE]
    assert "覚悟！" in refused.boxes


def test_what_was_typed_for_a_move_that_is_no_longer_legal_is_handed_back(world, player):
    sitting = Sitting(world, "contest")
    form = sitting.page(player).form("request").fill({"ask_about": "錠を開ける", "text": "針金を出す。"})
    sitting.end()

    assert {"錠を開ける", "針金を出す。"} <= set(form.send().boxes)


def test_a_move_from_a_stale_page_is_refused_and_can_then_be_sent_again(world, player, rival):
    sitting = Sitting(world, "contest")
    form = sitting.page(player).form("request").fill({"ask_about": "錠", "ask_ability": "agility"})
    sitting.do(rival, "request", about="見張り", ability="intellect")

    stale = form.send()

    assert "moved on" in stale.failure
    assert not stale.form("request").send().failure


def test_the_master_sees_the_moves_of_one_npc_at_a_time_beginning_with_one_who_is_awaited(world, master):
    sitting = Sitting(world, "rounds")
    sitting.seat(master, "手下", npc=True)
    sitting.do(master, "seal_charge", "p4")

    def movers(query=""):
        forms = sitting.page(master, query).root.all("form")
        return {form["action"].partition("actor=")[2] for form in forms if "/moves/" in form["action"]}

    assert (movers(), movers("?actor=p4"), movers("?actor=master")) == ({PIRATE}, {"p4"}, {""})


def test_the_preview_says_what_a_bracket_would_do_and_does_nothing(world, player):
    sitting = Sitting(world, "rounds")
    sealed, events = sitting.choices(1, "seal", "card")[0], world.campaign.event_count
    form = sitting.page(player).form("Post to the table").fill({"preview": "1"})

    for headers in ({}, {"HX-Request": "true"}):
        shown = form.fill({"text": f"構える。【ラウンド {sealed}】"}).send(**headers)
        preview = next(each for each in shown.root.all() if each["id"] == "preview").text
        assert "Declare a round" in preview
        assert sealed in preview
        assert "構える。【…】" in preview
    assert "revealed round card" in form.fill({"text": "【攻撃 海賊】"}).send().html
    assert world.campaign.event_count == events


def test_a_poll_brings_the_new_posts_and_the_panel_or_nothing(world, player, rival):
    sitting = Sitting(world, "rounds")
    poll = next(each["hx-get"] for each in sitting.page(player).root.all() if "data-poll" in each)
    assert player.client.get(poll).status_code == 204

    sitting.write(rival, "剣を抜く。")

    news = open_page(player.client, poll)
    assert "剣を抜く。" in news.html
    assert "seal" in moves_on(news)


def test_an_onlooker_has_no_moves_but_may_comment_or_join(world):
    page = Sitting(world, "rounds").page(world.join("third"))

    assert not moves_on(page)
    assert "Make a character" in page.html
    assert "がんばれ" in page.form("Post the comment").fill({"text": "がんばれ"}).send().html


def test_the_pages_make_no_more_queries_for_more_characters_and_tables(world, master):
    sitting, client = Sitting(world, "rounds"), master.client

    def counts():
        made = []
        for path in (sitting.url, f"/campaigns/{world.campaign_id}/tables/"):
            client.get(path)
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            made.append(len(queries))
        return made

    few = counts()
    for number in range(3):
        sitting.seat(master, f"手下{number}", npc=True)
    Sitting(world, "pool")
    assert counts() == few
    assert len(sitting.table.game.characters(sitting.table.state, MASTER)) == 4


def test_a_character_is_edited_by_its_games_form_and_tied_to_a_leader(world, player):
    player.found()
    character = make(player, "contest", "アン")
    form = open_page(player.client, f"/characters/{character.pk}/edit/").form("Save the character")
    assert "must come to 10" in form.fill({"ask_strength": "4"}).send().failure

    shown = form.fill(
        {"ask_attribute_1": "張り手", "ask_level_1": "4", "tie": f"leader-{player.fleet.leader.pk}"}
    ).send()

    assert [" ".join(each.text.split()) for each in shown.root.all("dd")] == ["3", "3", "2", "2", "張り手 4"]
    assert "提督 (leader)" in shown.html


def test_an_npc_is_for_the_masters_alone(world, master, player):
    npc = make(master, "pool", "黒幕", npc=True)
    form = open_page(player.client, f"/campaigns/{world.campaign_id}/characters/new/pool/?npc")

    assert player.client.get(npc.get_absolute_url()).status_code == 404
    assert "黒幕" not in open_page(player.client, f"/campaigns/{world.campaign_id}/tables/").html
    assert form.form("Save the character").fill({"name": "偽物"}).send().status == 422
    assert Character.objects.count() == 1


def test_cards_are_named_for_a_screen_reader_in_its_language():
    assert 'aria-label="ハートの10"' in card("♥10")
    assert 'aria-label="ジョーカー"' in card("JOKER")
    assert 'aria-label="伏せたカード 40枚"' in card_backs(40)
