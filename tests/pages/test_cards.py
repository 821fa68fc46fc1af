import re

from django.test import Client
from django.urls import reverse

from campaign.models import Campaign
from fleet.rulings import flag_ruling


def test_a_card_links_to_a_members_page_only_for_members(player):
    voyage = player.sail()
    ruling = player.is_told()
    flag = flag_ruling(player.call, ruling, "読み違いでは").post
    Campaign.objects.update(open_to_spectators=True)
    link = re.compile(rf'<p class="fact">\s*<a href="{reverse("ruling", args=[ruling.pk])}">')

    assert link.search(player.client.get(voyage.get_absolute_url()).text)
    assert f'id="p{flag.number}"' in (watched := Client().get(voyage.get_absolute_url()).text)
    assert not link.search(watched)
    assert not link.search(player.client.get(reverse("anchor_preview", args=[voyage.thread_id, flag.number])).text)
