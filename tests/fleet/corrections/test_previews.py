"""A preview is a void on a private copy, and nothing of it may get out."""

from django.urls import reverse

from campaign.models import Event, Job, Roll
from fleet.rulings import try_void, void_ruling
from notify.models import Notice
from notify.notices import catch_up
from rules.voyage.offers import Outcome, Tier


def test_a_preview_shows_no_die_that_is_not_in_the_log(world, player, master):
    player.sail()
    hurt = Outcome("被弾", damage="1D100", hit_id=player.item("砲艇").pk)
    offer = player.is_offered(Tier(10, success=hurt, failure=hurt))
    player.pick(10)

    preview = try_void(master.viewer, offer.event)
    world.roll()

    shown = [(event.number, event.data) for event in preview.undone]
    assert "voyage.damaged" in [event.kind for event in preview.undone]
    assert shown == list(
        Event.objects.filter(pk__in=[each.pk for each in preview.undone]).values_list("number", "data")
    )
    void_ruling(master.call, offer.event, "誤り", seen=preview.fingerprint)
    assert world.mismatches() == []


def test_a_preview_sends_no_job_and_tells_no_one(world, player, master, django_capture_on_commit_callbacks):
    player.sail()
    player.is_told()
    offer = player.is_offered(1, compulsory=True)
    # Without the offer the retreat would go through, and ask for the price die.
    player.write("【撤退】")
    catch_up()
    before = [model.objects.count() for model in (Event, Job, Roll, Notice)]

    with django_capture_on_commit_callbacks() as sent:
        assert master.client.get(reverse("ruling", args=[offer.event.pk])).context["preview"].undone
    catch_up()

    assert (sent, [model.objects.count() for model in (Event, Job, Roll, Notice)]) == ([], before)
    with django_capture_on_commit_callbacks() as sent:
        void_ruling(master.call, offer.event, "誤り")
    assert len(sent) == 1


def test_the_outcomes_of_a_voided_offer_stay_secret(player, master, void):
    player.sail()
    offer = player.is_offered(Tier(10, success=Outcome("隠し財宝")))
    void(offer.event)
    player.write("【撤退】")
    for url in (reverse("ruling", args=[offer.event.pk]), player.voyage.get_absolute_url()):
        assert "隠し財宝" in master.client.get(url).text
        assert "隠し財宝" not in player.client.get(url).text
