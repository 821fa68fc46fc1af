"""One scene for each kind of form: the game brought to where the form shows, and what its user types."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaign.models import Waiting
from fleet import saved_formations
from fleet.models import Fleet, SavedFormation
from logbook import homecoming, stage
from logbook.broadcasts import broadcast_offer
from market import market
from market.models import Lot
from rules.voyage.checks import FORMULAS
from rules.voyage.flow import GameOver
from rules.voyage.formation import Placement
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check, MainAction
from tests.cast import TWO_BOATS, Person
from tests.pages.reading import open_page
from tests.world.setting_out import install, prepared, set_out, step
from tests.world.telling import tell
from world.expeditions import open_expedition
from world.models import AtlasEntry

WORDS = "風は南、波は穏やか"


@dataclass
class Scene:
    person: Person
    path: str
    button: str
    # Whether the form has done its work.
    done: Callable[[], bool]
    typed: dict = field(default_factory=dict)
    # False where sending the form again from another tab is simply a second move.
    only_once: bool = True

    def form(self):
        return open_page(self.person.client, self.path).form(self.button).fill(self.typed)


SCENES = {}


def scene(arrange):
    SCENES[arrange.__name__] = lambda world: arrange(world, world.player, world.master)


def in_phase(player, phase):
    return lambda: Fleet.objects.filter(player=player.member, phase=phase).exists()


def has_said(player):
    return lambda: player.voyage.thread.posts.filter(body__contains=WORDS).exists()


def url(name, row):
    return reverse(name, args=[row.pk])


def on_voyage(person, button, done, typed=None, **options):
    return Scene(person, person.world.player.voyage.get_absolute_url(), button, done, typed or {}, **options)


@scene
def edit_campaign(world, player, master):
    path, typed = url("edit_campaign", world.campaign), {"description": WORDS}
    return Scene(master, path, "Save", lambda: world.campaign.description == WORDS, typed, only_once=False)


@scene
def apply(world, player, master):
    typed = {"name": "南風船団", "leader": "ハエ", "flagship": "みなみ", "profile": WORDS, "wit": 3}
    path = url("found_fleet", world.campaign)
    return Scene(player, path, "Apply", in_phase(player, Phase.APPROVAL), typed, only_once=False)


@scene
def approve_fleet(world, player, master):
    player.apply()
    path = url("application", player.fleet)
    return Scene(master, path, "Approve the fleet", in_phase(player, Phase.PORT), {"text": WORDS})


@scene
def return_fleet(world, player, master):
    player.apply()
    path = url("application", player.fleet)
    return Scene(master, path, "Send the application back", in_phase(player, Phase.FOUNDING), {"text": WORDS})


@scene
def allocate(world, player, master):
    path = url("allocate", player.found(points={}))
    return Scene(player, path, "Allocate", lambda: player.fleet.dsp == 4, {"wit": 6})


@scene
def shop(world, player, master):
    path, typed = url("shop", player.found()), {f"buy_{world.entry('砲艇').pk}": 3}
    return Scene(player, path, "Buy", lambda: player.fleet.items.filter(name="砲艇").count() == 4, typed)


@scene
def recruit(world, player, master):
    return Scene(player, url("shop", player.found()), "Recruit", lambda: player.fleet.people == 200, {"recruits": 60})


@scene
def open_voyage(world, player, master):
    path = url("new_voyage", player.found())
    return Scene(player, path, "Open the voyage", in_phase(player, Phase.STAGE_DICE), {"text": WORDS})


@scene
def choose_stage(world, player, master):
    stage.void_stage(master.call, player.open(), "やり直し")
    return on_voyage(player, "Roll or choose the stage", in_phase(player, Phase.FORMATION), {"place": 5, "time": 3})


@scene
def set_stage(world, player, master):
    player.open()
    typed = {"place": 13, "text": WORDS}
    return on_voyage(master, "Set the stage", lambda: player.voyage.place == 13, typed, only_once=False)


@scene
def void_stage(world, player, master):
    player.open()
    return on_voyage(master, "Void the stage", in_phase(player, Phase.STAGE), {"reason": WORDS})


@scene
def cancel(world, player, master):
    player.open()
    return on_voyage(player, "Cancel the voyage", in_phase(player, Phase.PORT))


@scene
def set_sail(world, player, master):
    player.open()
    typed = {"text": f"{TWO_BOATS}{WORDS}【島を探索する】"}
    return on_voyage(player, "Set sail", in_phase(player, Phase.PLAY), typed)


@scene
def write_entry(world, player, master):
    player.sail()
    return on_voyage(player, "Post the entry", has_said(player), {"text": WORDS}, only_once=False)


@scene
def comment(world, player, master):
    player.sail()
    return on_voyage(player, "Post the comment", has_said(player), {"text": WORDS}, only_once=False)


@scene
def withdraw(world, player, master):
    player.sail()
    return on_voyage(player, "Withdraw", lambda: not player.actions)


@scene
def retreat(world, player, master):
    player.sail()
    player.is_told()
    return on_voyage(player, "Sound the retreat", in_phase(player, Phase.PRICE_DIE))


def retreated(player):
    player.sail()
    player.is_told()
    player.write("【撤退】")
    player.world.roll()
    return in_phase(player, Phase.PLAY)


@scene
def take_back_retreat(world, player, master):
    return on_voyage(player, "Take the retreat back", retreated(player))


@scene
def void_retreat(world, player, master):
    return on_voyage(master, "Void the retreat", retreated(player), {"reason": WORDS})


def ruling(player, button, **typed):
    player.sail()
    return Scene(player.master, url("rule_on_action", player.actions[0]), button, has_said(player), typed)


@scene
def narrate(world, player, master):
    return ruling(player, "Narrate", text=f"{WORDS}\n＋入手 水兵×2")


@scene
def refuse(world, player, master):
    return ruling(player, "Refuse", text=WORDS)


@scene
def offer(world, player, master):
    return ruling(player, "Offer targets", text=WORDS, **{"failure_1-text": "＋損害 1D6"})


@scene
def pick(world, player, master):
    player.sail()
    player.is_offered(7, 10)
    return on_voyage(player, "10", in_phase(player, Phase.DICE))


@scene
def decline(world, player, master):
    player.sail()
    player.is_offered(7, 10)
    return on_voyage(player, "Decline", lambda: player.voyage.offers.get().state == "declined")


@scene
def set_conditions(world, player, master):
    player.sail()
    return on_voyage(master, "Announce it", lambda: player.voyage.in_combat, {"engaged": "on"}, only_once=False)


@scene
def command_foe(world, player, master):
    player.sail()
    tell(player, "＋敵出現 海賊：砲艇")
    typed = {"automatic": "on"}
    return on_voyage(master, "Give the foe its orders", lambda: player.voyage.battle.automatic, typed, only_once=False)


@scene
def choose(world, player, master):
    install(master)
    player.found()
    set_out(player)
    return on_voyage(player, "漁師に施す", lambda: step(player) == "gate")


@scene
def send_to_step(world, player, master):
    install(master)
    open_expedition(master.call, prepared(world))
    player.found()
    set_out(player)
    typed = {"step": "gate", "text": WORDS}
    return on_voyage(master, "Send the fleet to a step", lambda: step(player) == "gate", typed, only_once=False)


@scene
def close_report(world, player, master):
    player.reach_market()
    homecoming.send_report(player.call, player.voyage)
    Waiting.objects.update(since=timezone.now() - timedelta(days=8))
    return on_voyage(player, "Take the promised result", in_phase(player, Phase.PORT))


@scene
def take_expedition(world, player, master):
    install(master)
    return Scene(player, url("new_voyage", player.found()), "Take this expedition", player.fleet.voyages.exists)


@scene
def make_happen(world, player, master):
    path, typed = url("happening", player.found()), {"text": f"{WORDS}\n＋資産 4"}
    return Scene(master, path, "Narrate", lambda: player.fleet.assets == 100, typed, only_once=False)


@scene
def pick_in_port(world, player, master):
    broadcast_offer(master.call, [player.found()], FORMULAS[Check.STANDARD], [Tier(7, "", Outcome(assets=4))])
    return Scene(player, url("port_log", player.fleet), "7", lambda: player.fleet.assets == 100)


@scene
def add_atlas_entry(world, player, master):
    path, typed = f"{url('new_atlas_entry', world.campaign)}?kind=place", {"name": "南の島", "masters_text": WORDS}
    return Scene(master, path, "Save", lambda: AtlasEntry.objects.filter(masters_text=WORDS).count() == 1, typed)


@scene
def overrule(world, player, master):
    path = url("overrule", player.sail())
    typed = {"subject": f"unit:{player.item('砲艇').pk}", "number": 3, "reason": WORDS}
    return Scene(master, path, "Make the correction", lambda: player.fleet.people == 139, typed)


@scene
def conclude(world, player, master):
    player.sail()
    return on_voyage(master, "Conclude the voyage", has_said(player), {"text": WORDS})


@scene
def file_casualties(world, player, master):
    player.sail()
    player.is_told(damage="2")
    return on_voyage(player, "File the casualty report", lambda: player.fleet.people == 138)


@scene
def rule_on_damage(world, player, master):
    player.sail("", main_action=MainAction.DAILY)
    player.is_told(damage="2")
    return on_voyage(master, "Rule", lambda: player.fleet.people == 139, {"deaths": 1, "text": WORDS})


@scene
def sell(world, player, master):
    player.reach_market()
    path, typed = url("market", player.fleet), {"items": player.item("砲艇").pk}
    assets = player.fleet.assets
    return Scene(player, path, "Sell what is ticked", lambda: player.fleet.assets == assets + 11, typed)


@scene
def buy_lot(world, player, master):
    world.rival.reach_market("黒真珠")
    market.sell_items(world.rival.call, world.rival.fleet, [world.rival.item("黒真珠")])
    player.reach_market()
    path = url("market", player.fleet)
    return Scene(player, path, str(Lot.objects.get().pk), lambda: player.fleet.items.filter(name="黒真珠").exists())


@scene
def report(world, player, master):
    player.reach_market()
    return on_voyage(player, "Send the report", in_phase(player, Phase.RESULT), {"remarks": WORDS})


@scene
def give_result(world, player, master):
    player.reach_market()
    homecoming.send_report(player.call, player.voyage)
    return on_voyage(master, "Give the result", lambda: player.fleet.dsp == 3, {"dsp": 3, "text": WORDS})


@scene
def repair(world, player, master):
    player.sail()
    player.is_told(damage="1", hit_id=player.item("砲艇").pk)
    player.reach_market()
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, dsp=0)
    assets = player.fleet.assets
    return on_voyage(player, "Repair or scrap", lambda: player.fleet.assets == assets - 11)


@scene
def end_game(world, player, master):
    player.sail()
    typed = {"how": GameOver.LEADER_DIED, "text": WORDS, "confirmed": "on"}
    return on_voyage(master, "Rule a game over", has_said(player), typed)


@scene
def save_formation(world, player, master):
    path, typed = url("formations", player.found()), {"name": WORDS, f"item_{player.item('砲艇').pk}": "on"}
    return Scene(player, path, "Save", SavedFormation.objects.filter(name=WORDS).exists, typed, only_once=False)


@scene
def delete_formation(world, player, master):
    saved_formations.save_formation(player.call, player.found(), "上陸班", [Placement(player.fleet.flagship_id, None)])
    return Scene(player, url("formations", player.fleet), "Delete", lambda: not SavedFormation.objects.exists())
