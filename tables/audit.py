"""Checking that each table holds every card once, and that tables and characters wait for the right moves."""

from collections import Counter
from collections.abc import Iterator

from campaign.audit import AUDITS
from campaign.models import Campaign, Waiting
from tables.characters import SHEET_CHANGE
from tables.models import Character, Table
from tables.state import owed_at


def audit_tables(campaign: Campaign) -> Iterator[str]:
    for table in Table.objects.filter(campaign=campaign).select_related("campaign").iterator():
        if table.state and Counter(table.game.cards(table.state)) != Counter(table.game.full_pack(table.state)):
            yield f"table {table.pk} does not hold each of its cards once"
        stored = set(Waiting.objects.filter(topic=table.topic).values_list("kind", "owed_by"))
        if stored != {(owed.kind.name, owed.by.pk if owed.by else None) for owed in owed_at(table)}:
            yield f"table {table.pk} is not waiting for the moves that it needs"
    proposed = Character.objects.filter(campaign=campaign, stored_proposal__isnull=False).values_list("pk", flat=True)
    awaited = Waiting.objects.filter(campaign=campaign, kind=SHEET_CHANGE.name).values_list("subject_id", flat=True)
    for character_id in sorted(set(proposed) ^ set(awaited)):
        yield f"character {character_id} is not waiting for the approval that it needs"


AUDITS.append(audit_tables)
