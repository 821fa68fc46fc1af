"""One cast for every test: two Masters, a player, her rival, and an outsider.

`world.play(...)` and the other shortcuts go through the real services. Jobs wait until `world.roll(faces)`.
"""

from unittest import mock

from django.test import Client

from accounts import joining
from administration import campaigns, house_rules, invitations
from campaign import jobs
from campaign.audit import AUDITS
from campaign.models import Campaign, Invitation, Member, User
from campaign.writing import Caller, new_key
from fleet import founding
from fleet.models import CatalogEntry, Fleet
from logbook import entries, homecoming, offers, rulings, stage
from logbook.state import actions_to_rule_on, open_offers
from rules.dice import ScriptedDice
from rules.dice.fair import FairDice
from rules.voyage.checks import FORMULAS
from rules.voyage.founding import FlagshipClass
from rules.voyage.house import HouseRules
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check, MainAction, Stat

POINTS = {Stat.ARMS: 1, Stat.CULTURE: 4, Stat.WIT: 3, Stat.CRAFT: 2, Stat.INTEL: 0}
# 54 of the 150 that a 甲級 fleet starts with.
ORDER = {"砲艇": 1, "短艇": 2, "照準器": 1, "水兵": 1, "古い海図": 1}
ASSETS, PEOPLE = 96, 140
# Eight people, and no bonus to the standard check, which is 7.
TWO_BOATS = "１【砲艇】\n　Ｌ装【照準器】\n２【短艇】\n"


class Person:
    def __init__(self, world, member):
        self.world, self.member, self.user = world, member, member.user

    @property
    def call(self):
        """A new request from this person."""
        return Caller(self.member)

    @property
    def viewer(self):
        return Member.objects.select_related("campaign", "user").get(pk=self.member.pk)

    @property
    def client(self):
        return signed_in(self.user)

    @property
    def fleet(self):
        return Fleet.objects.filter(player=self.member).latest("pk")

    @property
    def voyage(self):
        return self.fleet.voyages.latest("pk")

    @property
    def actions(self):
        return actions_to_rule_on(self.voyage)

    @property
    def offer(self):
        return open_offers(self.voyage).latest("pk")

    def item(self, name, nth=0):
        return self.fleet.items.filter(name=name)[nth]

    def apply(self, order=ORDER, points=POINTS, flagship_class=FlagshipClass.KOU, name=None):
        return founding.apply_for_fleet(
            self.call,
            name=name or f"{self.user.username}船団",
            leader="提督",
            flagship="あけぼの",
            flagship_class=flagship_class,
            points=points,
            order=[(self.world.entry(name), count) for name, count in order.items()],
        )

    def found(self, **options):
        self.apply(**options)
        founding.approve_application(self.master.call, self.fleet)
        return self.fleet

    @property
    def master(self):
        """A Master who may rule on this person's fleet."""
        return self.world.master2 if self is self.world.master else self.world.master

    def open(self, main_action=MainAction.EXPLORE, **options):
        if not Fleet.objects.filter(player=self.member).exclude(phase=Phase.ENDED).exists():
            self.found()
        stage.open_voyage(self.call, self.fleet, main_action, **{"place": 7, "time": 7, **options})
        return self.voyage

    def sail(self, formation=TWO_BOATS, entry="【島を探索する】", main_action=MainAction.EXPLORE):
        self.open(main_action)
        entries.set_sail(self.call, self.voyage, f"{formation}\n{entry}")
        return self.voyage

    def write(self, text):
        return entries.write_entry(self.call, self.voyage, text)

    def is_told(self, text="そうなった。", **outcome):
        """The Master narrates, answering whatever waits."""
        return rulings.narrate(self.master.call, self.voyage, Outcome(text, **outcome), actions=self.actions)

    def is_offered(self, *tiers, check=Check.STANDARD, **options):
        """Each tier is a `Tier` or a bare target. It answers whatever waits."""
        tiers = [Tier(tier) if isinstance(tier, int) else tier for tier in tiers]
        options = {"actions": self.actions, **options}
        rulings.make_offer(self.master.call, self.voyage, FORMULAS[check], tiers, **options)
        return self.offer

    def pick(self, target, *faces, **options):
        event = offers.pick_target(self.call, self.voyage, self.offer, target, **options)
        if faces:
            self.world.roll(*faces)
        return event

    def reach_market(self, *loot, price_die=1):
        """From port or from the first entry, find the catalogue's `loot` and retreat."""
        if not Fleet.objects.filter(player=self.member, phase=Phase.PLAY).exists():
            self.sail()
        self.is_told(loot=tuple(self.world.entry(name).spec for name in loot))
        self.write("【撤退】")
        self.world.roll(*[price_die] * bool(price_die))

    def come_home(self, **result):
        """From the market to port, repairing everything."""
        homecoming.send_report(self.call, self.voyage)
        if self.voyage.phase is Phase.RESULT:
            homecoming.give_result(self.master.call, self.voyage, **{"dsp": 0, **result})
        if self.voyage.phase is Phase.REPAIR:
            homecoming.repair_units(self.call, self.voyage, list(self.fleet.items.filter(disabled=True)))


class World:
    def __init__(self, prefix=""):
        owner = User.objects.create(username=f"{prefix}master", is_superuser=True)
        self.campaign_id = campaigns.start_campaign(owner, new_key(), name=f"{prefix}試験海域").campaign_id
        self.master = Person(self, Member.objects.get(campaign=self.campaign_id))
        self.master2 = self.join(f"{prefix}master2", as_master=True)
        self.player = self.join(f"{prefix}player")
        self.rival = self.join(f"{prefix}rival")
        self.outsider = User.objects.create(username=f"{prefix}outsider")

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.campaign_id)

    def join(self, username, as_master=False):
        invited = invitations.invite(self.master.call, as_master=as_master)
        invitation = Invitation.objects.get(pk=invited.data["invitation_id"])
        return Person(self, joining.join(invitation, User(username=username)))

    def entry(self, name):
        return CatalogEntry.objects.get(campaign=self.campaign_id, name=name)

    def set_rules(self, **changes):
        if self.campaign.house_rules != HouseRules(**changes):
            setter = self.master2 if Fleet.objects.filter(player=self.master.member).exists() else self.master
            house_rules.change_house_rules(setter.call, **vars(HouseRules(**changes)))

    def roll(self, *faces):
        """Run the pending jobs: with the fair dice, or with these faces, which `audit` will then object to."""
        if not faces:
            return jobs.run_pending()
        script = ScriptedDice(faces)

        def scripted(dice, sides):
            dice.rolled.append([sides, script.roll(sides)])
            return dice.rolled[-1][1]

        with mock.patch.object(FairDice, "roll", scripted):
            return jobs.run_pending()

    def mismatches(self):
        return [mismatch for audit in AUDITS for mismatch in audit(self.campaign)]


def signed_in(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client
