"""Markup typed into any name or text is shown as typed, on every page."""

import pytest

from administration import campaigns
from campaign.models import User
from fleet import founding
from fleet.saved_formations import save_formation
from forum.posts import post_comment
from logbook import entries, homecoming, rulings, stage
from market import market
from rules.voyage.formation import Placement
from rules.voyage.founding import FlagshipClass
from rules.voyage.items import ItemSpec
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Kind, MainAction
from tests.cast import POINTS, TWO_BOATS
from tests.pages.reading import Page, open_page
from tests.pages.routes import addresses

pytestmark = pytest.mark.slow


def markup(where):
    """It breaks out of an attribute, a text box and the title alike."""
    return f"\"'></textarea></title><x-{where}>"


def assert_inert(page):
    for element in page.root.all():
        assert not element.tag.startswith("x-"), (page.path, element.tag)
        assert not [name for name in element.attributes if name == "style" or name.startswith("on")], page.path
        assert element.tag != "script" or "src" in element, page.path


def play_with_markup_everywhere(world, player, master):
    User.objects.update(display_name=markup("person"))
    campaigns.change_campaign(master.call, name=markup("campaign"), description=markup("about"))
    names = {name: markup(name) for name in ("name", "leader", "flagship", "profile")}
    order = [(world.entry(name), 1) for name in ("砲艇", "短艇", "照準器")]
    founding.apply_for_fleet(player.call, **names, flagship_class=FlagshipClass.KOU, points=POINTS, order=order)
    founding.approve_application(master.call, player.fleet, markup("welcome"))
    save_formation(player.call, player.fleet, markup("formation"), [Placement(player.item("砲艇").pk, None)])
    stage.open_voyage(player.call, player.fleet, MainAction.EXPLORE, title=markup("title"), place=7, time=7)
    stage.set_stage(master.call, player.voyage, place=0, place_name=markup("place"), time=7)
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}\n{markup('prose')}【{markup('action')}を調べる】")
    finds = tuple(
        ItemSpec(name=markup(name), kind=Kind.TREASURE, price=10, purchasable=False) for name in ("sold", "kept")
    )
    player.is_offered(Tier(7, markup("hint"), Outcome(markup("outcome"), finds, promise=markup("promise"))))
    player.pick(7)
    post_comment(player.call, player.voyage.thread, markup("comment"))
    player.reach_market()
    market.sell_items(player.call, player.fleet, [player.item(markup("sold"))])
    homecoming.send_report(player.call, player.voyage, markup("remarks"))
    homecoming.give_result(master.call, player.voyage, markup("result"), dsp=0)
    first_voyage = player.voyage
    player.sail(entry=f"【{markup('refused')}を調べる】")
    rulings.refuse_actions(master.call, player.voyage, markup("reason"), actions=player.actions)
    player.write(f"【{markup('waiting')}を調べる】")
    return first_voyage


def test_markup_in_any_name_or_post_stays_text_on_every_page(world, player, master):
    voyages = play_with_markup_everywhere(world, player, master), player.voyage
    shown = ""

    for client in (player.client, master.client):
        for address, _names_a_row in addresses(*voyages, player.fleet):
            response = client.get(address)
            if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
                page = Page(client, response)
                assert_inert(page)
                shown += page.root.text

    typed = (
        "person campaign about name leader flagship welcome formation title place prose action sold kept hint outcome"
        " promise comment remarks result refused reason waiting"
    )
    assert [where for where in typed.split() if markup(where) not in shown] == []


def test_markup_stays_text_in_a_preview_and_in_a_refusal(player):
    player.open()
    text = f"１【{markup('unit')}】\n\n【{markup('action')}】"
    page = open_page(player.client, player.voyage.get_absolute_url())

    preview, refusal = (page.form(button).fill({"text": text}).send() for button in ("Preview", "Set sail"))

    assert (preview.status, refusal.status) == (200, 422)
    assert "<x-unit>" in refusal.failure
    for answer in (preview, refusal):
        assert_inert(answer)
        assert text in answer.boxes
