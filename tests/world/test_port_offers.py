"""An offer to a fleet in port."""

import pytest

from campaign import dice
from campaign.models import Event, Roll
from campaign.waiting import owed_by
from fleet.rulings import try_void, void_ruling
from forum.rolls import rotate_seed
from logbook import calls, homecoming
from logbook.broadcasts import broadcast_offer
from logbook.models import OfferState, PortOffer
from logbook.port_offers import decline_in_port, pick_in_port
from rules import Refusal
from rules.dice.fair import FairDice
from rules.voyage.checks import FORMULAS
from rules.voyage.moves import Phase
from rules.voyage.terms import Check
from tests.api.client import Api
from tests.archive.moving import exported, imported
from tests.cast import ASSETS
from tests.pages.reading import open_page
from tests.world.calling import post
from tests.world.telling import foe, sail_home, tier

pytestmark = pytest.mark.usefixtures("audited", "english")

SECRET = "灯は沖まで届いた"


@pytest.fixture(autouse=True)
def founded(player):
    player.found()


def offered(player, *tiers, to=(), check=Check.STANDARD, **options):
    tiers = tiers or [tier(player.master, 7, f"{SECRET}\n＋資産 5")]
    fleets = [each.fleet for each in (player, *to)]
    broadcast_offer(player.master.call, fleets, FORMULAS[check], tiers, text="灯籠流しだ。", **options)
    return player.fleet.port_offers.latest("pk")


def owed(person):
    return [row.kind for row in owed_by([person.viewer])]


def refusal_of(move, *arguments, **options):
    with pytest.raises(Refusal) as refusal:
        move(*arguments, **options)
    return refusal.value.code


def test_one_offer_reaches_port_and_sea_and_each_answers_for_itself(player, rival):
    rival.sail()
    offer = offered(player, to=[rival])
    assert (owed(player), owed(rival)) == (["port_pick"], ["pick"])
    pick_in_port(player.call, offer, 7)
    assert (player.fleet.assets, rival.fleet.assets, owed(player), owed(rival)) == (ASSETS + 5, ASSETS, [], ["pick"])
    assert refusal_of(pick_in_port, player.call, offer, 7) == "offer_closed"


def test_its_player_finds_it_everywhere_and_reads_its_outcome_only_after_the_pick(master, player, rival):
    offer = offered(player)
    sheet, address = player.fleet.get_absolute_url(), offer.get_absolute_url()
    for path in ("/inbox/", sheet, f"{sheet}log/", f"{sheet}voyages/new/", address):
        shown = player.client.get(path).text
        assert (address in shown, SECRET in shown) == (True, False), path
    assert SECRET in master.client.get(f"{sheet}log/").text
    onlooker = rival.client.get(address, follow=True).text
    assert ("灯籠流しだ。" in onlooker, address in onlooker, SECRET in onlooker) == (True, False, False)
    assert SECRET in player.client.post(address, {"target": 7}, follow=True).text


def test_only_its_player_answers_and_only_with_one_of_its_targets(master, player, rival):
    offer = offered(player)
    assert {refusal_of(pick_in_port, each.call, offer, 7) for each in (master, rival)} == {"not_your_move"}
    assert refusal_of(pick_in_port, player.call, offer, 8) == "no_such_target"
    open_page(player.client, offer.get_absolute_url()).form("Decline").send()
    assert (PortOffer.objects.get().state, owed(player), player.fleet.assets) == ("declined", [], ASSETS)


def test_the_die_follows_from_the_port_logs_seed_and_the_audit_holds_the_offer_to_it(world, master, player):
    offer = offered(player, tier(master, 10, "＋資産 5", "＋資産 -5"))
    thread = player.fleet.port_thread
    commitment = dice.live_seed(thread.seed_chain).commitment
    pick_in_port(player.call, offer, 10)
    rotate_seed(master.call, thread)
    roll, offer = Roll.objects.get(), PortOffer.objects.get()
    face = FairDice(roll.seed.secret, roll.number, roll.nonce).roll(roll.dice[0][0])
    assert (roll.seed.commitment, roll.seed.revealed_at is None, offer.face) == (commitment, False, face)
    assert player.fleet.assets == ASSETS + (5 if face >= 3 else -5)
    PortOffer.objects.update(face=face + 1)
    assert world.mismatches() == [f"port offer {offer.pk} does not show the result of its roll"]
    PortOffer.objects.update(face=face)


