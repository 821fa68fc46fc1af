import pytest
from django.db import connection
from django.urls import reverse

from campaign.models import Audience, Event
from fleet import ledger
from fleet.ledger import PAGE_SIZE
from fleet.models import Account, LedgerEntry
from tests.cast import ASSETS
from tests.fleetvoyage.sheet.reading import links, make_voyage, part, sheet_of, words
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow


def entries_on(page):
    happenings = (each for each in page.root.all("li") if each["class"] == "entries")
    return [[words(cell) for cell in row.all("th", "td")] for each in happenings for row in each.all("tr")]


@pytest.mark.parametrize("query", ["", "?voyage=1"])
def test_every_number_opens_to_entries_that_add_up_to_it(player, query):
    make_voyage(player, dsp=2, assets=30, people=4)
    make_voyage(player, dsp=1, assets=5)
    sheet = sheet_of(player, query=query)
    numbers = [link for link in part(sheet, "numbers").all("a") if "/guides/" not in link["href"]]
    assert len(numbers) == 15
    for number in numbers:
        page = open_page(sheet.client, number["href"])
        assert sum(int(amount) for _name, amount, _balance in entries_on(page)) == int(number.text)
        assert " ".join(next(page.root.all("h1")).text.split()) == number["aria-label"]


def test_a_check_names_the_world_item_that_adds_to_it(player):
    make_voyage(player, "渡り鳥の暦")
    page = sheet_of(player, query="ledger/?check=scouting")
    terms = [words(cell) for cell in next(page.root.all("table")).all("th", "td")]
    assert terms == ["Intel (情報)", "+0", "Wit (機転)", "+3", "渡り鳥の暦 · Intel", "+1"]
    assert [row[0] for row in entries_on(page)] == ["渡り鳥の暦", "Wit (機転)"]


def test_an_entry_links_to_its_post_unless_that_is_a_secret(world, player, rival):
    make_voyage(player, assets=30)
    result = player.fleet.ledger.filter(account=Account.ASSETS).last().event
    post = result.post.get_absolute_url()
    assert post in links(sheet_of(player, rival, "ledger/").root)
    audience = Audience.objects.create(campaign=world.campaign, masters=True)
    Event.objects.filter(pk=result.pk).update(audience=audience)
    page = sheet_of(player, rival, "ledger/")
    assert post not in links(page.root)
    assert "The cause of this is a secret." in page.html
    assert entries_on(page)[0] == ["Assets (資産)", "+30", f"→ {ASSETS + 30}"]


def test_paging_back_shows_every_entry_once(player, monkeypatch):
    path = reverse("ledger", args=[player.found().pk])
    client, query, paged = player.client, "?", []
    whole = entries_on(open_page(client, path))
    monkeypatch.setattr(ledger, "PAGE_SIZE", 5)
    while query:
        page = open_page(client, path + query)
        assert 1 <= len(entries_on(page)) <= 5
        paged = entries_on(page) + paged
        query = next((link["href"] for link in page.root.all("a") if link["rel"] == "next"), None)
    assert paged == whole
    assert len(whole) == LedgerEntry.objects.count()


def test_a_page_of_a_long_ledger_is_read_from_an_index_without_sorting(player):
    first = player.found().ledger.first()
    LedgerEntry.objects.bulk_create(
        LedgerEntry(campaign=first.campaign, fleet=first.fleet, event=first.event, account=Account.FUEL, amount=1)
        for _ in range(2000)
    )
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {LedgerEntry._meta.db_table}")
    entries = ledger.newest_entries(player.fleet).filter(pk__lt=first.pk + 1500)
    for asked in (entries, entries.filter(account=Account.FUEL)):
        plan = asked[:PAGE_SIZE].explain()
        assert "TEMP B-TREE" not in plan
        assert "Sort" not in plan
