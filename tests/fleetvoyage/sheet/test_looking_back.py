from fleet import fleets, guests
from logbook import sheets, stage
from market import market
from rules.voyage.flow import GameOver
from rules.voyage.terms import Stat
from tests.fleetvoyage.sheet.reading import links, lose, make_voyage, part, sheet_of, succeed, words
from tests.pages.reading import open_page


def what_it_shows(page):
    shown = {name: words(part(page, name)) for name in ("numbers", "items", "leaders", "sea-chart", "trends")}
    shown["plots"] = [path["d"] for path in part(page, "trends").all("path")]
    shown["item links"] = links(part(page, "items"))
    shown["text"] = [line for line in part(page, "sheet-text").text.splitlines() if "As it stood" not in line]
    return shown


def test_the_sheet_after_each_voyage_is_what_the_sheet_really_was(player, master):
    really = []

    def remember():
        really.append(what_it_shows(sheet_of(player)))

    def introduce(name):
        event = guests.introduce_guest(master.call, name, host=player.fleet)
        return player.fleet.guest_stays.get(guest=event.data["guest_id"]).guest

    player.found()
    leaver, mortal = introduce("去る人"), introduce("逝く人")
    make_voyage(player, "黒真珠", "渡り鳥の暦", dsp=2, assets=30)
    remember()

    fleets.allocate_dsp(player.call, player.fleet, {Stat.INTEL: 2})
    guests.release_guest(master.call, leaver)
    guests.record_guest_death(master.call, mortal)
    introduce("来る人")
    player.sail()
    player.is_told(damage="1", hit_id=player.item("砲艇").pk)
    player.reach_market()
    market.sell_items(player.call, player.fleet, [player.item("黒真珠")])
    player.come_home()
    remember()

    lose(player, GameOver.LEADER_DIED)
    remember()
    succeed(player)
    lose(player, GameOver.FLAGSHIP_DISABLED)
    remember()

    assert len({str(each["text"]) for each in really}) == 4
    for number, then in enumerate(really, start=1):
        assert what_it_shows(sheet_of(player, query=f"?voyage={number}")) == then


def test_there_is_no_looking_back_on_a_voyage_that_has_not_closed(player):
    player.sail()
    sheet, client = player.fleet.get_absolute_url(), player.client
    asked = ["1", "2", "0", "-1", "x", "", "9" * 30]
    assert {client.get(sheet, {"voyage": number}).status_code for number in asked} == {404}


def test_cancelled_voyages_are_all_listed_but_put_nothing_on_the_sea_chart(player, monkeypatch):
    monkeypatch.setattr(sheets, "RECENT_VOYAGES", 1)
    monkeypatch.setattr(sheets, "VOYAGES_PER_PAGE", 2)
    player.found()
    for inherited in ({}, {"place": None, "time": None}, {"place": None, "time": None}):
        stage.cancel_voyage(player.call, player.open(**inherited))
    page = sheet_of(player)
    assert "Each place is inked in" in words(part(page, "sea-chart"))
    first = open_page(page.client, links(part(page, "voyages"))[-1])
    second = open_page(page.client, first.path + links(part(first, "main"))[-1])
    numbers = [[each.text for each in listed.root.all() if each["class"] == "target"] for listed in (first, second)]
    assert numbers == [["3", "2"], ["1"]]
