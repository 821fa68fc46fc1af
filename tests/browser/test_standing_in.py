from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from administration.absence import declare_leave

pytestmark = pytest.mark.slow


def test_a_master_picks_for_a_player_on_leave_and_is_themselves_again(cast_site, visit, world, player):
    path = player.sail().get_absolute_url()
    player.is_offered(5)
    declare_leave(player.call, (timezone.localdate() + timedelta(days=3)))
    page = visit(cast_site, "master", java_script_enabled=False)

    page.goto(f"{cast_site.url}/campaigns/{world.campaign_id}/masters/")
    page.get_by_role("button", name="代行する player").click()
    page.goto(cast_site.url + path)
    expect(page.locator(".viewing-as")).to_contain_text("playerを代行中")
    page.locator("button.tier").click()

    expect(page.locator(".post", has_text="masterが代行")).to_have_count(1)
    page.get_by_role("button", name="自分に戻る").click()
    expect(page.locator(".voyage-notes")).to_be_visible()
    expect(page.locator(".viewing-as")).to_have_count(0)
