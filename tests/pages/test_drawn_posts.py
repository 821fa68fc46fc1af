"""A post is drawn without the page around it."""

import re
from pathlib import Path

from django.template.loader import get_template
from django.test import Client
from django.urls import reverse

from campaign.kinds import EVENTS
from campaign.models import Campaign
from fleet.rulings import flag_ruling

OF_THE_PAGE = re.compile(
    r"(?<![\w.])(viewer(?!\.is_master|\.is_spectator)|user|request|thread|voyage|other|fleet|form)(?![\w=])"
)


def names_of_the_page_in(name):
    source = Path(get_template(name).origin.name).read_text(encoding="utf-8")
    code = re.sub(r"\"[^\"]*\"|'[^']*'", "", " ".join(re.findall(r"\{[{%].*?[%}]\}", source)))
    given = set(re.findall(r"(\w+)=", code))
    found = {(name, each) for each in OF_THE_PAGE.findall(code) if each not in given}
    return found.union(*map(names_of_the_page_in, re.findall(r'\{% include "([^"]+)"', source)))


def test_no_card_reads_what_only_its_page_knows():
    cards = {"forum/post.html", *(kind.card for kind in EVENTS.values() if kind.card)}
    assert set().union(*map(names_of_the_page_in, cards)) == set()
    assert ("parts/campaign_nav.html", "viewer") in names_of_the_page_in("parts/campaign_nav.html")


def test_a_card_links_to_a_members_page_only_for_members(player):
    voyage = player.sail()
    ruling = player.is_told()
    flag = flag_ruling(player.call, ruling, "読み違いでは").post
    Campaign.objects.update(open_to_spectators=True)
    link = f'<p class="fact"><a href="{reverse("ruling", args=[ruling.pk])}">'

    assert link in player.client.get(voyage.get_absolute_url()).text
    assert f'id="p{flag.number}"' in (watched := Client().get(voyage.get_absolute_url()).text)
    assert link not in watched
    assert link not in player.client.get(reverse("anchor_preview", args=[voyage.thread_id, flag.number])).text
