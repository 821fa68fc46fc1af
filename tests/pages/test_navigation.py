"""The bar of places, and the campaign's home."""

import re

from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Member
from fleet.rulings import void_ruling
from forum.threads import pin_thread, start_thread
from tests.cast import World
from tests.world.telling import place, tell


def links_in(html, tag):
    return re.findall(r'href="([^"#]+)', "".join(re.findall(rf"<{tag}\b.*?</{tag}>", html, re.DOTALL)))


def test_the_voyage_place_leads_to_wherever_ones_fleet_is(world, player):
    def destination():
        return player.client.get(reverse("my_voyage", args=[world.campaign_id])).url

    assert destination() == reverse("roster", args=[world.campaign_id])
    fleet = player.found()
    assert destination() == fleet.get_absolute_url()
    voyage = player.sail()
    assert destination() == f"{voyage.get_absolute_url()}#latest"


def test_every_place_section_and_row_of_more_opens_for_whoever_is_shown_it(world, player, master):
    player.found()
    Campaign.objects.update(open_to_spectators=True)
    reached = {}
    for name, client in {"master": master.client, "player": player.client, "spectator": Client()}.items():
        more = client.get(reverse("more", args=[world.campaign_id])).text
        places = [each for each in links_in(more, "nav") if each.startswith("/campaigns/")]
        assert len(places) == 5
        links = {*links_in(more, "main")}
        for path in places:
            links |= {each for each in links_in(client.get(path, follow=True).text, "nav") if "/campaigns/" in each}
        for path in (each for each in links if "login" not in each and "guides" not in each):
            answer = client.get(path, follow=True)
            assert (path, answer.status_code, "login" in answer.request["PATH_INFO"]) == (path, 200, False)
        reached[name] = links

    for_masters = {reverse(name, args=[world.campaign_id]) for name in ("campaign_health", "expeditions")}
    assert for_masters <= reached["master"] - reached["player"]
    assert reverse("members", args=[world.campaign_id]) in reached["player"] - reached["spectator"]


def test_the_home_page_has_the_chart_pinned_notices_and_the_news_that_the_reader_may_know(world, player, master, rival):
    def home(person):
        return person.client.get(world.campaign.get_absolute_url()).text

    pin_thread(master.call, start_thread(master.call, "talk", "港の掟", "読むこと").post.thread)
    plans = start_thread(master.call, "talk", "舞台裏", "内緒", for_masters=True).post.thread
    pin_thread(master.call, plans)
    place(master, "鯨骨島")
    player.sail()
    ruling = tell(player, "島影だ。\n＋発見 鯨骨島")

    assert all(words in home(player) for words in ("campaign-chart", "港の掟", "発見：鯨骨島"))
    assert ["舞台裏" in home(person) for person in (master, player)] == [True, False]
    assert "鯨骨島" not in home(rival)
    void_ruling(master.call, ruling, "取り違え")
    assert "鯨骨島" not in home(player)


def test_the_bar_stays_in_the_inbox_for_someone_in_one_campaign_only(world, master):
    home = world.campaign.get_absolute_url()
    assert home in links_in(master.client.get(reverse("inbox")).text, "nav")

    Member.objects.create(campaign=World("other").campaign, user=master.user)
    assert home not in links_in(master.client.get(reverse("inbox")).text, "nav")
