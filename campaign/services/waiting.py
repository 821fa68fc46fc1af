from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from campaign.kinds import WaitKind
from campaign.models import Member, Waiting
from campaign.writing import Turn


@dataclass(frozen=True)
class Owed:
    kind: WaitKind
    subject_id: int
    # None is the Masters.
    by: Member | None = None
    summary: str = ""


def set_waiting(
    turn: Turn,
    topic: str,
    owed: Iterable[Owed],
    *,
    claimed_by: Member | None = None,
    title: str = "",
    parties: Collection[Member] = (),
    fleet_ids: Sequence[int] = (),
) -> None:
    """Make a topic's waiting rows say exactly `owed`. A move that was owed already keeps its age and its claim.

    `claimed_by` gets whatever the Masters newly owe.
    """
    rows = {(row.kind, row.subject_id, row.owed_by_id): row for row in Waiting.objects.filter(topic=topic)}
    for move in owed:
        row = rows.pop((move.kind.name, move.subject_id, move.by.pk if move.by else None), None)
        if row is None:
            row = Waiting.objects.create(
                campaign=turn.campaign,
                topic=topic,
                kind=move.kind.name,
                subject_id=move.subject_id,
                owed_by=move.by,
                claimed_by=None if move.by else claimed_by,
                fleet_id=fleet_ids[0] if fleet_ids else None,
                other_fleet_id=fleet_ids[1] if len(fleet_ids) > 1 else None,
                title=title,
                summary=move.summary,
            )
            row.parties.add(*parties)
        elif (row.title, row.summary) != (title, move.summary):
            row.title, row.summary = title, move.summary
            row.save(update_fields=["title", "summary"])
    for row in rows.values():
        row.delete()
