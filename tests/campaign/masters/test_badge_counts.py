"""The badges count in one query what the inbox, the desk and the banner list with three."""

import random
from collections import Counter

from django.utils import timezone

from campaign.inbox import DeskFilter, count_moves, desk_sides, inbox_rows, waiting_on_me, without_a_master
from campaign.kinds import WAITS
from campaign.members import memberships
from campaign.models import Member, Waiting
from campaign.waiting import owed_by
from fleet.models import Fleet
from tests.cast import World


def scatter_moves(chance, campaign_id):
    """Waiting rows of every kind, owed and claimed by anyone, whether or not play could lead to them."""
    people = list(Member.objects.filter(campaign=campaign_id).order_by("pk"))
    fleets = [None, *Fleet.objects.filter(campaign=campaign_id).values_list("pk", flat=True)]
    for kind in sorted(WAITS) * 2:
        row = Waiting.objects.create(
            campaign_id=campaign_id,
            topic=chance.choice(["voyage:1", "fleet:1"]),
            kind=kind,
            subject_id=1,
            owed_by=chance.choice([None, None, *people]),
            claimed_by=chance.choice([None, None, None, *people]),
            fleet_id=chance.choice(fleets),
            other_fleet_id=chance.choice(fleets),
        )
        row.parties.set(chance.sample(people, chance.randrange(3)))


def test_each_badge_has_the_number_of_its_list(world):
    elsewhere, chance, seen = World("other_"), random.Random(1), Counter()
    elsewhere.set_rules(solo_play=True)
    world.player.apply(order={})
    Fleet.objects.update(opponent=world.master.member)
    elsewhere.campaign.members.create(user=world.master.user, is_master=True)
    elsewhere.campaign.members.create(user=world.master2.user)
    for each in (world, elsewhere):
        scatter_moves(chance, each.campaign_id)
    Member.objects.filter(pk=world.rival.member.pk).update(left_at=timezone.now())

    for dormant_since in (None, timezone.now()):
        Member.objects.filter(pk=world.master2.member.pk).update(dormant_since=dormant_since)
        for person in (world.master, world.master2, world.player, world.rival):
            members = list(memberships(person.user))
            lists = {"inbox": inbox_rows, "to_rule_on": waiting_on_me, "no_master": without_a_master}
            counts = count_moves(members)
            assert counts == {name: len(rows(members)) for name, rows in lists.items()}
            seen.update(counts)

            masters = [member for member in members if member.is_master]
            ours = Waiting.objects.filter(campaign__in=[master.campaign_id for master in masters])
            sides = waiting_on_me(members), ours.exclude(pk__in=[row.pk for row in owed_by(masters)])
            assert desk_sides(masters, DeskFilter()) == tuple([row.pk for row in side] for side in sides)
    assert all(seen.values())
