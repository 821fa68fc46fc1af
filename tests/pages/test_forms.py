"""What holds for every kind of form, each sent as the page itself would send it."""

import re

import pytest
from django.db import transaction

from tests.cast import signed_in
from tests.pages.plain_words import variables_in
from tests.pages.reading import Page
from tests.pages.scenes import SCENES, WORDS

pytestmark = pytest.mark.slow

# Other buttons of a form that another scene already fills with absurd values.
SAME_FIELDS = ("refuse", "narrate", "return_fleet", "decline")
MACHINERY = ("csrfmiddlewaretoken", "key", "nonce")


def keeps_the_words(page, scene):
    return WORDS not in str(scene.typed) or any(WORDS in box for box in page.boxes)


def assert_absurd_values_get_a_message_and_never_an_error_page(form):
    # One of each family of fields, such as the counts of an order.
    families = {re.sub(r"\d+|^.*-", "", field): field for field in form.fields if field not in MACHINERY}
    huge = [{field: "9" * 30} for field in families.values()]
    for absurd in [*huge, dict.fromkeys(form.fields, "-1\x00")]:
        with transaction.atomic():
            response = form.client.post(form.action, form.fields | absurd)
            transaction.set_rollback(True)
        expected = {200: b'id="question"', 302: b"", 422: b'id="failure"'}
        assert expected[response.status_code] in response.content, absurd
        if response.status_code == 422:
            assert not variables_in(Page(form.client, response).failure, "en"), absurd


@pytest.mark.parametrize("name", SCENES)
def test_a_form_works_once_and_only_for_the_person_whose_move_it_is(world, name):
    scene = SCENES[name](world)
    form, other_tab = scene.form(), scene.form()
    before = world.campaign.event_count

    assert form.send(signed_in(world.outsider)).status == 404
    # Anyone may comment, and anyone may apply for a fleet of their own.
    if name not in ("comment", "apply"):
        out_of_turn = form.send(world.rival.client)
        assert out_of_turn.status == 422
        assert re.search("is for (a Master|the fleet's player)|Only a Master", out_of_turn.failure)
        assert keeps_the_words(out_of_turn, scene)
    assert (world.campaign.event_count, scene.done()) == (before, False)

    if name not in SAME_FIELDS:
        assert_absurd_values_get_a_message_and_never_an_error_page(form)

    sent = form.send()
    if sent.is_question:
        assert (world.campaign.event_count, scene.done()) == (before, False)
        form = sent.form("yes")
        sent = form.send()
    assert (sent.status, sent.failure, scene.done()) == (200, "", True)
    after = world.campaign.event_count

    double_click = form.send()
    assert (double_click.status, double_click.failure) == (200, "")
    assert "done only once" in double_click.html
    if scene.only_once:
        stale = other_tab.send()
        stale = stale.agree() if stale.is_question else stale
        assert stale.status == 422
        assert "Please correct" not in stale.failure
        assert keeps_the_words(stale, scene)
    assert world.campaign.event_count == after
