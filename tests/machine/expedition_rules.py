"""Expeditions, free sailing and calls, played at random by three fleets and a Master who steps in."""

import re
from pathlib import Path

from hypothesis.stateful import rule

from campaign.models import Event, Job
from campaign.visibility import events
from forum.reading import posts
from logbook import calls
from logbook.broadcasts import broadcast_offer, broadcast_outcome
from logbook.entries import set_sail, withdraw_action, write_entry
from logbook.expedition_steps import send_to_step, shown_choices, take_choice
from logbook.expeditions import sail_free, take_expedition
from logbook.models import Battle, Voyage, Waypoint
from logbook.moving_on import move_call_on
from logbook.offers import CHECKED
from logbook.retreats import retreat
from logbook.state import open_offers, waiting_actions
from rules.voyage.checks import FORMULAS
from rules.voyage.flow import IN_PLAY, ON_STAGE
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import Check
from tests.api.client import Api
from tests.cast import TWO_BOATS
from tests.machine.inboxes import check_the_inboxes
from tests.machine.world_rules import WorldRules
from tests.world.calling import post
from tests.world.setting_out import install, prepared
from tests.world.telling import outcome, project, tell, tier
from world.expeditions import open_expedition
from world.models import AtlasEntry, InstalledPack
from world.packs import open_pack

HUSHED = re.compile("hush[a-z]+")
FOES = ["浅瀬荒らし", "浅瀬の主"]
ANYWHERE = ["＋資産 -5", "＋入手 黒真珠", "＋進捗 防波堤 1", "＋称号 浅瀬の恩 1"]
AT_SEA = ["", "＋損害 1", "＋損害 1D6", *(f"＋敵出現 {name}" for name in FOES)]
ENDING_A_BATTLE = ["＋撃沈 A\n＋拿捕 B", "＋敵逃走"]
IN_BATTLE = ["＋撃沈 A", "＋撃沈 B", *ENDING_A_BATTLE]


def prepare_the_shoals(world):
    world.set_rules(voyages_without_master=20)
    master, world.third = world.master, world.join("third")
    install(master, Path(__file__).with_name("shoals.yaml").read_text(encoding="utf-8"))
    open_pack(master.call, InstalledPack.objects.get())
    open_expedition(master.call, prepared(world, "shoals"))
    project(master, "防波堤", "完成した。\n＋資産 10", goal=2, shared=True)
    for owner in (world.player, world.rival, world.third):
        owner.found()


def come_to(voyages):
    """Return the hushed words that these voyages have come to, even where that was voided afterwards."""
    words = []
    for waypoint in Waypoint.objects.filter(voyage__in=voyages).select_related("voyage__script"):
        step = waypoint.voyage.script.step(waypoint.step)
        words += [step.text, *(choice.label for choice in step.choices)]
        for choice in (each for each in step.choices if each.label == waypoint.label):
            checks = Event.objects.filter(kind=CHECKED.name, data__offer_id=waypoint.offer_id or 0)
            ways = [choice.way_after(each.data["target"], success=each.data["success"]) for each in checks]
            words += [way.text for way in (choice.way, *ways) if way]
    return set(HUSHED.findall(" ".join(words)))


