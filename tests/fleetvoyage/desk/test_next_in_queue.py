import pytest

from campaign.inbox import waiting_on_me
from campaign.models import Waiting
from fleet import succession
from fleet.rulings import flag_ruling
from logbook import game_over, homecoming, rulings
from market import trades
from market.models import Trade
from rules.voyage.flow import GameOver
from rules.voyage.terms import MainAction
from tests.fleet.succession.fates import guest_of
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow


def follow(page, words):
    (link,) = (link for link in page.root.all("a") if words in link.text)
    return open_page(page.client, link["href"])


def settled(page):
    return [link for note in page.root.all("p") if note["class"] == "settled" for link in note.all("a")]


def test_every_kind_of_item_opens_where_it_is_settled_and_leads_to_the_next(world, master, player, rival):
    runner, struck, reporter, founder, heir = (world.join(f"p{number}") for number in range(5))
    player.sail()
    runner.sail()
    rulings.set_conditions(master.call, runner.voyage, engaged=True, retreat_contested=True)
    ruling = runner.is_told()
    runner.write("【撤退】")
    struck.sail("", main_action=MainAction.DAILY)
    struck.is_told(damage="2")
    reporter.reach_market()
    homecoming.send_report(reporter.call, reporter.voyage)
    founder.apply()
    trades.propose_trade(rival.call, rival.found(), world.master2.found(), give_assets=1)
    trades.accept_trade(world.master2.call, Trade.objects.get(), 1)
    heir.found(order={"砲艇": 1})
    guest_of(master, heir)
    heir.sail("１【砲艇】\n")
    game_over.end_game(master.call, heir.voyage, GameOver.LEADER_DIED, "倒れた。")
    succession.propose_succession(heir.call, heir.fleet, leader="二代目", points={}, give_up=[])
    flag_ruling(runner.call, ruling, "おかしい")
    page = follow(open_page(master.client, "/desk/"), "Start with the oldest")

    for kind, button, typed in [
        ("action", "Offer targets", {}),
        ("contested_retreat", "Refuse", {"text": "逃がさない。"}),
        ("damage_question", "Rule", {"deaths": 1, "text": "一人落ちた。"}),
        ("result", "Give the result", {"dsp": 1}),
        ("new_fleet", "Approve the fleet", {}),
        ("trade_approval", "approve", {}),
        ("succession", "Approve the succession", {}),
        ("flagged_ruling", "Let it stand", {"reason": "合っています"}),
        ("guest_fate", "Stay with the fleet", {}),
    ]:
        row = waiting_on_me([master.viewer]).first()
        assert (row.kind, row.get_absolute_url()) == (kind, page.path)
        assert row.fleet_id
        page = page.form(button).fill(typed).send()
        assert not page.failure, kind
        assert row.title in settled(page)[0].text

    assert page.path == "/desk/"
    assert "A calm sea." in page.html
    assert settled(open_page(page.client, "/desk/")) == []


def test_the_queue_keeps_its_filter_and_does_not_come_back_to_what_was_skipped(master, player, rival):
    player.sail(entry="【東を調べる】【西を調べる】")
    rival.apply()
    player.write("【北を調べる】")
    page = follow(open_page(master.client, "/desk/?kind=action"), "Start with the oldest")

    page = follow(page, "Skip for now").form("Offer targets").send()
    assert "【北を調べる】" in next(page.root.all("h1")).text
    assert "西を調べる" in settled(page)[0].text
    assert settled(page)[0]["href"] == f"{player.voyage.get_absolute_url()}#latest"
    page = page.form("Offer targets").send()

    assert page.response.redirect_chain == [("/desk/?kind=action", 302)]
    assert [action.text for action in player.actions] == ["東を調べる"]


def test_only_settling_an_item_from_the_desk_moves_on(master, player, rival):
    voyage = player.sail(entry="【東を調べる】【西を調べる】")
    first, second = Waiting.objects.filter(kind="action")
    page = follow(open_page(master.client, "/desk/"), "Start with the oldest")

    refused = page.form("Narrate").send()
    assert (refused.status, refused.path) == (422, first.get_absolute_url())
    assert "Skip for now" in refused.html
    elsewhere = open_page(page.client, second.get_absolute_url())
    assert elsewhere.form("Offer targets").send().path == voyage.get_absolute_url()


def test_claiming_stays_on_the_item_and_warns_the_other_master(master, master2, player):
    player.sail()
    page = follow(open_page(master.client, "/desk/"), "Start with the oldest")

    claimed = page.form("Claim it").send()

    assert claimed.path == page.path
    assert "Claimed by master" in open_page(master2.client, page.path).html
    claimed.form("Release it").send()
    assert Waiting.objects.get(kind="action").claimed_by is None


def test_an_item_that_was_settled_since_the_list_was_drawn_says_so(master, player):
    player.sail()
    desk = open_page(master.client, "/desk/")
    player.is_told()

    assert "no longer waits for you" in follow(desk, "Start with the oldest").html
