"""The world, played at random: every effect, costs, projects, battles, and voids of any of them in any order."""

from collections import Counter

from hypothesis.stateful import rule

from campaign.kinds import reversal_of
from campaign.models import Event, Job
from fleet.item_changes import unidentified
from fleet.models import Account, Guest, Item, LedgerEntry, TrueForm
from fleet.rulings import rulings, try_void, void_ruling
from logbook import scenes
from logbook.battles import command_foe
from logbook.entries import set_sail, write_entry
from logbook.happenings import make_happen
from logbook.homecoming import give_result, report_of
from logbook.models import Battle, Scene
from logbook.offers import pick_target
from logbook.rulings import make_offer, narrate
from logbook.stage import open_voyage
from logbook.state import open_offers, rival_on_stage
from rules import Refusal
from rules.voyage.checks import FORMULAS
from rules.voyage.flow import SceneTerms
from rules.voyage.moves import MOVES, Move, Phase, Role
from rules.voyage.terms import Check, MainAction
from rules.world.atlas import EntryKind
from rules.world.battles import Condition, Order, Stance
from rules.world.effects import IN_BATTLE, EffectKind
from rules.world.npc_fleets import Nerve
from tests.fleet.corrections.sheets import sheet_of
from tests.machine import voyage_plans  # noqa: F401 - registers the plans
from tests.machine.base import Game, snapshot
from tests.world.telling import foe, mark, offer_as_suggested, outcome, place, prepare, project, table, tell, tier
from world.atlas import known_to
from world.models import AtlasEntry, HeldMark, MetFleet

FORMATION = "１【あけぼの】\n２【砲艇】\n　Ｌ装【照準器】\n"
# What a Master may type for each kind of effect. Whether it can apply depends on what has happened.
LINES = {
    EffectKind.GIVE: ["入手 黒真珠", "入手 円盤 価格3 → 星読みの羅針盤", "入手 円盤 価格1 → 水雷艇"],
    EffectKind.DAMAGE: ["損害 1", "損害 1D3 砲艇", "損害 2 あけぼの"],
    EffectKind.ASSETS: ["資産 20", "資産 -30"],
    EffectKind.PEOPLE: ["人員 3", "人員 -5"],
    EffectKind.FUEL: ["燃料 5", "燃料 -10"],
    EffectKind.DSP: ["DSP 1"],
    EffectKind.PROMISE: ["約束 勲章"],
    EffectKind.RIVAL_DAMAGE: ["相手損害 1", "相手損害 1D2 砲艇"],
    EffectKind.TAKE: ["喪失 照準器", "喪失 黒真珠", "喪失 円盤", "喪失 短艇"],
    EffectKind.IDENTIFY: ["鑑定 円盤", "鑑定 黒真珠 → 虹色珊瑚"],
    EffectKind.REFIT: ["改装 砲艇 戦力+2", "改装 あけぼの 戦力+1", "改装 円盤 文化+1", "改装 水兵 戦力+1 → 古参兵"],
    EffectKind.DEAL: ["取引 黒真珠 → 40", "取引 10 → 黒真珠", "取引 円盤、5 → 短艇"],
    EffectKind.MARK: ["称号 名声 2", "称号 名声 -1", "称号 休戦 1", "称号 呪い 1", "称号 大灯台 3"],
    EffectKind.PROGRESS: ["進捗 新型砲 1", "進捗 新型砲 2", "進捗 運河 2"],
    EffectKind.DISCOVER: ["発見 鯨骨島", "発見 霧の入江", "発見 商会"],
    EffectKind.PLACE: ["地名 名もない島", "地名 鯨骨島"],
    EffectKind.CLAIM: ["領有 鯨骨島", "領有 霧の入江"],
    EffectKind.LOSE_PLACE: ["失陥 鯨骨島", "失陥 霧の入江"],
    EffectKind.BOARD: ["乗船 灯台守", "乗船 漂流者"],
    EffectKind.LEAVE: ["下船 灯台守", "下船 漂流者"],
    EffectKind.FOE: ["敵出現 黒帆団", "敵出現 海賊"],
    EffectKind.SCOUT: ["偵察 1", "偵察 3"],
    EffectKind.HIT: ["損傷 A", "損傷 B"],
    EffectKind.SINK: ["撃沈 A", "撃沈 B", "撃沈 C"],
    EffectKind.CAPTURE: ["拿捕 A", "拿捕 B"],
    EffectKind.FLEE: ["敵逃走"],
    EffectKind.TABLE: ["表 漂流物"],
}
COSTS = ["", "", "＋費用 5", "＋費用 2、人員1、黒真珠"]
ENTRIES = ["【島を探索する】", "【新型砲を開発する】", "【円盤を解析する】", "【黒真珠を30で売る】"]
ENTRIES_IN_BATTLE = ["【敵Aを攻撃】", "【敵を偵察】【敵Bを攻撃】", "【砲艇で敵Cを攻撃】", "【敵Bを攻撃】", "【撤退】"]
# What play must lead to, and a void take back, besides each kind of effect.
EVENTS = [
    *("fleet.happening", "effect.cost_paid", "effect.deal_made", "effect.item_refitted", "effect.skipped"),
    *("effect.project_completed", "atlas.holder_changed", "battle.volley", "battle.ended", "voyage.closed"),
]
# The moves that a fleet and its Master need to get on, where the world has no rule for the phase.
ONWARD = [Move.FILE_CASUALTIES, Move.RULE_ON_DAMAGE, Move.REPORT, Move.REPAIR]


