import pytest

from campaign.members import view_as
from campaign.models import Member
from fleet.saved_formations import save_formation, saved_formations
from forum.posts import post_comment
from forum.reading import posts
from logbook import entries
from rules.voyage.formation import Placement
from tests.cast import TWO_BOATS
from tests.pages.reading import open_page
from tests.pages.routes import addresses

pytestmark = pytest.mark.slow


def viewing_as(master, player):
    client = master.client
    client.post(f"/campaigns/{master.member.campaign_id}/view-as/", {"member": player.member.pk})
    return client


def test_a_master_sees_only_what_both_may_see(master, master2, player, rival):
    thread = player.sail().thread
    post_comment(rival.call, thread, "皆へ")
    post_comment(master.call, thread, "二人だけ", readers=[player.member])
    post_comment(player.call, thread, "マスターへ", for_masters=True)
    post_comment(rival.call, thread, "内緒話", readers=[player.member])
    post_comment(master2.call, thread, "裏の相談", for_masters=True)
    seen = posts(view_as(master.viewer, player.viewer)).filter(event__kind="post.commented")
    assert [post.body for post in seen] == ["皆へ", "二人だけ", "マスターへ"]


def test_viewing_as_a_fellow_master_shows_nothing_of_ones_own_voyage(master, master2):
    post_comment(master.call, master2.sail().thread, "裏の相談", for_masters=True)
    assert not posts(view_as(master2.viewer, master.viewer)).filter(body="裏の相談").exists()


def test_no_route_shows_or_changes_what_is_private_to_the_player(world, master, player, rival, meet):
    meet(player, rival)
    save_formation(player.call, player.fleet, "秘蔵の編成", [Placement(player.item("短艇").pk)])
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}【背後から奇襲する】")
    post_comment(rival.call, player.voyage.thread, "内緒の話", readers=[player.member])
    private = ["秘蔵の編成", "背後から奇襲", "内緒の話"]
    own_page = open_page(player.client, player.voyage.get_absolute_url()).html
    assert [words for words in private if words in own_page] == private
    assert not saved_formations(view_as(master.viewer, player.viewer), player.fleet)

    client, events_before = viewing_as(master, player), world.campaign.event_count
    for address, names_a_row in addresses(player.voyage, player.fleet, player.voyage.thread, player.member):
        if names_a_row:
            body = client.get(address).getvalue().decode(errors="replace")
            assert [words for words in private if words in body] == [], address
    assert "Viewing as player" in open_page(client, player.voyage.get_absolute_url()).html
    assert world.campaign.event_count == events_before


def test_the_view_is_read_only_keeps_what_was_typed_and_has_a_way_out(world, master, player):
    path = player.sail().get_absolute_url()
    player.is_told()
    client = viewing_as(master, player)
    refusal = client.post(f"{path}moves/write_entry/", {"text": "【勝手に撤退】"}, HTTP_ACCEPT_LANGUAGE="en")
    assert (refusal.status_code, "only viewing as player" in refusal.text, "勝手に撤退" in refusal.text) == (
        422,
        True,
        True,
    )
    back = open_page(client, path).form("Back to yourself").send()
    assert ("Viewing as" in back.html, "Narrate or offer" in back.html) == (False, True)


def test_only_a_master_has_a_lens_and_it_ends_with_the_role(world, master2, player, rival, refused, standing_in):
    path = f"/campaigns/{world.campaign_id}/"
    assert rival.client.post(f"{path}view-as/", {"member": player.member.pk}).status_code == 403
    assert master2.client.post(f"{path}view-as/", {"member": "9" * 30}).status_code == 404
    client, call = viewing_as(master2, player), standing_in(master2, player)
    Member.objects.filter(pk=master2.member.pk).update(is_master=False)
    assert "Viewing as" not in open_page(client, path).html
    with refused("no_lens"):
        post_comment(call, player.found().thread, "やあ")
