"""Markup typed into any name or text is shown as typed, on every page, and no page shows the name of a variable."""

import pytest

from administration import campaigns
from campaign.models import User
from fleet import founding
from fleet.saved_formations import save_formation
from forum.posts import post_comment
from logbook import entries, homecoming, rulings, stage
from market import market
from rules.voyage.formation import Placement
from rules.voyage.founding import FlagshipClass
from rules.voyage.items import ItemSpec
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check, Kind, MainAction
from rules.world.atlas import EntryKind
from rules.world.effects import Cost, Effect, EffectKind, Refit
from rules.world.marks import MarkRules
from rules.world.npc_fleets import NpcFleet, NpcUnit
from rules.world.places import Place
from rules.world.projects import Project
from rules.world.random_tables import RandomTable, TableRow
from tests.cast import POINTS, TWO_BOATS
from tests.pages.plain_words import variables_on
from tests.pages.reading import Page, open_page
from tests.pages.routes import addresses
from tests.world.telling import prepare
from world.models import AtlasEntry

pytestmark = pytest.mark.slow


def markup(where):
    """It breaks out of an attribute, a text box and the title alike."""
    return f"\"'></textarea></title><x-{where}>"


def assert_inert(page):
    for element in page.root.all():
        assert not element.tag.startswith("x-"), (page.path, element.tag)
        assert not [name for name in element.attributes if name == "style" or name.startswith("on")], page.path
        assert element.tag != "script" or "src" in element, page.path


def treasure(where):
    return ItemSpec(name=markup(where), kind=Kind.TREASURE, price=10, purchasable=False)


def play_with_markup_in_the_world(player, master):
    def add(kind, details=None):
        texts = {"text": markup("lore"), "masters_text": markup("truth")}
        return prepare(master, kind, markup(kind), details, **texts)

    def about(kind, entry, **fields):
        return Effect(kind, entry_id=entry.pk, **fields)

    faction = add(EntryKind.FACTION)
    isle = prepare(master, EntryKind.PLACE, markup("isle"), Place(4, 2, faction_id=faction.pk))
    ship = NpcUnit(ItemSpec(markup("ship"), Kind.SHIP, 1, crew=1))
    pirates = add(EntryKind.NPC_FLEET, NpcFleet((ship,), weak_spot=markup("weakness")))
    find = Effect(EffectKind.GIVE, specs=(treasure("false"),), true_form=treasure("true"))
    effects = (
        about(EffectKind.DISCOVER, faction),
        about(EffectKind.PLACE, isle),
        about(EffectKind.BOARD, add(EntryKind.PERSON)),
        about(EffectKind.MARK, add(EntryKind.MARK, MarkRules(check=Check.STANDARD)), amount=1),
        about(EffectKind.PROGRESS, add(EntryKind.PROJECT, Project(2, text=markup("done"), effects=(find,))), amount=1),
        about(EffectKind.TABLE, add(EntryKind.TABLE, RandomTable((TableRow(1, 2, markup("row")),)))),
        Effect(EffectKind.DEAL, markup("merchant"), cost=Cost(assets=1), specs=(treasure("bought"),)),
        Effect(EffectKind.REFIT, item_id=player.item("砲艇").pk, refit=Refit(markup("refit"))),
        about(EffectKind.FOE, pirates),
        Effect(EffectKind.SCOUT, amount=3),
        find,
    )
    player.is_told(f"@{isle.name}", effects=effects)


def play_with_markup_everywhere(world, player, master):
    User.objects.update(display_name=markup("person"))
    campaigns.change_campaign(master.call, name=markup("campaign"), description=markup("about"))
    names = {name: markup(name) for name in ("name", "leader", "flagship", "profile")}
    order = [(world.entry(name), 1) for name in ("砲艇", "短艇", "照準器")]
    founding.apply_for_fleet(player.call, **names, flagship_class=FlagshipClass.KOU, points=POINTS, order=order)
    founding.approve_application(master.call, player.fleet, markup("welcome"))
    save_formation(player.call, player.fleet, markup("formation"), [Placement(player.item("砲艇").pk, None)])
    stage.open_voyage(player.call, player.fleet, MainAction.EXPLORE, title=markup("title"), place=7, time=7)
    stage.set_stage(master.call, player.voyage, place=0, place_name=markup("place"), time=7)
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}\n{markup('prose')}【{markup('action')}を調べる】")
    finds = treasure("sold"), treasure("kept")
    player.is_offered(Tier(7, markup("hint"), Outcome(markup("outcome"), finds, promise=markup("promise"))))
    player.pick(7)
    post_comment(player.call, player.voyage.thread, markup("comment"))
    player.reach_market()
    market.sell_items(player.call, player.fleet, [player.item(markup("sold"))])
    homecoming.send_report(player.call, player.voyage, markup("remarks"))
    homecoming.give_result(master.call, player.voyage, markup("result"), dsp=0)
    first_voyage = player.voyage
    player.sail()
    play_with_markup_in_the_world(player, master)
    player.write(f"【{markup('refused')}を調べる】")
    rulings.refuse_actions(master.call, player.voyage, markup("reason"), actions=player.actions)
    player.write(f"【{markup('waiting')}を調べる】")
    return first_voyage


def test_markup_in_any_name_or_post_stays_text_on_every_page(world, player, master):
    voyages = play_with_markup_everywhere(world, player, master), player.voyage
    usernames = list(User.objects.values_list("username", flat=True))
    shown, variables = "", {}

    for client in (player.client, master.client):
        for address, _names_a_row in addresses(*voyages, player.fleet, *AtlasEntry.objects.all()):
            response = client.get(address)
            if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
                page = Page(client, response)
                assert_inert(page)
                shown += page.root.text
                # The guides have a test of their own. The cast's accounts have names such as "master".
                if not address.startswith("/guides/"):
                    variables[address] = variables_on(page, typed=["npc_fleet", *usernames])

    typed = (
        "person campaign about name leader flagship welcome formation title place prose action sold kept hint outcome"
        " promise comment remarks result refused reason waiting faction isle npc_fleet person mark project table lore"
        " truth ship weakness false true done row merchant bought refit"
    )
    assert [where for where in typed.split() if markup(where) not in shown] == []
    assert {address: names for address, names in variables.items() if names} == {}


def test_markup_stays_text_in_a_preview_and_in_a_refusal(player):
    player.open()
    text = f"１【{markup('unit')}】\n\n【{markup('action')}】"
    page = open_page(player.client, player.voyage.get_absolute_url())

    preview, refusal = (page.form(button).fill({"text": text}).send() for button in ("Preview", "Set sail"))

    assert (preview.status, refusal.status) == (200, 422)
    assert "<x-unit>" in refusal.failure
    for answer in (preview, refusal):
        assert_inert(answer)
        assert text in answer.boxes