def prepare_the_world(world):
    master = world.master
    place(master), place(master, "霧の入江", row=7, by_dice=True)
    prepare(master, EntryKind.FACTION, "商会"), prepare(master, EntryKind.PERSON, "灯台守")
    foe(master, units="砲艇×2\n水雷艇：魚雷", values=0, nerve=Nerve.AT_HALF, weak_spot="舵が弱い")
    foe(master, "海賊", units="砲艇×2", values=0, is_template=True)
    mark(master, "名声", check=Check.STANDARD), mark(master, "休戦", lasts=1)
    mark(master, "呪い", secret=True, lasts=2), mark(master, "大灯台", shared=True)
    project(master, "新型砲", "砲が完成した。\n＋費用 5\n＋入手 山砲\n＋称号 名声 1", goal=2)
    project(master, "運河", "水が通った。\n＋資産 50", goal=3, shared=True)
    table(master, "漂流物", "1 ＋資産 1\n2 樽だ。\n＋入手 黒真珠\n＋称号 休戦 1\n3 ＋DSP 1\n＋約束 勲章\n＋燃料 1")
    for owner in (world.player, world.rival):
        owner.found()
        goods = outcome(master, "＋入手 黒真珠\n＋入手 円盤 価格3 → 星読みの羅針盤\n＋称号 休戦 1")
        make_happen(master.call, owner.fleet, "餞別。", effects=goods.all_effects)


def world_of(owners):
    """All that an effect can change."""
    return {
        "sheets": [sheet_of(owner.fleet) for owner in owners],
        "items": [(item.pk, item.spec) for item in Item.objects.exclude(fleet=None)],
        "unidentified": list(unidentified(Item.objects.exclude(fleet=None)).values_list("item")),
        "marks": list(HeldMark.objects.exclude(value=0).values_list("entry", "fleet", "value", "voyages_left")),
        # A person who has once come aboard stays a guest, and so known to all.
        "known": [
            set(known_to(owner.fleet).exclude(kind=EntryKind.PERSON).values_list("pk", flat=True)) for owner in owners
        ],
        "holders": list(AtlasEntry.objects.exclude(holder=None).values_list("pk", "holder")),
        "guests": list(Guest.objects.exclude(stay=None).values_list("pk", "stay__fleet")),
        "foes": {met.pk: met.foe.states for met in MetFleet.objects.all() if met.foe.states},
        "voyages": [
            (voyage.location_id, voyage.place, voyage.battle_id, report_of(voyage))
            for owner in owners
            for voyage in owner.fleet.voyages.exclude(phase=Phase.CLOSED)
        ],
        "refits": standing("effect.refit_ordered").count(),
    }


def standing(kind):
    return Event.objects.filter(kind=kind, void=None)


