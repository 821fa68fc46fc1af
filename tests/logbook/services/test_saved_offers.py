from django.urls import reverse

from logbook.models import SavedOffer
from logbook.saved_offers import keep_offer
from rules.voyage.checks import FORMULAS
from rules.voyage.offers import MOST_SAVED_OFFERS, OfferTemplate, Tier
from rules.voyage.terms import Check, Stat
from tests.pages.reading import open_page

PLAIN = OfferTemplate(FORMULAS[Check.STANDARD], 7, (Tier(7),))


def screen(master, player):
    return open_page(master.client, reverse("rule_on_action", args=[player.actions[0].pk]))


def test_an_offer_saved_for_one_fleet_is_made_to_a_weaker_one_with_its_outcomes(master, player, rival):
    player.sail()
    rival.found(points={Stat.CULTURE: 2, Stat.WIT: 2, Stat.ARMS: 6})
    rival.sail()
    typed = {
        "save_as": "漂流船",
        "text": "船が漂っている。",
        "target_1": "10",
        "target_2": "",
        "hint_1": "船倉へ",
        "success_1-text": "＋入手 水兵×2、航海日誌の切れ端 価格12",
        "failure_1-text": "＋損害 1d6 砲艇",
    }
    saved = screen(master, player).form("Save the offer").fill(typed).send()
    assert "船が漂っている。" in saved.boxes
    assert len(player.actions) == 1

    screen(master, rival).form("漂流船").fill({"hint_2": "消える"}).send().form("Offer targets").send()

    tiers = rival.offer.tiers
    assert list(tiers) == [4, 6]
    assert [spec.name for spec in tiers[6].success.loot] == ["水兵", "水兵", "航海日誌の切れ端"]
    assert (tiers[6].hint, tiers[6].success.loot[2].price, tiers[6].failure.hit_id) == (
        "船倉へ",
        12,
        rival.item("砲艇").pk,
    )
    assert tiers[6].failure.damage == "1D6"
    assert rival.offer.event.post.body == "船が漂っている。"


def test_only_its_master_sees_applies_or_deletes_a_saved_offer(master, master2, player):
    player.sail()
    saved = keep_offer(master.viewer, "秘伝", PLAIN)
    theirs = screen(master2, player)
    assert "秘伝" not in theirs.html
    for button in ("apply_offer", "delete_offer"):
        assert "removed in the meantime" in theirs.form("Work out the odds").fill({button: saved.pk}).send().failure

    page = screen(master, player).form("Delete").fill({"text": "書きかけ"}).send().agree()

    assert not SavedOffer.objects.exists()
    assert "書きかけ" in page.boxes


def test_a_name_is_needed_and_reused_and_the_stock_is_limited(master, player, refused):
    with refused("bad_name"):
        keep_offer(master.viewer, " ", PLAIN)
    with refused("masters_only"):
        keep_offer(player.viewer, "x", PLAIN)
    for number in [*range(MOST_SAVED_OFFERS), 0]:
        keep_offer(master.member, str(number), PLAIN)
    with refused("too_many_saved_offers"):
        keep_offer(master.viewer, "もう一つ", PLAIN)
