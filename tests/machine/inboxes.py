"""No move waits with nobody told. Who may act is worked out from the fleets, not by the inbox's own query."""

from functools import cache

from campaign.inbox import advise, inbox_rows
from campaign.members import is_absent
from campaign.models import Job, Member, Waiting
from campaign.waiting import claims_against
from fleet.models import Fleet
from fleet.moves import roles_of
from logbook.models import Scene, SceneState, Voyage
from logbook.state import other_side
from logbook.wagers import wager_is_due
from market.models import Trade
from rules.voyage.moves import MOVES, Phase, Role
from rules.voyage.trades import OPEN


def open_business():
    """For each thing that is open, the topics under which it may be waited for."""
    if not Job.objects.filter(done_at=None).exists():
        for voyage in Voyage.objects.exclude(phase=Phase.CLOSED):
            yield [side.topic for side in (voyage, other_side(voyage)) if side]
    for fleet in Fleet.objects.filter(voyage_thread=None):
        if MOVES[fleet.phase].awaits:
            yield [f"fleet:{fleet.pk}"]
    for trade in Trade.objects.filter(state__in=OPEN):
        yield [trade.topic]
    for scene in Scene.objects.all():
        if scene.state is SceneState.PROPOSED or wager_is_due(scene):
            yield [scene.topic]


def check_the_inboxes(tally):
    rows = list(Waiting.objects.select_related("owed_by"))
    for topics in open_business():
        assert any(row.topic in topics for row in rows), f"No one owes a move in {topics}."
    if not rows:
        return
    people = list(Member.objects.filter(left_at=None).select_related("campaign", "user"))
    readers = [person for person in people if person.is_master or any(row.owed_by == person for row in rows)]
    inboxes = {person: {row.pk: row for row in advise([person], inbox_rows([person]))} for person in readers}
    claimed_from = cache(lambda person: set(claims_against(person).values_list("pk", flat=True)))
    for row in rows:
        told = {person: inbox[row.pk] for person, inbox in inboxes.items() if row.pk in inbox}
        tally["waits"][row.topic.partition(":")[0]] += 1
        tally["waits"][check_one(row, people, told, claimed_from)] += 1


def check_one(row, people, told, claimed_from):
    """Returns which case it was. `claimed_from(person)` gives the rows that others have claimed."""
    asked = {person for person, shown in told.items() if shown.advice is None}
    if not row.is_for_masters and row.owed_by in people:
        assert asked == {row.owed_by}, (row.kind, asked)
        return "player"
    if not row.is_for_masters:
        # An application or a succession that no one else waits for is left until its player returns.
        is_awaited = row.topic.startswith("voyage:") or row.parties.filter(left_at=None).exists()
        assert not is_awaited or any(person.is_owner for person in told), row.kind
        return "player left"

    fleets = Fleet.objects.filter(pk__in=[row.fleet_id, row.other_fleet_id])
    able = {person for person in people if all(Role.MASTER in roles_of(person, fleet) for fleet in fleets)}
    assert asked <= able, f"{asked - able} may not rule on {row.kind}."
    assert not any(row.pk in claimed_from(person) for person in asked)
    if here := {person for person in able if not is_absent(person)}:
        assert asked & here, f"None of {here} is asked to rule on {row.kind}."
        return "master" if row.claimed_by_id in {None, *(person.pk for person in here)} else "claim lapsed"
    assert any(person.is_owner for person in told), f"The owner is not told that no one can rule on {row.kind}."
    return "no master"