class ExpeditionRules(WorldRules):
    last_voids_of_each = 1

    def __init__(self, world, tally, seed):
        super().__init__(world, tally, seed)
        self.owners = [world.player, world.rival, world.third]
        self.readers = {owner: (Api(owner, "play"), owner.client) for owner in self.owners}
        self.expedition = prepared(world, "shoals")
        # It hardly moves until the game is over.
        self.silent = None

    @rule()
    def step(self):
        """Each fleet has a move, and then the Master may have one for them all."""
        for owner in self.random.sample(self.owners, len(self.owners)):
            if self.random.random() < 0.85:
                self.roll()
            if owner is not self.silent or self.random.random() < 0.15:
                self.draw(self.rules_for(owner), owner)
        for_all = {self.the_master_moves_on: 2, self.the_master_broadcasts: 1, self.any_ruling_is_voided: 3}
        if self.random.random() < 0.6:
            self.draw(for_all, self.one(self.owners))
        assert self.world.mismatches() == []
        self.nothing_is_half_done()
        self.no_voyage_is_stuck()
        self.no_unseen_branch_shows(self.one(self.owners), most_routes=2)

    def draw(self, rules, owner):
        """A rule that no game has tried often is the likeliest."""
        tried = self.tally["rules"]
        weights = [weight * (1 if tried[each.__name__] > 2 else 5) for each, weight in rules.items()]
        drawn = self.random.choices(list(rules), weights)[0]
        tried[drawn.__name__] += 1
        drawn(owner)

    def rules_for(self, owner):
        phase = owner.fleet.phase
        if phase is not Phase.PLAY:
            return {
                Phase.PORT: {self.the_fleet_sets_out: 2, self.the_fleet_sails_free: 2, self.a_call_sails: 1},
                Phase.FORMATION: {self.set_sail: 4, self.making(Move.CANCEL): 1},
                Phase.RETREAT: {self.the_fleet_acts: 3, self.the_fleet_withdraws: 1, self.the_master_steps_in: 1},
                Phase.MARKET: {self.the_fleet_goes_to_market: 3, self.making(Move.TAKE_BACK_RETREAT): 1},
                Phase.RESULT: {self.the_result_is_given: 1},
            }.get(phase, {self.play_goes_on: 1})
        voyage = owner.voyage
        is_waiting, is_busy = waiting_actions(voyage).exists(), voyage.battle_id or open_offers(voyage).exists()
        return {
            self.the_fleet_acts: 6 if is_busy else 0,
            self.the_fleet_chooses: 6 if voyage.script_id and not (is_busy or is_waiting) else 0.3,
            self.the_fleet_declares: 1.5 if voyage.script_id else 4,
            self.the_fleet_withdraws: 3 if is_waiting else 0,
            self.the_master_steps_in: 3 if is_waiting or voyage.battle_id else 0.5,
            self.the_master_sends_it_on: 3 if voyage.expedition_id and not voyage.battle_id else 0.1,
            self.making(Move.DECLINE): 1 if open_offers(voyage).exists() else 0,
            self.making(Move.RETREAT): 1,
        }

    def making(self, move):
        def make(owner):
            self.attempt(owner, owner, move)

        make.__name__ = move.value
        return make

    def lines(self, owner, most=1):
        at_sea = IN_BATTLE if self.battle_of(owner) else AT_SEA
        return self.one(at_sea if owner.fleet.phase in IN_PLAY and self.random.random() < 0.7 else ANYWHERE)

    def set_sail(self, owner):
        entry = "" if owner.voyage.narrator_id else "【船団を守る】"
        for formation in (self.one([TWO_BOATS, f"{TWO_BOATS}３【あけぼの】\n"]), "１【あけぼの】\n"):
            if self.tried(lambda typed=formation: set_sail(owner.call, owner.voyage, f"{typed}\n{entry}")):
                return

    def the_fleet_sets_out(self, owner):
        self.tried(lambda: take_expedition(owner.call, owner.fleet, self.expedition.pk))

    def the_fleet_sails_free(self, owner):
        self.tried(lambda: sail_free(owner.call, owner.fleet))

    def the_fleets_sail_alone(self):
        openings = [self.the_fleet_sets_out, self.the_fleet_sets_out, self.the_fleet_sails_free]
        for owner, set_out in zip(self.owners, openings, strict=True):
            set_out(owner)

    def a_call_sails(self, _owner=None, *, with_expedition=None):
        with_expedition = self.one([True, False]) if with_expedition is None else with_expedition
        foe = AtlasEntry.objects.filter(name=self.one([*FOES, ""])).first()
        call = post(self.master, expedition=self.expedition if with_expedition else None, foe=foe)
        for owner in self.owners:
            self.tried(lambda each=owner: calls.sign_up_for_call(each.call, call))
        self.tried(lambda: calls.start_call(self.master.call, call))
        self.silent = self.one(self.owners)

    def a_call_meets_its_foe(self, *, with_expedition):
        """All but a silent fleet sail straight into one battle, which the Master ends and then takes back."""
        self.a_call_sails(with_expedition=with_expedition)
        sailing = [owner for owner in self.owners if owner is not self.silent]
        for owner in sailing:
            self.set_sail(owner)
            if with_expedition:
                take_choice(owner.call, owner.voyage, "hushwait")
        if not with_expedition:
            move_call_on(
                self.master.call, owner.voyage.call, outcome(self.master, f"敵だ。\n＋敵出現 {self.one(FOES)}")
            )
        ruling = tell(self.one(sailing), self.one(ENDING_A_BATTLE))
        self.no_voyage_is_stuck()
        self.void(ruling)
        assert all(self.battle_of(owner) for owner in sailing)
        move_call_on(self.master.call, owner.voyage.call, outcome(self.master, "戦いは続く。"))

    def the_fleet_chooses(self, owner):
        """By its button, or by its label at the end of an entry. A choice that is not open is tried too."""
        label = self.one([each.label for each in shown_choices(owner.voyage)]) or "進む"
        if self.random.random() < 0.5:
            self.tried(lambda: take_choice(owner.call, owner.voyage, label))
        else:
            self.tried(lambda: write_entry(owner.call, owner.voyage, f"行こう。【{label}】"))

    def the_fleet_declares(self, owner):
        self.tried(lambda: write_entry(owner.call, owner.voyage, "【歌を歌う】"))

    def the_fleet_withdraws(self, owner):
        if action := self.one(waiting_actions(owner.voyage)):
            self.tried(lambda: withdraw_action(owner.call, owner.voyage, action))

    def the_fleet_turns_home(self, owner):
        """It retreats, and the Master concludes the voyage only if that is held up."""
        self.tried(lambda: retreat(owner.call, owner.voyage))
        super().the_fleet_turns_home(owner)

    def the_master_steps_in(self, owner):
        self.tried(lambda: tell(owner, f"そうなった。\n{self.lines(owner)}"))

    def the_master_sends_it_on(self, owner):
        key = self.one(self.expedition.script.whole().steps)
        self.tried(lambda: send_to_step(self.master.call, owner.voyage, key))

    def the_master_moves_on(self, owner):
        if voyage := Voyage.objects.exclude(call=None).filter(phase__in=ON_STAGE).last():
            told = outcome(self.master, f"時が過ぎた。\n{self.lines(owner)}")
            self.tried(lambda: move_call_on(self.master.call, voyage.call, told))

    def the_master_broadcasts(self, owner):
        to = [each.fleet for each in self.owners if each is owner or each.fleet.phase in (Phase.PORT, Phase.PLAY)]
        if self.random.random() < 0.5:
            told = outcome(self.master, f"嵐だ。\n{self.lines(owner)}")
            self.tried(lambda: broadcast_outcome(self.master.call, to, told))
        else:
            at_sea = [fleet for fleet in to if fleet.phase is Phase.PLAY]
            tiers = [tier(self.master, 10, self.lines(owner), "＋損害 1")]
            self.tried(lambda: broadcast_offer(self.master.call, at_sea, FORMULAS[Check.STANDARD], tiers))

    def no_voyage_is_stuck(self):
        """Someone is told of every move that is owed. A story waits for a Master only over what its player declared."""
        check_the_inboxes(self.tally)
        for voyage in Voyage.objects.filter(phase__in=IN_PLAY):
            if voyage.call_id and voyage.battle:
                fled = Battle.objects.filter(voyage__call=voyage.call_id, met=voyage.battle.met, ended__data__fled=True)
                assert voyage.battle.met.foe.working
                assert not fled.filter(ended__gt=voyage.battle.began_id, ended__data__flight__isnull=True).exists()
            if voyage.narrator_id:
                assert voyage.phase is not Phase.DAMAGE_RULING
                is_free = voyage.phase is Phase.PLAY and not (voyage.battle_id or open_offers(voyage).exists())
                assert not is_free or any(each.is_open for each in shown_choices(voyage))
            if voyage.phase is Phase.DICE:
                assert Job.objects.filter(done_at=None).exists()

    def no_unseen_branch_shows(self, reader, most_routes=None):
        """A voyage shows only what its own thread has come to, and the log only what some voyage has."""
        viewer, voyage = reader.viewer, self.one(Voyage.objects.exclude(script=None).order_by("-pk")[:3])
        if voyage is None:
            return
        anywhere, here = come_to(Voyage.objects.all()), come_to(voyage.thread.voyages.all())
        logged = [*events(viewer).values_list("data"), *posts(viewer).values_list("body", "html")]
        assert set(HUSHED.findall(str(logged))) <= anywhere
        api, browser = self.readers[reader]
        routes = [
            *((api.client, f"/api/v1/voyages/{voyage.pk}{part}") for part in ("", "/offers", "/choices", "/battles")),
            (api.client, f"/api/v1/threads/{voyage.thread_id}/posts?limit=200"),
            *((browser, f"/voyages/{voyage.pk}/{part}") for part in ("", "replay.txt")),
        ]
        for client, path in self.random.sample(routes, most_routes or len(routes)):
            answer = client.get(path, follow=True)
            read = set(HUSHED.findall(answer.text))
            assert (answer.status_code, read - here) == (200, set()), path
            self.tally["made"]["read a step"] += bool(read)

    def finish(self):
        self.no_unseen_branch_shows(self.one(self.owners))
        super().finish()
        self.no_voyage_is_stuck()
        made = self.tally["made"]
        made.update(f"ending {each}" for each in Voyage.objects.values_list("ending", flat=True))
        made["sailed free"] += Voyage.objects.filter(expedition=None).exclude(script=None).count()