class WorldRules(Game):
    """`tally["made"]` counts "void KIND" each time that an effect changed the world and its void put all of it back."""

    last_voids_of_each = 2

    def __init__(self, world, tally, seed):
        super().__init__(world, tally)
        self.owners, self.master = [world.player, world.rival], world.master
        self.seed_the_choices_and_the_dice(seed)

    @rule()
    def step(self):
        owner = self.one(self.owners)
        if self.random.random() < 0.8:
            self.roll()
        if owner.fleet.phase is Phase.PLAY:
            for kind in self.untried_kinds(owner)[:3]:
                self.the_master_tells_and_takes_it_back(owner, kind)
        rules = {
            Phase.PORT: {self.something_happens_in_port: 1, self.the_fleet_sails: 2},
            Phase.PLAY: {
                self.the_master_tells: 3,
                self.the_master_tells_and_takes_it_back: 1,
                self.the_master_offers: 1.5,
                self.a_foe_appears: 0 if self.battle_of(owner) else 2,
                self.the_fleet_acts: 6 if self.battle_of(owner) else 2,
                self.the_fleet_turns_home: 1,
            },
            Phase.RETREAT: {self.the_fleet_acts: 3, self.the_fleet_turns_home: 1},
            Phase.MARKET: {self.the_fleet_goes_to_market: 1},
            Phase.RESULT: {self.the_result_is_given: 1},
        }.get(owner.fleet.phase, {self.play_goes_on: 1})
        is_void = self.random.random() < 0.2
        play = self.any_ruling_is_voided if is_void else self.random.choices(list(rules), list(rules.values()))[0]
        play(owner)
        assert self.world.mismatches() == [], play.__name__
        self.nothing_is_half_done()

    def tried(self, request):
        """Return the event of a request, or None if it was refused, which must leave no trace."""
        before = snapshot(), AtlasEntry.objects.count()
        try:
            return request()
        except Refusal as refusal:
            self.tally["refused"][refusal.code] += 1
        assert (snapshot(), AtlasEntry.objects.count()) == before
        return None

    def battle_of(self, owner):
        return Battle.objects.filter(pk__in=owner.fleet.voyages.exclude(phase=Phase.CLOSED).values("battle")).first()

    def kinds_that_may_apply(self, owner):
        if owner.fleet.phase is not Phase.PLAY:
            unfit = {*IN_BATTLE, EffectKind.FOE, EffectKind.DAMAGE, EffectKind.RIVAL_DAMAGE, EffectKind.PROMISE}
        elif rival_on_stage(owner.voyage):
            unfit = {*IN_BATTLE, EffectKind.FOE}
        else:
            unfit = {EffectKind.RIVAL_DAMAGE, *([EffectKind.FOE] if self.battle_of(owner) else IN_BATTLE)}
        if not owner.fleet.holdings.exists():
            unfit.add(EffectKind.LOSE_PLACE)
        if not Guest.objects.filter(stay__fleet=owner.fleet).exists():
            unfit.add(EffectKind.LEAVE)
        return [kind for kind in LINES if kind not in unfit]

    def untried_kinds(self, owner):
        """Those that need a scene or a battle come first, since the chance may pass."""
        kinds = [kind for kind in self.kinds_that_may_apply(owner) if not self.tally["made"][f"void {kind}"]]
        self.random.shuffle(kinds)
        return sorted(kinds, key=lambda kind: kind not in (EffectKind.RIVAL_DAMAGE, *IN_BATTLE))

    def lines(self, owner, most=3):
        kinds = self.kinds_that_may_apply(owner)
        # These open the way to others, or tell only later.
        often = dict.fromkeys([EffectKind.MARK, EffectKind.PROGRESS, EffectKind.REFIT, EffectKind.CLAIM], 3)
        often |= dict.fromkeys([EffectKind.BOARD, EffectKind.SINK, EffectKind.CAPTURE, EffectKind.FLEE], 3)
        drawn = self.random.choices(kinds, [often.get(kind, 1) for kind in kinds], k=self.random.randint(1, most))
        return "".join(f"＋{self.one(LINES[kind])}\n" for kind in drawn)

    def effects(self, owner):
        return outcome(self.master, self.lines(owner)).all_effects

    def something_happens_in_port(self, owner):
        effects = self.effects(owner)
        self.tried(lambda: make_happen(self.master.call, owner.fleet, "港にて。", effects=effects))

    def the_fleet_sails(self, owner):
        known = self.one([None, *known_to(owner.fleet).filter(kind=EntryKind.PLACE)])
        stage = {"destination": known} if known else {"place": 7}
        if self.tried(lambda: open_voyage(owner.call, owner.fleet, MainAction.EXPLORE, time=7, **stage)):
            self.set_sail(owner)

    def set_sail(self, owner):
        for formation in (FORMATION, "１【あけぼの】\n"):
            if self.tried(lambda typed=formation: set_sail(owner.call, owner.voyage, f"{typed}\n【島を探索する】")):
                return

    def the_fleets_meet(self):
        ours, theirs = self.owners
        proposed = scenes.propose_scene(
            ours.call, ours.fleet, theirs.fleet, SceneTerms(MainAction.COMBAT, stakes="面目")
        )
        scenes.accept_scene(theirs.call, Scene.objects.get(pk=proposed.data["scene_id"]))
        self.roll()
        for owner in self.owners:
            self.set_sail(owner)
        for owner in self.owners:
            tell(owner, "にらみ合いだ。")

    def the_fleets_fight_one_foe(self):
        for owner in self.owners:
            self.the_fleet_sails(owner)
            tell(owner, "＋敵出現 黒帆団\n＋改装 あけぼの 戦力+1")
        command_foe(self.master.call, owner.voyage, automatic=True)

    def a_foe_appears(self, owner):
        self.tried(lambda: tell(owner, f"＋{self.one(LINES[EffectKind.FOE])}"))

    def the_master_tells(self, owner):
        self.tried(lambda: tell(owner, self.lines(owner) + self.one(COSTS)))

    def the_master_offers(self, owner):
        """The pick comes later, when what was offered may no longer apply."""
        tiers = [tier(self.master, 7, self.lines(owner) + self.one(COSTS))]
        tiers.append(tier(self.master, 14, self.lines(owner, 1), self.lines(owner, 1)))
        standard = FORMULAS[Check.STANDARD]
        self.tried(lambda: make_offer(self.master.call, owner.voyage, standard, tiers, actions=owner.actions))

    def the_fleet_acts(self, owner):
        """It declares something, is offered the suggested check unless the foe has done that, and picks."""
        if self.battle_of(owner) and self.random.random() < 0.3:
            self.the_foe_gets_orders(owner)
        if not (owner.actions or open_offers(owner.voyage)):
            entry = self.one(ENTRIES_IN_BATTLE if self.battle_of(owner) else ENTRIES)
            self.tried(lambda: write_entry(owner.call, owner.voyage, entry))
        for _action in owner.actions:
            if owner.actions:
                self.tried(lambda: offer_as_suggested(owner))
        for offer in open_offers(owner.voyage):
            self.tried(lambda each=offer: pick_target(owner.call, owner.voyage, each, self.one(each.tiers)))

    def the_foe_gets_orders(self, owner):
        orders = {
            "automatic": self.random.random() < 0.7,
            "stance": self.one([Stance.TEMPER, Stance.TEMPER, Stance.FIGHT, Stance.FLEE]),
            "units": self.some([Order("A"), Order("B", owner.fleet.flagship_id)]),
        }
        self.tried(lambda: command_foe(self.master.call, owner.voyage, **orders))

    def the_fleet_turns_home(self, owner):
        self.attempt(self.master, owner, Move.CONCLUDE)
        self.roll()

    def the_fleet_goes_to_market(self, owner):
        self.attempt(owner, owner, self.one([Move.SELL, Move.BUY_LOT]))
        if self.attempt(owner, owner, Move.REPORT):
            self.the_result_is_given(owner)

    def the_result_is_given(self, owner):
        for effects in (self.effects(owner), ()):
            if self.tried(lambda each=effects: give_result(self.master.call, owner.voyage, dsp=1, effects=each)):
                return

    def play_goes_on(self, owner):
        """The first move that works."""
        self.roll()
        row = MOVES[owner.fleet.phase]
        if owner.fleet.phase is Phase.FORMATION:
            self.set_sail(owner)
        moves = [(role, move) for move in (*ONWARD, Move.SET_STAGE) for role in Role if move in row.of(role)]
        any(self.attempt(self.in_role(owner, role), owner, move) for role, move in moves)

    def the_master_tells_and_takes_it_back(self, owner, kind=None):
        self.roll()
        battle = self.battle_of(owner)
        # What is merely waiting for the voyage's next move would happen too, and is no part of this ruling.
        is_overdue = any(each.fleet.voyages.filter(damages__state="ready").exists() for each in self.owners)
        if owner.fleet.phase is not Phase.PLAY or is_overdue or (battle and not battle.met.foe.working):
            return
        kind = kind or self.one(self.kinds_that_may_apply(owner))
        told, before = outcome(self.master, f"＋{self.one(LINES[kind])}"), world_of(self.owners)
        assert [effect.kind for effect in told.all_effects] == [kind]
        if ruling := self.tried(lambda: narrate(self.master.call, owner.voyage, told)):
            self.roll()
            has_changed = world_of(self.owners) != before
            void = void_ruling(self.master.call, ruling, "誤り。")
            assert world_of(self.owners) == before, kind
            assert not void.effects.filter(kind="ruling.void_stopped").exists()
            self.tally["made"][f"void {kind}"] += has_changed

    def any_ruling_is_voided(self, owner):
        """It does what its preview said. Whatever stays of the ruling's effects, a stop says so."""
        found = rulings(self.master.viewer).filter(data__fleet_id=owner.fleet.pk, void=None)
        found = found.exclude(kind="fleet.approved").order_by("-number")
        unseen = [kind for kind in EVENTS if not self.tally["made"][f"void {kind}"]]
        # A ruling that led to a kind of event that no void has met yet is the likeliest.
        novel = Event.objects.filter(void=None, data__fleet_id=owner.fleet.pk, kind__in=unseen)
        behind = [found.filter(number__lte=each.number).first() for each in self.some(novel.order_by("pk"), 2)]
        ruling = self.one(filter(None, behind)) or self.one(found[: self.one([2, 6, 30])])
        if ruling is not None:
            self.void(ruling)

    def void(self, ruling):
        preview = try_void(self.master.viewer, ruling)
        if void := self.tried(lambda: void_ruling(self.master.call, ruling, "誤り。")):
            undone = list(Event.objects.filter(void__by=void).order_by("number"))
            assert [each.pk for each in undone] == [each.pk for each in preview.undone]
            left = [each.kind for each in Event.objects.filter(cause__in=undone, void=None) if follows_its_cause(each)]
            assert preview.stops or not left
            self.tally["made"].update(f"void {each.kind}" for each in undone)

    def nothing_is_half_done(self):
        captures = Event.objects.filter(kind="battle.foe_changed", data__condition=Condition.CAPTURED)
        kept = LedgerEntry.objects.filter(event__void__isnull=False, account=Account.ITEM).exclude(
            pk__in=LedgerEntry.objects.exclude(reverses=None).values("reverses")
        )
        assert not kept.filter(event__in=captures).exists(), "A ship is both a prize and the foe's."
        assert not kept.filter(event__kind="effect.deal_made").exists(), "Half of a deal stands."
        assert not TrueForm.objects.filter(revealed__void__isnull=False).exists()
        completions = Counter(standing("effect.project_completed").values_list("data__entry_id", flat=True))
        gauges = HeldMark.objects.filter(entry__kind=EntryKind.PROJECT).select_related("entry")
        assert completions == Counter(each.entry_id for each in gauges if each.value >= each.entry.details.goal)

    def finish(self):
        """Each voyage can still be brought home, and voided into once it is closed."""
        for _try in range(20):
            at_sea = [owner for owner in self.owners if owner.fleet.voyage_thread_id]
            if not at_sea:
                break
            for owner in at_sea:
                if owner.fleet.phase in (Phase.PLAY, Phase.RETREAT):
                    self.the_fleet_turns_home(owner)
                elif owner.fleet.phase is Phase.RESULT:
                    self.the_result_is_given(owner)
                else:
                    self.play_goes_on(owner)
        assert not at_sea
        assert not Job.objects.filter(done_at=None).exists()
        assert self.world.mismatches() == []
        for owner in self.owners * self.last_voids_of_each:
            self.any_ruling_is_voided(owner)
            assert self.world.mismatches() == []
            self.nothing_is_half_done()
        self.tally["made"].update(Event.objects.values_list("kind", flat=True))
        self.tally["made"]["automatic offer"] += Event.objects.filter(
            kind="voyage.offered", data__automatic=True
        ).count()


def follows_its_cause(event):
    reversal = reversal_of(event.kind)
    return reversal is not None and reversal.follows_its_cause
