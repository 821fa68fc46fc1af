"""What the voyage's page says when a move is refused, and how it tells what happened."""

import pytest
from django.urls import reverse

from fleet.models import Formation
from rules.voyage.moves import Phase
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow


def voyage_page(person):
    return open_page(person.client, person.world.player.voyage.get_absolute_url())


def signatures(page, words):
    """The name at the head of each post that holds these words."""
    posts = [post for post in page.root.all("article") if words in post.text]
    names = (
        [name for name in next(post.all("header")).all("b", "span") if name["class"] in ("", "player")]
        for post in posts
    )
    return [each[0].text if each else "" for each in names]


def test_an_illegal_formation_lists_every_problem_by_line_and_keeps_the_text(player):
    player.open()
    text = "派遣人数：【９９】\n１【砲挺】\n２【短艇】×３\n３【砲艇】\n　Ｌ装【大砲】\n\n霧が深い。【島を探索する】"

    page = voyage_page(player).form("Set sail").fill({"text": text}).send()

    assert page.status == 422
    (failure,) = (each for each in page.root.all() if each["id"] == "failure")
    problems = {next(problem.all("b")).text: problem.text for problem in failure.all("li")}
    assert list(problems) == ["Line 2", "Line 3", "Line 5"]
    assert "砲挺" in problems["Line 2"]
    assert "砲艇" in problems["Line 2"]
    assert text in page.boxes
    assert (player.voyage.phase, Formation.objects.count()) == (Phase.FORMATION, 0)


def test_a_refused_formation_keeps_what_was_picked(player):
    player.open()
    picked = {
        f"item_{player.item('短艇').pk}": ["on"],
        f"item_{player.item('照準器').pk}": [str(player.item("砲艇").pk)],
    }

    page = voyage_page(player).form("Set sail").fill(picked | {"text": "出航。"}).send()

    assert page.status == 422
    assert "照準器" in page.failure
    assert page.form("Set sail").fields.items() >= picked.items()


def test_the_preview_warns_that_prose_alone_does_not_set_sail(player):
    player.open()
    page = voyage_page(player)
    typed = {"text": "１【砲艇】\n\nよい朝だ。"}

    assert "To set sail, put what the fleet does first in 【】" in page.form("Preview").fill(typed).send().html
    assert page.form("Set sail").fill(typed).send().status == 422


def test_a_pick_from_a_tab_that_shows_old_odds_is_refused(player):
    player.sail()
    player.is_offered(7, 10)
    old_tab = voyage_page(player).form("10")
    player.is_told(damage="1", hit_id=player.item("砲艇").pk)

    page = old_tab.send()

    assert page.status == 422
    assert "Nothing was changed" in page.failure
    assert player.voyage.phase is Phase.PLAY
    assert page.form("10").send().status == 200


def test_a_wipe_out_forces_the_retreat_and_offers_the_master_no_result(world, player, master):
    player.sail()
    composer = voyage_page(player).form("Post the entry").fill({"text": "まだ戦える。【島を調べる】"})
    ruling = open_page(master.client, reverse("rule_on_action", args=[player.actions[0].pk])).form("Narrate")
    ruling.fill({"text": "大波が来た。\n＋損害 99"}).send()
    world.roll()

    too_late = composer.send()
    assert too_late.status == 422
    assert "まだ戦える。【島を調べる】" in too_late.boxes
    assert "retreats by force, and gets no result" in too_late.html

    too_late.form("Send the report").send()
    assert player.voyage.phase is Phase.REPAIR
    assert "Give the result" not in voyage_page(master).html


def test_what_the_rules_do_is_signed_by_no_one(player, master):
    player.sail()
    player.is_told("嵐だ。", damage="1", hit_id=player.item("砲艇").pk)
    player.reach_market("黒真珠")
    player.come_home()

    page = voyage_page(player)

    assert signatures(page, "嵐だ。") == ["master"]
    for words in ("takes 1 damage", "Casualty report", "Gained: 黒真珠", "makes for the market", "is closed"):
        assert signatures(page, words) == [""], words


def test_a_casualty_report_that_the_player_files_is_hers(player):
    player.sail()
    player.is_told(damage="2")

    page = voyage_page(player).form("File the casualty report").send().agree()

    assert signatures(page, "Casualty report") == ["player"]


def test_a_poll_brings_only_new_posts_and_is_empty_when_there_are_none(player, master):
    voyage = player.sail()
    poll = f"{reverse('voyage_live', args=[voyage.pk])}?after={voyage.thread.post_count}"
    assert player.client.get(poll).status_code == 204

    player.is_told("島影が見えた。")

    (post,) = open_page(player.client, poll).root.all("article")
    assert "島影が見えた。" in post.text


def test_each_of_the_campaigns_places_stands_once_and_opens(world, player):
    page = open_page(player.client, world.campaign.get_absolute_url())
    (tabs,) = (nav for nav in page.root.all("nav") if nav["class"] == "places")
    links = [tab["href"] for tab in tabs.all("a")]

    assert len(set(links)) == len(links)
    assert {player.client.get(link, follow=True).status_code for link in links} == {200}


def test_the_shop_opens_on_ships(player):
    page = open_page(player.client, reverse("shop", args=[player.found().pk]))

    assert [shelf["id"] for shelf in page.root.all("details") if "open" in shelf] == ["shelf-ship"]
