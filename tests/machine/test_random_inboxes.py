"""Random play while Masters claim, hand over, take leave and step down, and members come and go."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone
from hypothesis import seed, settings
from hypothesis.stateful import initialize, rule, run_state_machine_as_test

from accounts import joining
from administration import absence, house_rules, invitations, members, queue
from campaign.models import Invitation, Member, Waiting
from campaign.waiting import review_queue
from fleet import succession
from logbook import handover, scenes
from logbook.game_over import end_game
from logbook.models import Scene, SceneState, Voyage
from market import trades
from market.models import Trade
from rules import Refusal
from rules.voyage.flow import GameOver, SceneTerms
from rules.voyage.moves import MOVES, Phase, Role
from rules.voyage.terms import MainAction
from rules.voyage.trades import OPEN
from tests.fleet.succession import fates
from tests.machine import voyage_plans  # noqa: F401 - registers the plans
from tests.machine.base import PLANS, Game, new_tally
from tests.machine.test_random_play import MOST_SEEDS, RUNS
from tests.machine.voyage_rules import WEIGHTS, apply

pytestmark = pytest.mark.slow

CASES = {"player", "player left", "master", "claim lapsed", "no master"}
TOPICS = {"voyage", "fleet", "trade", "scene", "guests"}
CHANGES = ["solo", "solo", "claim", "claim", "hand_over", "hand_over_all", "leave", "dormant", "back", "back", "role"]
CHANGES += ["go", "go_while_awaited", "invite_back", "invite_back", "claim_and_vanish", "claim_and_vanish", "all_back"]


class ComingsAndGoings(Game):
    """Anyone tries anything, and much of it is refused. What is checked is the invariant about inboxes."""

    def __init__(self, world, tally, number):
        super().__init__(world, tally)
        self.number = number

    @initialize()
    def seed_the_choices_and_the_dice(self):
        """With one example to a run, Hypothesis would draw the same seed for every run."""
        super().seed_the_choices_and_the_dice(self.number)

    @rule()
    def the_group_changes_and_play_goes_on(self):
        for _move in range(2):
            with suppress(Refusal):
                self.play(self.one(self.owners))
        with suppress(Refusal):
            getattr(self, self.one(CHANGES))(self.one(self.people))

    def a_master(self):
        return self.one(person for person in self.people if person.viewer.is_master)

    def solo(self, _person):
        house_rules.change_house_rules(self.a_master().call, solo_play=not self.world.campaign.house_rules.solo_play)

    def claim(self, _person):
        if row := self.one(Waiting.objects.filter(owed_by=None)):
            queue.claim(self.a_master().call, row, take_over=True)

    def claim_and_vanish(self, _person):
        holder = self.a_master()
        for row in review_queue([holder.viewer]):
            queue.claim(holder.call, row, take_over=True)
            self.dormant(holder)

    def hand_over(self, _person):
        if voyage := self.one(Voyage.objects.exclude(phase=Phase.CLOSED).order_by("pk")):
            handover.hand_over_voyage(self.a_master().call, voyage, self.a_master().viewer)

    def hand_over_all(self, person):
        handover.hand_over_all(self.world.master.call, self.a_master().viewer, person.viewer)

    def leave(self, _person):
        absence.declare_leave(self.a_master().call, (timezone.localdate() + timedelta(5)))

    def dormant(self, person):
        Member.objects.filter(pk=person.member.pk, left_at=None).update(dormant_since=timezone.now())

    def back(self, _person):
        absence.come_back(self.a_master().call)

    def all_back(self, _person):
        Member.objects.update(away_until=None, dormant_since=None)
        members.make_master(self.world.master.call, self.world.master2.viewer)

    def role(self, person):
        change = members.unmake_master if person.viewer.is_master else members.make_master
        change(self.world.master.call, person.viewer)

    def go(self, person):
        members.quit_campaign(person.call)

    def go_while_awaited(self, _person):
        if Waiting.objects.filter(owed_by=self.world.player.member).exists():
            self.go(self.world.player)

    def invite_back(self, _person):
        if gone := self.one(Member.objects.exclude(left_at=None).order_by("pk")):
            invited = invitations.invite_back(self.world.master.call, gone)
            joining.join(Invitation.objects.get(pk=invited.data["invitation_id"]), gone.user)

    def play(self, owner):
        self.world.roll()
        fleet, master = owner.fleet, self.a_master()
        if fleet.phase in (Phase.FOUNDING, Phase.ENDED):
            apply(owner)
        elif fleet.phase is Phase.SUCCESSION:
            working = fleet.items.exclude(kind__in=["flagship", "chart", "treasure"]).order_by("kind", "pk")
            succession.propose_succession(owner.call, fleet, leader="後継者", points={}, give_up=list(working)[1::2])
        elif fleet.phase is Phase.SUCCESSION_RULING:
            succession.approve_succession(master.call, fleet)
        elif fleet.phase is Phase.PORT and self.random.random() < 0.6:
            self.deal_with_the_other(owner)
        elif fleet.voyage_thread_id and self.random.random() < 0.15:
            fates.guest_of(master, owner)
            end_game(master.call, owner.voyage, GameOver.LEADER_DIED, "嵐。")
        else:
            options = [(role, move) for role in Role for move in MOVES[fleet.phase].of(role) if move in PLANS]
            role, move = self.random.choices(options, [WEIGHTS.get(move, 1) for _role, move in options])[0]
            if request := PLANS[move](self, owner):
                request((owner if role is Role.PLAYER else master).call)

    def deal_with_the_other(self, owner):
        (other,) = [each for each in self.owners if each is not owner]
        if scene := Scene.objects.filter(state=SceneState.PROPOSED).first():
            scenes.accept_scene(owner.call, scene)
        elif trade := Trade.objects.filter(state__in=OPEN).first():
            is_agreed = trade.state == "agreed"
            answer, person = (trades.approve_trade, self.a_master()) if is_agreed else (trades.accept_trade, owner)
            answer(person.call, trade, trade.version)
        elif self.random.random() < 0.5:
            trades.propose_trade(owner.call, owner.fleet, other.fleet, give_assets=1)
        else:
            scenes.propose_scene(owner.call, owner.fleet, other.fleet, SceneTerms(MainAction.COMBAT, stakes="面目"))


@pytest.mark.long
def test_whatever_is_open_is_in_the_inbox_of_someone_who_may_act_or_can_make_it_so(world):
    for owner in (world.player, world.master):
        apply(owner)
    tally = new_tally()
    runs = settings(RUNS, stateful_step_count=40)
    for number in range(1, MOST_SEEDS + 1):
        run_state_machine_as_test(seed(number)(partial(ComingsAndGoings, world, tally, number)), settings=runs)
        if set(tally["waits"]) >= CASES | TOPICS:
            break
    assert set(tally["waits"]) >= CASES | TOPICS
