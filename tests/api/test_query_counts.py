from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fleet import formulas, guests, saved_formations
from fleet.models import Guest
from logbook import saved_offers, scenes
from logbook.calls import post_call
from market import market, trades
from rules.voyage.checks import FORMULAS
from rules.voyage.flow import SceneTerms
from rules.voyage.formation import Placement
from rules.voyage.offers import OfferTemplate, Tier
from rules.voyage.terms import Check, MainAction, Stat
from tests.world.setting_out import REEF, install
from tests.world.telling import foe, tell
from tests.world.test_port_offers import offered
from web.api.operations import OPERATIONS


def test_a_list_costs_the_same_with_one_row_as_with_all(world, master, master2, player, rival, api):
    """`master2` has a fleet, so that one token reads what is a Master's and what is a player's."""
    everyone = (master2, player, rival)
    for person in everyone:
        person.found()
    for name, other in (("一", player), ("二", rival)):
        offered(master2)
        formulas.add_formula(master.call, name, [Stat.WIT])
        guests.introduce_guest(master.call, name, host=other.fleet)
        saved_offers.keep_offer(master2.viewer, name, OfferTemplate(FORMULAS[Check.STANDARD], 7, (Tier(7),)))
        saved_formations.save_formation(master2.call, master2.fleet, name, [Placement(master2.item("砲艇").pk)])
        trades.propose_trade(master2.call, master2.fleet, other.fleet, give=[master2.item("水兵")])
        scenes.propose_scene(master2.call, master2.fleet, other.fleet, SceneTerms(MainAction.DAILY, stakes=name))
    pirates = foe(master, "海賊")
    guests.release_guest(master.call, guest := Guest.objects.first())
    for person in everyone:
        person.sail(entry="【探す】【掘る】")
        for _ in range(2):
            person.is_offered(7)
            person.is_told(damage="0")
            tell(person, "＋敵出現 海賊\n＋敵逃走\n＋地名 島\n＋称号 名声\n＋称号 悪名")
        person.reach_market("黒真珠")
        market.sell_items(person.call, person.fleet, [item := person.item("黒真珠")])
    day = timezone.localdate() + timedelta(days=9)
    install(master)
    install(master, REEF.replace("name: 珊瑚礁", "name: 別の礁"))
    for title in ("護衛", "捜索"):
        post_call(master.call, title, "求む。", main_action=MainAction.DAILY, place=7, time=7, seats=2, last_day=day)
    ids = {"campaign_id": world.campaign_id, "fleet_id": master2.fleet.pk, "voyage_id": player.voyage.pk}
    ids |= {"item_id": item.pk, "guest_id": guest.pk, "atlas_entry_id": pirates.pk}
    client = api(master2)
    client.get("campaigns")

    def cost(path, limit):
        with CaptureQueriesContext(connection) as queries:
            rows = len(client.get(path, limit=limit)["results"])
        return rows, len(queries)

    lists = [each for each in OPERATIONS if each.is_paged]
    lists = [
        each for each in lists if each.handle.__module__.partition(".")[0] in ("fleet", "market", "world", "logbook")
    ]
    assert lists
    for path in (each.path.format(**ids) for each in lists):
        (_one, few), (rows, many) = cost(path, 1), cost(path, 200)
        assert (rows > 1, many) == (True, few), path
