"""A newcomer's way from an invitation to her first declaration."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Invitation, Waiting
from fleet.founding import spreads
from fleet.models import Fleet
from tests.pages.reading import open_page
from tests.pages.test_accounts import JOIN, NEWCOMER

NAMES = {"name": "あかつき船団", "leader": "灯里", "flagship": "暁丸"}


def test_in_a_new_campaign_she_declares_without_waiting_for_anyone(master):
    start = open_page(master.client, reverse("new_campaign")).form("Start, with no wait for newcomers")
    start.fill({"name": "群島"}).send().form("Invite players").send()
    link = Invitation.objects.latest("pk").get_absolute_url()

    home = open_page(Client(), link).form(JOIN).fill(NEWCOMER).send()
    (found,) = (each["href"] for each in home.root.all("a") if each.text == "Found a fleet")
    opening = open_page(home.client, found).form("Found it").fill(NAMES).send()
    formation = opening.form("Open the voyage").fill({"place": "7", "time": "7"}).send()
    flagship = Fleet.objects.get().flagship_id
    formation.form("Set sail").fill({f"item_{flagship}": "on", "text": "【入江を探索する】"}).send()

    assert [(row.summary, row.owed_by) for row in Waiting.objects.all()] == [("入江を探索する", None)]


def test_a_master_can_still_ask_to_approve_each_fleet(master):
    form = open_page(master.client, reverse("new_campaign")).form("Start the campaign")
    form.fill({"name": "群島"}).send()

    found = open_page(master.client, reverse("found_fleet", args=[Campaign.objects.latest("pk").pk]))

    assert found.form("Apply").fill(NAMES).send().path == reverse("application", args=[Fleet.objects.get().pk])


@pytest.mark.parametrize("dsp", [0, 7, 10, 33])
def test_each_ready_spread_spends_exactly_the_starting_dsp(dsp):
    assert [sum(json.loads(points).values()) for _label, points in spreads(dsp)] == [dsp] * 3


def test_a_site_without_accounts_says_how_to_make_the_first(db):
    assert "one-time link" in open_page(Client(), reverse("login")).root.text


def test_a_site_with_accounts_does_not(world):
    assert "one-time link" not in open_page(Client(), reverse("login")).root.text