def test_a_cost_that_cannot_be_paid_rolls_no_die(master, player):
    offer = offered(player, tier(master, 10, "＋費用 資産 500"))
    assert refusal_of(pick_in_port, player.call, offer, 10) == "cannot_pay"
    assert (Roll.objects.count(), owed(player)) == (0, ["port_pick"])


def test_what_needs_a_voyage_or_could_not_be_answered_is_refused_as_it_is_sent(master, player):
    foe(master)
    for line in ("＋損害 1", "+Foe 黒帆団", "+Promise 勲章"):
        assert refusal_of(offered, player, tier(master, 7, "", line)) == "not_in_play"
    assert refusal_of(offered, player, check=Check.ATTACK) == "combat_only"
    assert refusal_of(offered, player, tier(master, 7, "＋費用 資産 5"), compulsory=True) == "no_free_tier"
    assert not PortOffer.objects.exists()


def test_an_offer_lapses_when_the_fleet_sails(player):
    offer = offered(player)
    player.sail()
    assert Event.objects.get(kind="fleet.offer_passed_up").post.thread == player.fleet.port_thread
    assert (PortOffer.objects.get().state, owed(player)) == (OfferState.LAPSED, [])
    assert refusal_of(pick_in_port, player.call, offer, 7) == "offer_closed"


def test_a_compulsory_offer_keeps_the_fleet_in_port_until_the_pick(master, player, rival):
    offer, call = offered(player, compulsory=True), post(master)
    assert refusal_of(decline_in_port, player.call, offer) == "compulsory"
    assert refusal_of(player.open) == "held_in_port"
    assert "cannot sail until you have picked" in open_page(player.client, player.fleet.get_absolute_url()).html
    rival.found()
    for each in (player, rival):
        calls.sign_up_for_call(each.call, call)
    calls.start_call(master.call, call)
    assert (player.fleet.phase, rival.fleet.phase) == (Phase.PORT, Phase.FORMATION)
    pick_in_port(player.call, offer, 7)
    assert player.open().phase is Phase.FORMATION


def test_a_void_takes_back_one_fleets_offer_with_its_cost_and_its_gain(master, player, rival):
    rival.found()
    offer = offered(player, tier(master, 7, "＋費用 資産 2\n＋資産 5"), to=[rival])
    pick_in_port(player.call, offer, 7)
    assert player.fleet.assets == ASSETS + 3
    player.sail()
    void_ruling(master.call, offer.event, "誤り", seen=try_void(master.viewer, offer.event).fingerprint)
    assert (player.fleet.assets, player.fleet.phase, owed(rival)) == (ASSETS, Phase.PLAY, ["port_pick"])
    void_ruling(master.call, rival.fleet.port_offers.get().event, "誤り")
    assert (owed(rival), {each.state for each in PortOffer.objects.all()}) == ([], {OfferState.VOID})


def test_it_waits_while_a_void_has_the_fleet_at_sea_again(master, player):
    player.sail()
    player.is_told()
    sail_home(player)
    offer = offered(player)
    void_ruling(master.call, Event.objects.get(kind="voyage.result_given"), "誤り")
    assert (owed(player), refusal_of(pick_in_port, player.call, offer, 7)) == ([], "not_in_port")
    homecoming.give_result(master.call, player.voyage, dsp=0)
    assert owed(player) == ["port_pick"]


def test_an_archive_carries_offers_that_are_settled_and_open(world, master, player):
    pick_in_port(player.call, offered(player, tier(master, 10)), 10)
    offered(player)
    imported(exported(world.campaign))
    settled, waiting = PortOffer.objects.exclude(campaign=world.campaign_id)
    assert settled.settled_by.data["port_offer_id"] == settled.pk
    assert [row.subject_id for row in owed_by([waiting.fleet.player])] == [waiting.pk]


def test_a_program_reads_and_answers_it(master, player):
    as_master, as_player = Api(master), Api(player)
    first, second = (f"port-offers/{offered(player).pk}" for _ in range(2))
    assert as_master.get(first)["tiers"][0]["success"]["text"] == SECRET
    listed = as_player.all(f"fleets/{player.fleet.pk}/port-offers", state="open")
    assert [(each["value"], each["tiers"][0]["success"]) for each in listed] == [(7, None)] * 2
    as_player.post(f"{first}/pick", target=7)
    as_player.post(f"{second}/decline")
    assert [as_player.get(each)["state"] for each in (first, second)] == ["succeeded", "declined"]
