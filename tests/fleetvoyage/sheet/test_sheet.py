import pytest
from django.urls import reverse

from campaign.images import clean_image
from fleet import guests, succession
from fleet.fleets import set_portrait
from rules.voyage.flow import GameOver
from tests.cast import signed_in
from tests.fleetvoyage.sheet.reading import links, lose, make_voyage, part, queries_for, sheet_of, succeed, words
from tests.images import plain
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow

PORT_ROUTES = ["new_voyage", "allocate", "shop", "formations", "challenge", "trades", "guests", "dress", "port_log"]


def routes(fleet, *names):
    return {reverse(name, args=[fleet.pk]) for name in names}


def test_the_sheet_as_text_has_every_number_and_item(player, master):
    guests.introduce_guest(master.call, "灯台守", notes="内緒の話", host=player.found(order={"短艇": 2, "照準器": 1}))
    page = sheet_of(player)
    assert part(page, "sheet-text").text == (
        "■player船団\n"
        "Leader (統率者): 提督\n"
        f"Flagship (旗艦): あけぼの {player.fleet.flagship_class.label}\n"
        f"Assets {player.fleet.assets} / People 140 / Unspent DSP 0 / Fuel 110\n"
        "\n●Base values (基盤値)\n"
        "Arms 1 / Culture 4 / Wit 3 / Craft 2 / Intel 0\n"
        "\n●Checks, before any formation\n"
        "Standard check 7 / Research check 6 / Development check 2 / Scouting check 3 / Attack check 4"
        " / Defence check 3 + the attacked unit's power\n"
        "\n●Flagship (旗艦)\n【あけぼの】 Power+140 crew of 120 equipment slots 2\n"
        "\n●Ship (船舶)\n【短艇】×2 Power+1 crew of 4 equipment slots 1\n"
        "\n●Equipment (装備)\n【照準器】 Power+2\n"
        "\n●Guests (客員)\n灯台守\n"
    )
    assert set(links(part(page, "items"))) == {reverse("item", args=[item.pk]) for item in player.fleet.items.all()}
    assert "内緒の話" not in page.html


def test_names_stay_text(player):
    player.found(name="</textarea><i id=x>")
    page = sheet_of(player)
    assert [each for each in page.root.all() if each["id"] == "x"] == []
    assert part(page, "sheet-text").text.startswith("■</textarea><i id=x>\n")


def test_the_sheet_offers_each_reader_the_moves_that_are_theirs(player, rival, master):
    make_voyage(player, dsp=2)
    assert set(links(part(sheet_of(player), "next"))) == routes(player.fleet, *PORT_ROUTES)
    assert links(part(sheet_of(player, rival), "next")) == []
    player.sail()
    at_sea = part(sheet_of(player), "next")
    assert "The Master's move" in words(at_sea)
    assert not routes(player.fleet, "new_voyage", "shop", "allocate") & set(links(at_sea))


def test_after_a_succession_the_line_of_leaders_keeps_the_dead_ones_face(player):
    set_portrait(player.call, player.found(), clean_image(plain()))
    lose(player, GameOver.LEADER_DIED)
    assert routes(player.fleet, "succession") <= set(links(part(sheet_of(player), "next")))
    succeed(player)
    first, second = part(sheet_of(player), "leaders").all("li")
    assert "Founder 提督 Died" in words(first)
    assert words(second).endswith("Leader no. 2 二代目")
    assert [len(list(each.all("img"))) for each in (first, second)] == [1, 0]


def test_a_sunk_fleets_sheet_is_a_memorial_from_which_only_its_player_founds_anew(world, player, rival):
    lose(player)
    fallen, found = player.fleet, reverse("found_fleet", args=[world.campaign_id])
    page = sheet_of(player)
    assert "The flagship was sunk" in words(part(page, "memorial"))
    assert "波に呑まれた。" in words(part(page, "memorial"))
    assert found in links(page.root)
    assert not routes(fallen, *PORT_ROUTES[:-1]) & set(links(page.root))
    assert found not in links(sheet_of(player, rival).root)
    player.found(name="再起")
    memorial = part(open_page(player.client, fallen.get_absolute_url()), "memorial")
    assert links(memorial)[-1] == player.fleet.get_absolute_url()


def test_a_disbanded_fleets_memorial_says_so(player):
    lose(player, GameOver.LEADER_DIED)
    succession.disband_fleet(player.call, player.fleet)
    assert "player船団 was disbanded." in words(part(sheet_of(player), "memorial"))


def test_outsiders_find_no_sheet_ledger_or_roster(world, player):
    paths = routes(player.found(), "fleet", "ledger", "fleet_voyages", "dress") | routes(world.campaign, "roster")
    outsider = signed_in(world.outsider)
    assert {outsider.get(path).status_code for path in paths} == {404}


def test_no_page_asks_more_of_the_database_as_the_fleet_grows(player, master):
    def grow():
        guests.introduce_guest(master.call, f"客{player.fleet.voyages.count()}", host=player.fleet)
        make_voyage(player, "黒真珠", "渡り鳥の暦", dsp=1)

    def counts():
        sheet, client, last = player.fleet.get_absolute_url(), player.client, player.fleet.voyages.count()
        pages = ["", f"?voyage={last}", "ledger/", "ledger/?check=scouting", "voyages/"]
        return [queries_for(client, sheet + page) for page in pages]

    player.found()
    grow()
    few = counts()
    grow()
    grow()
    assert counts() == few
