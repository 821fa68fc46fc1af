"""Short ways to prepare a world and to rule in it, by typing what a Master would type."""

from logbook import rulings
from logbook.suggestions import Suggestion
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import BASE_VALUES
from rules.world.atlas import EntryKind
from rules.world.effect_lines import read_outcome
from rules.world.marks import MarkRules
from rules.world.npc_fleets import NpcFleet, read_units
from rules.world.places import Place
from rules.world.projects import Project
from rules.world.random_tables import RandomTable, read_rows
from world.effects import catalog_of
from world.marks import marks_of
from world.models import AtlasEntry
from world.preparing import add_atlas_entry


def prepare(master, kind, name, details=None, **options):
    event = add_atlas_entry(master.call, kind, name, details, **options)
    return AtlasEntry.objects.get(pk=event.data["entry_id"])


def place(master, name="鯨骨島", row=4, danger=2, by_dice=False, **options):
    return prepare(master, EntryKind.PLACE, name, Place(row, danger, by_dice=by_dice), **options)


def mark(master, name, **rules):
    return prepare(master, EntryKind.MARK, name, MarkRules(**rules))


def foe(master, name="黒帆団", units="砲艇×2\n水雷艇", values=2, masters_text="", **temper):
    fleet = NpcFleet(read_units(units, catalog_of(master.viewer)), dict.fromkeys(BASE_VALUES, values), **temper)
    return prepare(master, EntryKind.NPC_FLEET, name, fleet, masters_text=masters_text)


def table(master, name, rows, dice=""):
    return prepare(master, EntryKind.TABLE, name, RandomTable(read_rows(rows, catalog_of(master.viewer)), dice))


def project(master, name, outcome, goal=3, **options):
    written = read_outcome(outcome, catalog_of(master.viewer))
    return prepare(master, EntryKind.PROJECT, name, Project(goal, **vars(written), **options), public=True)


def outcome(person, typed):
    written = read_outcome(typed, catalog_of(person.viewer))
    return Outcome.of(written.text, written.effects)


def tier(person, target, success="", failure=""):
    cost = read_outcome(success, catalog_of(person.viewer)).cost
    return Tier(target, "", outcome(person, success), outcome(person, failure), cost)


def tell(player, typed, master=None):
    """The Master narrates this, answering whatever waits."""
    master = master or player.master
    cost = read_outcome(typed, catalog_of(master.viewer)).cost
    return rulings.narrate(master.call, player.voyage, outcome(master, typed), actions=player.actions, cost=cost)


def suggested(player):
    """What the ruling screen would suggest for the oldest waiting action."""
    return Suggestion(player.voyage, player.master.viewer, player.actions[0])


def offer_as_suggested(player):
    suggestion = suggested(player)
    options = {"actions": [suggestion.action]}
    return rulings.make_offer(player.master.call, player.voyage, suggestion.formula, suggestion.tiers(), **options)


def sail_home(player):
    player.write("【撤退】")
    player.world.roll()
    player.come_home()


def values(viewer, fleet):
    return {held.entry.name: held.value for held in marks_of(viewer.viewer, fleet)}


def sentences(voyage):
    """What everyone reads in the voyage's log, without what is void."""
    posts = voyage.thread.posts.filter(audience=None, event__void=None).select_related("event")
    return [post.event.sentence for post in posts]
