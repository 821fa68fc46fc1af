"""From hearing of a table to making the move that it waits for."""

from django.urls import reverse

from notify import notices
from tables.models import Character
from tests.pages.reading import open_page
from tests.tables.sitting import ANN, BEN, Sitting

SIT = "Save, and take a seat"


def new_hero(person, sitting, card):
    url = reverse("new_character", args=[sitting.world.campaign_id, "hero"])
    page = open_page(person.client, f"{url}?table={sitting.pk}")
    return page.form(SIT).fill({"name": "ミナ", "ask_card": card, "ask_style": "attack"})


def prompted(person, sitting):
    page = open_page(person.client, sitting.url)
    groups = [each for each in page.root.all("div") if each["class"] == "moves answers"]
    return [button["value"] for group in groups for button in group.all("button")]


def test_everyone_hears_that_a_table_has_opened(world, rival):
    Sitting(world, "hero", seated=False)
    notices.catch_up()

    assert "波止場の決闘" in open_page(rival.client, reverse("inbox")).root.text


def test_one_press_makes_a_character_and_seats_it_however_often_it_arrives(world, player):
    sitting = Sitting(world, "hero", seated=False)
    form = new_hero(player, sitting, "♠K")

    assert [form.send().path, form.send().path] == [sitting.url] * 2
    assert [place.character for place in sitting.table.places.all()] == [Character.objects.get()]


def test_a_character_whom_the_table_refuses_is_not_saved_and_can_be_changed(world, player, rival):
    sitting = Sitting(world, "hero", seated=False)
    sitting.seat(player, "アン")

    refused = new_hero(rival, sitting, "♠K").send()

    assert "♠K" in refused.failure
    assert not Character.objects.filter(name="ミナ").exists()
    assert refused.form(SIT).fill({"ask_card": "♦Q"}).send().path == sitting.url


def test_whoever_is_attacked_sees_the_answers_apart_from_the_other_moves(world, player, rival):
    sitting = Sitting(world, "hero")
    assert prompted(rival, sitting) == []

    sitting.do(player, "attack", ANN, target=BEN, card=sitting.choices(1, "attack", "card")[0])

    assert prompted(rival, sitting) == ["defend", "take"]
    assert prompted(player, sitting) == []


def test_the_overview_lists_a_table_until_it_closes(world, master, rival):
    sitting, overview = Sitting(world, "hero"), reverse("campaign", args=[world.campaign_id])
    row = f'href="{sitting.url}#latest">'
    assert row in rival.client.get(overview).text

    sitting.do(master, "end_scene", None)

    assert row not in rival.client.get(overview).text
