from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from tables import seating
from tests.tables.sitting import Sitting


def test_an_award_is_held_to_the_same_rules_for_items_as_a_result(world, master, player, refused):
    fleet, sitting = player.found(), Sitting(world, "pool")
    sitting.end()
    with refused("bad_item"):
        seating.award_at_table(master.call, sitting.table, fleet, loot=[ItemSpec("呪いの壺", Kind.TREASURE, price=-1)])
    assert not fleet.items.filter(name="呪いの壺").exists()
