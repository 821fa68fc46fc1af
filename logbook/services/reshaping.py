"""A Master's corrections to how an entry was read. The player's post itself never changes."""

from collections.abc import Sequence
from typing import Any

from campaign.models import Event, Waiting
from campaign.writing import Turn, write
from fleet.services.moves import log, require
from logbook import events
from logbook.models import Action, ActionState, Voyage
from logbook.parser.kinds import suggested_kind
from logbook.services.declarations import require_waiting, settle_actions
from logbook.services.progress import advance, voyage_move
from rules.text import fold
from rules.typed import checked_text
from rules.voyage import reshaping
from rules.voyage.moves import Move
from rules.voyage.terms import ActionKind


@voyage_move(Move.RECLASSIFY_ACTION)
def reclassify_action(turn: Turn, voyage: Voyage, action: Action, kind: ActionKind) -> Event:
    _require_reshapable(voyage, [action])
    reshaping.require_new_kind(action.kind, kind)
    event = log(turn, voyage.fleet, events.RECLASSIFIED, **_about(action), now=kind)
    action.kind = kind
    action.save(update_fields=["kind"])
    return event


@write
def split_action(turn: Turn, voyage: Voyage, action: Action, parts: Sequence[str]) -> Event:
    """The action becomes its first part. The others take the same place in the queue."""
    require(turn, voyage.fleet, Move.SPLIT_ACTION, voyage.phase)
    _require_reshapable(voyage, [action])
    texts = reshaping.checked_parts(parts)
    first, *others = ((text, reshaping.kind_of_part(suggested_kind(fold(text)))) for text in texts)
    added = [
        Action.objects.create(campaign=turn.campaign, voyage=voyage, post=action.post, kind=kind, text=text).pk
        for text, kind in others
    ]
    event = log(turn, voyage.fleet, events.SPLIT, **_about(action), parts=texts, action_ids=added)
    action.text, action.kind = first
    action.save(update_fields=["text", "kind"])
    advance(turn, voyage)
    rows = Waiting.objects.filter(topic=voyage.topic, kind=events.ACTION.name)
    if original := rows.filter(subject_id=action.pk).first():
        rows.filter(subject_id__in=added).update(since=original.since, claimed_by=original.claimed_by_id)
    return event


@voyage_move(Move.MERGE_ACTIONS)
def merge_actions(turn: Turn, voyage: Voyage, action: Action, others: Sequence[Action]) -> Event:
    """`action` keeps its kind and its place in the queue, and takes in the words of the others."""
    merged = sorted({action, *others}, key=lambda each: each.pk)
    _require_reshapable(voyage, merged)
    texts = [each.text for each in merged]
    action.text = checked_text(reshaping.merged_text(texts))
    event = log(turn, voyage.fleet, events.MERGED, voyage_id=voyage.pk, action_id=action.pk, parts=texts)
    action.save(update_fields=["text"])
    settle_actions(voyage, [each for each in merged if each != action], ActionState.MERGED, event)
    return event


def _about(action: Action) -> dict[str, Any]:
    """The action before it is changed, which is what a void puts back."""
    return {"voyage_id": action.voyage_id, "action_id": action.pk, "action": action.text, "was": action.kind}


def _require_reshapable(voyage: Voyage, actions: Sequence[Action]) -> None:
    for action in actions:
        require_waiting(voyage, action)
        reshaping.require_ordinary(action.kind)
