"""A Master corrects how an entry was read: reclassifying, splitting and merging actions. The post never changes."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.serializers import CharField, ListField

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event, Waiting
from campaign.writing import Caller, Turn
from fleet.moves import require
from fleet.voids import Voiding, fleet_of, live_since, moved_on
from logbook.declarations import require_waiting, settle_actions
from logbook.models import Action, ActionState, Voyage
from logbook.moves import voyage_move
from logbook.parser.kinds import suggested_kind
from logbook.progress import ACTION, advance
from logbook.state import actions, log_voyage, voyage_to_restore
from rules.text import fold
from rules.typed import checked_text
from rules.voyage import declarations
from rules.voyage.declarations import MOST_PARTS, ORDINARY_KINDS
from rules.voyage.moves import Move
from rules.voyage.terms import ActionKind
from web.asks import ApiOnly, Choice, ManyRows
from web.forms import Form, TermChoiceField, TextField
from web.moves import move


def _describe_reclassifying(data: EventData) -> str:
    kinds = {key: ActionKind(data[key]).short for key in ("was", "now")}
    return _("【%(action)s】 now counts as “%(now)s”, not “%(was)s”.") % {**data, **kinds}


def _bracketed(data: EventData) -> str:
    return "".join(f"【{part}】" for part in data["parts"])


def _describe_split(data: EventData) -> str:
    return _("【%(action)s】 was split into %(parts)s.") % {**data, "parts": _bracketed(data)}


def _describe_merge(data: EventData) -> str:
    return _("%(parts)s now count as one action.") % {"parts": _bracketed(data)}


def _reshaped_since(voiding: Voiding, event: Event) -> Iterable[Event]:
    actions = list(_reshaped_actions(voiding, event))
    of_them = Q(data__action_id__in=[each.pk for each in actions]) | Q(pk__in=[each.settled_by_id for each in actions])
    return live_since(event, RECLASSIFIED, SPLIT, MERGED).filter(of_them)


def _undo_reclassifying(voiding: Voiding, event: Event) -> None:
    (action,) = _still_waiting(voiding, event)
    action.kind = ActionKind(event.data["was"])
    action.save(update_fields=["kind"])


RECLASSIFIED = EventKind(
    "voyage.action_reclassified",
    _describe_reclassifying,
    undo=Reversal(_undo_reclassifying, _reshaped_since, is_ruling=True),
)


def _undo_split(voiding: Voiding, event: Event) -> None:
    if "action_ids" not in event.data:
        # An event that does not name the parts gives no way to find them.
        raise moved_on(fleet_of(event))
    action, *parts = _still_waiting(voiding, event)
    action.text, action.kind = event.data["action"], ActionKind(event.data["was"])
    action.save(update_fields=["text", "kind"])
    for part in parts:
        part.state, part.settled_by = ActionState.CANCELLED, voiding.event
        part.save(update_fields=["state", "settled_by"])


SPLIT = EventKind("voyage.action_split", _describe_split, undo=Reversal(_undo_split, _reshaped_since, is_ruling=True))


def _undo_merge(voiding: Voiding, event: Event) -> None:
    (action,) = _still_waiting(voiding, event)
    taken_in = Action.objects.filter(voyage=action.voyage_id, settled_by=event)
    action.text = event.data["parts"][taken_in.filter(pk__lt=action.pk).count()]
    action.save(update_fields=["text"])
    taken_in.update(state=ActionState.WAITING, settled_by=None)


MERGED = EventKind(
    "voyage.actions_merged", _describe_merge, undo=Reversal(_undo_merge, _reshaped_since, is_ruling=True)
)


def _reshaped_actions(voiding: Voiding, event: Event) -> QuerySet[Action]:
    """Return the action that the event reshaped, and then any parts that were split off it."""
    ids = [event.data["action_id"], *event.data.get("action_ids", ())]
    return voyage_to_restore(voiding, event).actions.filter(pk__in=ids)


def _still_waiting(voiding: Voiding, event: Event) -> list[Action]:
    """Return the reshaped actions, or stop the void if one has been settled or reshaped again since."""
    actions = list(_reshaped_actions(voiding, event))
    if any(action.state is not ActionState.WAITING for action in actions) or _reshaped_since(voiding, event):
        raise moved_on(fleet_of(event))
    return actions


def _action_data(action: Action) -> dict[str, Any]:
    """Return the event data about an action before it is changed, which is what a void puts back."""
    return {"action_id": action.pk, "action": action.text, "was": action.kind}


def _require_reshapable(voyage: Voyage, actions: Sequence[Action]) -> None:
    for action in actions:
        require_waiting(voyage, action)
        declarations.require_ordinary(action.kind)


@voyage_move(
    Move.RECLASSIFY_ACTION,
    "actions/{action_id}/reclassify",
    body="Reclassification",
    example={"kind": "scout"},
    has_own_page=True,
)
def reclassify_action(
    turn: Turn, voyage: Voyage, action: Action, kind: Annotated[ActionKind, Choice(of=ORDINARY_KINDS)]
) -> Event:
    """Read a waiting action as another kind"""
    _require_reshapable(voyage, [action])
    declarations.require_new_kind(action.kind, kind)
    event = log_voyage(turn, voyage, RECLASSIFIED, **_action_data(action), now=kind)
    action.kind = kind
    action.save(update_fields=["kind"])
    return event


_PARTS = ApiOnly(make=partial(ListField, child=CharField(), max_length=MOST_PARTS))


# Not a `voyage_move`: it has more to do after the voyage has advanced.
@move("actions/{action_id}/split", Move.SPLIT_ACTION, body="Split", example={"parts": ["Land", "Search the cove"]})
def split_action(turn: Turn, voyage: Voyage, action: Action, parts: Annotated[Sequence[str], _PARTS]) -> Event:
    """Split a waiting action

    It becomes its first part, and each other part a new action. The player's post does not change.
    """
    require(turn, voyage.fleet, Move.SPLIT_ACTION, voyage.phase)
    _require_reshapable(voyage, [action])
    texts = declarations.checked_parts(parts)
    first, *others = ((text, declarations.kind_of_part(suggested_kind(fold(text)))) for text in texts)
    added = [
        Action.objects.create(campaign=turn.campaign, voyage=voyage, post=action.post, kind=kind, text=text).pk
        for text, kind in others
    ]
    event = log_voyage(turn, voyage, SPLIT, **_action_data(action), parts=texts, action_ids=added)
    action.text, action.kind = first
    action.save(update_fields=["text", "kind"])
    advance(turn, voyage)
    rows = Waiting.objects.filter(topic=voyage.topic, kind=ACTION.name)
    if original := rows.filter(subject_id=action.pk).first():
        rows.filter(subject_id__in=added).update(since=original.since, claimed_by=original.claimed_by_id)
    return event


@voyage_move(
    Move.MERGE_ACTIONS, "actions/{action_id}/merge", body="Merge", example={"action_ids": [6]}, has_own_page=True
)
def merge_actions(
    turn: Turn,
    voyage: Voyage,
    action: Action,
    others: Annotated[
        Sequence[Action], ManyRows(of=actions, api_name="action_ids", doc="Those to take into this one.")
    ],
) -> Event:
    """Merge waiting actions into this one"""
    merged = sorted({action, *others}, key=lambda each: each.pk)
    _require_reshapable(voyage, merged)
    texts = [each.text for each in merged]
    action.text = checked_text(declarations.merged_text(texts))
    event = log_voyage(turn, voyage, MERGED, action_id=action.pk, parts=texts)
    action.save(update_fields=["text"])
    settle_actions(voyage, [each for each in merged if each != action], ActionState.MERGED, event)
    return event


class ReshapeForm(Form):
    """One form for the three moves. The button that was pressed says which to make."""

    reshape = forms.ChoiceField(choices=[(name, name) for name in ("reclassify", "split", "merge")])
    kind = TermChoiceField(ORDINARY_KINDS, label=gettext_lazy("Read it as"))
    parts = TextField(label=gettext_lazy("One action on each line"), rows=3)
    actions = forms.ModelMultipleChoiceField(Action.objects.none(), required=False)

    def __init__(self, data: QueryDict | None, action: Action) -> None:
        super().__init__(data, initial={"kind": action.kind, "parts": action.text}, use_required_attribute=False)
        self.action = action
        self.limit("actions", action.voyage.actions.all())

    def submit(self, caller: Caller) -> Event:
        data, action = self.cleaned_data, self.action
        if data["reshape"] == "reclassify":
            return reclassify_action(caller, action.voyage, action, data["kind"])
        if data["reshape"] == "split":
            return split_action(caller, action.voyage, action, data["parts"].splitlines())
        return merge_actions(caller, action.voyage, action, list(data["actions"]))
