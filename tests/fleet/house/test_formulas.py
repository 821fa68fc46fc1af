from fleet.formulas import add_formula, change_formula, delete_formula, formulas_by_key, saved_formulas
from fleet.models import SavedFormula
from logbook import rulings
from rules.voyage.offers import Tier
from rules.voyage.terms import Stat
from tests.cast import World
from tests.fleet.house.pages import page_of

SAVE = "Save the formula"


def test_a_master_saves_edits_and_removes_a_formula_that_players_only_read(world, master, master2, player):
    form = page_of(master, "formulas").form(SAVE).fill({"name": "操船", "stats": ["craft", "wit"]})
    assert form.send(player.client).failure.startswith("Only a Master")
    form.send()
    assert "Wit + Craft" in page_of(player, "formulas").root.text

    query = f"?edit={SavedFormula.objects.get().pk}"
    editor, other_tab = page_of(master, "formulas", query=query), page_of(master2, "formulas", query=query)
    editor.form(SAVE).fill({"combat_only": "on"}).send()
    assert "changed after you opened it" in other_tab.form(SAVE).send().failure
    [formula] = saved_formulas(world.campaign_id).values()
    assert (formula.name, formula.stats, formula.combat_only) == ("操船", (Stat.WIT, Stat.CRAFT), True)

    removal = page_of(master, "formulas", query=query).form("Remove the formula").send().form("yes")
    removal.send()
    assert "done only once" in removal.send().html
    too_late = other_tab.form(SAVE).send()
    assert ("removed in the meantime" in too_late.failure, "操船" in too_late.boxes) == (True, True)
    assert saved_formulas(world.campaign_id) == {}


def test_an_open_offer_keeps_its_formula_through_an_edit_and_a_removal(world, master, player):
    add_formula(master.call, "操船", [Stat.WIT, Stat.CRAFT])
    [key] = saved_formulas(world.campaign_id)
    player.sail()
    formula = formulas_by_key(player.member.campaign_id)[key]
    rulings.make_offer(master.call, player.voyage, formula, [Tier(5)], actions=player.actions)

    saved = SavedFormula.objects.get()
    change_formula(master.call, saved, "別物", [Stat.INTEL])
    assert key not in formulas_by_key(player.member.campaign_id)
    delete_formula(master.call, saved)
    assert player.offer.formula == formula
    player.pick(5)
    check = world.campaign.events.filter(data__has_key="success").get()
    assert (check.data["success"], check.data["formula"]["name"]) == (True, "操船")


def test_a_formula_needs_values_and_a_name_of_its_own(master, refused):
    add_formula(master.call, "Helm", [Stat.WIT])
    for name in ("ＨＥＬＭ", "基準判定", "Attack check"):
        with refused("name_taken"):
            add_formula(master.call, name, [Stat.WIT])
    with refused("empty_formula"):
        add_formula(master.call, "空", [])
    with refused("one_unit_needs_power"):
        add_formula(master.call, "回避", [Stat.WIT], one_unit=True)
    with refused("other_campaign"):
        delete_formula(World("other-").master.call, SavedFormula.objects.get())
