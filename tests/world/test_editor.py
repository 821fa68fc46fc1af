"""Writing an expedition on the site."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.visibility import events
from logbook import entries, rulings
from logbook.expeditions import sail_free
from logbook.retelling import make_voyage_an_expedition
from rules.voyage.offers import Outcome, Tier
from rules.world.atlas import EntryKind
from rules.world.effects import Effect, EffectKind
from rules.world.expeditions import Choice, End, Step, Way
from rules.world.marks import MarkRules
from tests.api.client import Api
from tests.archive.moving import Moved, exported
from tests.cast import TWO_BOATS
from tests.pages.reading import open_page
from tests.world.setting_out import REEF, choose, install, on_offer, prepared, set_out, told
from world.atlas import make_entry
from world.expedition_drafts import (
    Manuscript,
    delete_expedition_step,
    discard_expedition_draft,
    publish_expedition,
    save_expedition_step,
    start_expedition,
)
from world.expeditions import open_expedition
from world.models import AtlasEntry, ExpeditionDraft, PreparedExpedition, Script
from world.packs import export_pack, read_for

pytestmark = pytest.mark.usefixtures("english")

LIVE = {"HX-Request": "true", "accept-language": "en"}
HOME = Step("Home.", end=End(1))


def started(event):
    return PreparedExpedition.objects.get(pk=event.data["expedition_id"])


@pytest.fixture
def own(master):
    return started(start_expedition(master.call, "The light"))


@pytest.fixture
def reef(world, master):
    install(master)
    open_expedition(master.call, prepared(world))
    return prepared(world)


def draft(master, row):
    return Manuscript(master.viewer, PreparedExpedition.objects.get(pk=row.pk))


def problems(master, row):
    return [(each.step, each.code) for each in draft(master, row).problems]


def step_page(master, row, name, language="en"):
    return open_page(master.client, f"/expeditions/{row.pk}/step/?{urlencode({'step': name})}", language)


def filled(master, row, name, typed, language="en", button="save"):
    form = step_page(master, row, name, language).form(button).fill(typed)
    return replace(form, action=f"{form.action}?{urlencode({'step': name})}")


def test_an_expedition_is_written_step_by_step_and_offered_only_once_it_is_whole(master, player, own, refused):
    player.found()
    typed = {
        "text": "A cliff.",
        "c0-label": "Climb",
        "c0-text": "+Cost fuel 1",
        "c0-check": "standard",
        "c0-go": "home",
        "c0-t0-target": "10",
        "c0-t0-success": "A purse.\n+Assets 20",
        "c0-t0-success_go": "top",
        "c1-label": "Turn back",
        "c1-go": "home",
    }
    saved = filled(master, own, "Opening", typed).send()
    assert "Write the step “top”" in saved.html
    climb = draft(master, own).expedition.steps["Opening"].choices[0]
    assert (climb.cost.fuel, climb.tiers[0].success.effects[0].amount, climb.tiers[0].failure.go) == (1, 20, "home")
    with refused("has_problems"):
        publish_expedition(master.call, own, offer=True)
    assert on_offer(player) == []

    filled(master, own, "top", {"kind": "on", "go": "home"}).send()
    filled(master, own, "home", {"kind": "end", "text": "Home.", "dsp": "2"}).send().form("publish").send()
    set_out(player, "own")
    choose(player, "Turn back")
    assert told(player) == ["A cliff.", "Home."]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_saving_each_step_of_a_pack_as_it_is_shown_changes_nothing(master, reef, language):
    for name in reef.script.whole().steps:
        assert filled(master, reef, name, {}, language).send().failure == ""
    outline = open_page(master.client, f"/expeditions/{reef.pk}/outline/").form("Save").send()
    assert (outline.failure, ExpeditionDraft.objects.count()) == ("", 0)
    assert problems(master, reef) == []


def test_a_draft_reaches_no_fleet_and_a_voyage_keeps_the_version_that_it_began_with(master, player, rival, reef):
    save_expedition_step(master.call, reef, "home", HOME)
    set_out(player.found() and player)
    publish_expedition(master.call, reef)
    set_out(rival.found() and rival)
    for person in (player, rival):
        choose(person, "引き返す")
    assert (told(player)[-1], told(rival)[-1]) == ("礁をあとにした。", "Home.")


def test_two_tabs_may_edit_different_steps_but_not_undo_each_other(master, reef, refused):
    seen = draft(master, reef).seen
    first, second = (filled(master, reef, "home", {"text": text}) for text in ("First.", "Second."))
    other = filled(master, reef, "thanked", {"text": "Other."})
    assert first.send().failure == other.send().failure == ""

    stale = second.send()
    assert "changed after you opened it" in stale.failure
    assert "First." in stale.html
    assert "Second." in stale.boxes
    with refused("moved_on"):
        publish_expedition(master.call, reef, seen=seen)
    replace(stale.form("save"), action=second.action).send()
    steps = draft(master, reef).expedition.steps
    assert (steps["home"].text, steps["thanked"].text) == ("Second.", "Other.")


def test_renaming_a_step_moves_what_leads_to_it_and_never_replaces_another(master, reef, refused):
    filled(master, reef, "shore", {"name": "beach"}).send()
    filled(master, reef, "home", {"name": "port"}).send()
    expedition = draft(master, reef).expedition
    assert (expedition.start, expedition.steps["fight"].battle.won, problems(master, reef)) == ("beach", "port", [])
    for name in ("", "port"):
        assert "already" in filled(master, reef, name, {"name": "gate"}).send().failure


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"c0-text": "Forgot the label."}, "Give the choice a label"),
        ({"c0-label": "Go", "c0-check": "standard"}, "needs a target"),
        ({"c0-label": "Go", "c1-label": "go"}, "twice"),
        ({"c0-label": "Go", "c0-requires": "Wit 5 or more 2 or less"}, "No fleet could meet"),
        ({"text": "+Sink A"}, "cannot use"),
        ({"text": "+Asets 3"}, "no such effect"),
    ],
)
def test_a_step_that_makes_no_sense_is_handed_back(master, own, typed, said):
    answer = filled(master, own, "Opening", typed).send()
    assert said in answer.failure
    assert next(iter(typed.values())) in answer.boxes
    assert draft(master, own).expedition.steps == {}


def test_problems_are_found_while_other_steps_are_still_missing(master, own):
    again = Choice("Dig", Way("Opening", effects=(Effect(EffectKind.ASSETS, amount=5),)))
    save_expedition_step(master.call, own, "Opening", Step(choices=(again, Choice("Leave", Way("home")))))
    save_expedition_step(master.call, own, "attic", Step(effects=(Effect(EffectKind.TAKE, "Unheard-of key"),)))
    assert set(problems(master, own)) == {
        ("Opening", "unknown_step"),
        ("Opening", "paying_loop"),
        ("attic", "unknown_item"),
        ("attic", "no_way_on"),
        ("attic", "unreachable_step"),
    }
    delete_expedition_step(master.call, own, "attic")
    assert {step for step, _code in problems(master, own)} == {"Opening"}


def test_a_step_names_only_entries_that_its_writer_sees(master, master2, own):
    hidden = make_entry(master2.viewer, EntryKind.MARK, "Curse", MarkRules(secret=True))
    cursed = Effect(EffectKind.MARK, "Curse", 1, entry_id=hidden.pk)
    save_expedition_step(master.call, own, "Opening", replace(HOME, effects=(cursed,)))
    assert problems(master, own) == [("Opening", "unknown_entry")]

    mine = make_entry(master.viewer, EntryKind.MARK, "Curse", MarkRules())
    publish_expedition(master.call, own)
    assert own.script.step("Opening").effects[0].entry_id == mine.pk


def test_only_those_who_opened_it_read_or_change_a_draft(master, master2, player, reef, refused):
    save_expedition_step(master.call, reef, "the-butler-did-it", HOME)
    for other in (master2, player):
        for page in ("edit", "outline", "step", "trial", "playtest"):
            assert other.client.get(f"/expeditions/{reef.pk}/{page}/").status_code == 404
        assert "butler" not in str(list(events(other.viewer).values_list("data")))
    with refused("not_opened"):
        save_expedition_step(master2.call, reef, "home", HOME)
    with refused("masters_only"):
        start_expedition(player.call, "Mine")


def test_throwing_a_draft_away_deletes_only_an_expedition_that_was_never_published(master, own, reef):
    save_expedition_step(master.call, reef, "home", HOME)
    discard_expedition_draft(master.call, reef)
    assert draft(master, reef).expedition.steps["home"].text == "礁をあとにした。"
    listed = open_page(master.client, f"/expeditions/{own.pk}/edit/").form("discard").send().agree()
    assert listed.path.endswith("/expeditions/")
    assert not Script.objects.filter(pk=own.script_id).exists()


def test_a_draft_says_when_its_pack_has_been_updated(master, reef):
    save_expedition_step(master.call, reef, "home", HOME)
    assert not draft(master, reef).is_overtaken
    install(master, REEF.replace("礁に門が", "礁に塔が"))
    assert draft(master, reef).is_overtaken


def test_a_draft_moves_with_its_campaign_and_names_the_entries_there(world, master, own, reef):
    discard_expedition_draft(master.call, own)
    save_expedition_step(master.call, reef, "an_id", HOME)
    moved = Moved(exported(world.campaign))
    steps = draft(moved.master, prepared(moved)).draft.whole().steps
    assert list(steps) == [*reef.script.whole().steps, "an_id"]
    assert AtlasEntry.objects.get(pk=steps["fight"].battle.foe.entry_id).campaign_id == moved.campaign_id


def test_the_api_takes_back_the_steps_that_it_gives(master, reef):
    api, path = Api(master), f"expeditions/{reef.pk}/draft"
    steps = api.get(path)["steps"]
    for each in steps:
        api.post(f"{path}/steps", name=f"{each['name']} again", step=each["step"])
    written = draft(master, reef).expedition.steps
    assert [written[f"{each['name']} again"] for each in steps] == list(reef.script.whole().steps.values())


def test_the_queries_do_not_grow_with_the_steps(master, own):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            api.get(f"expeditions/{own.pk}/draft")
            open_page(client, f"/expeditions/{own.pk}/edit/")
        return len(asked)

    api, client = Api(master), master.client
    queries()
    before = queries()
    for number in range(8):
        make_entry(master.viewer, EntryKind.MARK, f"Mark {number}", MarkRules())
        save_expedition_step(
            master.call, own, str(number), Step(effects=(Effect(EffectKind.MARK, f"Mark {number}", 1),))
        )
    assert queries() <= before


def play_a_voyage(person):
    person.sail()
    person.is_told("A wreck lies on the sand.", assets=7)
    person.write("【Search the hold】")
    person.is_offered(Tier(1, "Easy", Outcome("A chest.", promised_dsp=1), Outcome("The deck gives way.", damage="1")))
    person.pick(1)
    person.world.roll()
    rulings.conclude_voyage(person.master.call, person.voyage, "Night falls.")


def test_a_voyage_becomes_a_draft_that_is_ready_to_publish(world, master, player):
    play_a_voyage(player)
    open_page(master.client, f"/campaigns/{world.campaign_id}/expeditions/new/").form("retell").send()
    row = PreparedExpedition.objects.get()
    first, second, last = draft(master, row).expedition.steps.values()
    assert (first.choices[0].label, second.text) == ("島を探索する", "A wreck lies on the sand.")
    assert second.effects == (Effect(EffectKind.ASSETS, amount=7),)
    assert [way.text for way in second.choices[0].ways] == ["A chest.", "The deck gives way."]
    assert (last.text, problems(master, row)) == ("Night falls.", [])


def test_a_master_who_retells_their_own_voyage_gets_only_the_outcome_that_was_told(master, master2):
    play_a_voyage(master2)
    row = started(make_voyage_an_expedition(master2.call, master2.voyage))
    success, failure = draft(master2, row).expedition.steps["Step 2"].choices[0].ways
    assert success == Way("Step 3", "A chest.", (Effect(EffectKind.DSP, amount=1),))
    assert failure == Way("Step 3")


def test_an_encounter_is_written_in_the_editor_met_by_sailing_free_and_exported(world, master, player):
    new = open_page(master.client, f"/campaigns/{world.campaign_id}/expeditions/new/")
    new.form("start").fill({"title": "A whale", "rows": ["7"]}).send()
    row = PreparedExpedition.objects.get()
    save_expedition_step(master.call, row, "Opening", Step("It blows.", end=End(assets=4)))
    outline = open_page(master.client, f"/expeditions/{row.pk}/outline/").form("Save")
    outline.fill({"rows": ["7", "4"], "requires": "Wit 0 or more"}).send()
    publish_expedition(master.call, row, offer=True)

    player.found()
    assert on_offer(player) == []
    sail_free(player.call, player.fleet)
    world.roll(3, 4, 3, 4)
    entries.set_sail(player.call, player.voyage, TWO_BOATS)
    assert told(player) == ["It blows."]
    [exported_whale] = read_for(master.viewer, export_pack(master.viewer, world.campaign).content).expeditions
    assert (exported_whale.rows, [each.name for each in exported_whale.requires]) == ((4, 7), ["wit"])


def test_a_steps_boxes_are_previewed_as_they_are_typed_and_nothing_is_saved(master, own):
    make_entry(master.viewer, EntryKind.MARK, "Curse", MarkRules())
    typed = {"name": "a", "kind": "choices", "text": "+Mark Cruse", "c0-label": "Go", "c0-text": "+Assets 20"}
    answer = master.client.post(f"/expeditions/{own.pk}/step/?step=a", typed, headers=LIVE)
    assert "“Cruse” is not in your atlas. Add it there before you publish. Did you mean Curse?" in answer.text
    assert "Assets 20" in answer.text.partition("c0-text_read")[2]
    assert draft(master, own).expedition.steps == {}


def test_a_voyages_page_offers_a_master_to_make_it_an_expedition(master, player):
    player.sail()
    rulings.narrate(master.call, player.voyage, Outcome("A cave."), actions=player.actions)
    rulings.conclude_voyage(master.call, player.voyage)
    path = player.voyage.get_absolute_url()
    assert "Make this voyage an expedition" not in open_page(player.client, path).html
    open_page(master.client, path).form("retell").send()
    assert "A cave." in [step.text for step in ExpeditionDraft.objects.get().whole().steps.values()]
