from logbook.homecoming import send_report
from tests.market.dealing import agree, approve
from tests.pages.reading import open_page


def test_the_report_tells_the_trades_made_on_the_voyage_and_none_made_in_port(world, player, rival):
    player.found()
    rival.found()
    approve(world, agree(player, rival, give=["水兵"], ask_assets=1))
    player.reach_market("黒真珠")
    approve(world, agree(player, rival, give=["黒真珠"], ask=["短艇"], ask_assets=5))

    trades = send_report(player.call, player.voyage).data["report"]["trades"]
    assert trades == [{"other": "rival船団", "give": ["黒真珠"], "give_assets": 0, "ask": ["短艇 1"], "ask_assets": 5}]
    page = open_page(player.client, player.voyage.get_absolute_url())
    assert "With rival船団: gave 黒真珠, received 短艇 1, 5 in assets" in page.html
