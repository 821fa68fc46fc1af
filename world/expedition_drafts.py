"""Writing an expedition: its draft, the problems in it, and publishing it as a new version."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from typing import Annotated, Any

from django import forms
from django.db.models import ProtectedError, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.kinds import EventKind, Undo
from campaign.models import Event, Member
from campaign.writing import Turn, gone, nothing_changed, private_audience, require_master, require_unchanged
from fleet.catalog import require_valid_loot
from fleet.moves import catalog, items
from rules import Refusal
from rules.typed import checked_name, checked_text
from rules.voyage.items import ItemSpec
from rules.voyage.terms import PLACES, Kind, MainAction, place_label
from rules.world.drafts import (
    Problem,
    check_requirements,
    checked_step,
    items_named_in,
    missing_steps,
    problems_in,
    with_step,
)
from rules.world.effects import specs_in
from rules.world.expeditions import End, Expedition, Need, Requirement, Step
from rules.world.packs import MOST_STEPS, Pack
from web.api.fields import Count, Output, TermField
from web.api.operations import read
from web.asks import ApiField, ApiOnly, Ask, Choice, Line, Number, Seen, Text, Tick
from web.forms import Question
from web.moves import move
from world import packs
from world.expedition_names import AtlasNames
from world.expedition_shapes import WrittenStepSerializer, requirements
from world.expeditions import OFFERED, expeditions, log_among_masters, require_postable, store_script
from world.models import ExpeditionDraft, PreparedExpedition

STARTED = EventKind("expedition.started", gettext_noop("“%(name)s” was begun."), undo=Undo.NOT_NEEDED)
EDITED = EventKind("expedition.edited", gettext_noop("The draft of “%(name)s” was saved."), undo=Undo.NOT_NEEDED)
DISCARDED = EventKind(
    "expedition.discarded", gettext_noop("The draft of “%(name)s” was thrown away."), undo=Undo.NOT_NEEDED
)
PUBLISHED = EventKind("expedition.published", gettext_noop("“%(name)s” was published."), undo=Undo.NOT_NEEDED)

_OUTLINE = "outline"
Title = Annotated[str, Line(gettext_lazy("Title"))]


class PlaceRows(Ask):
    """Any rows of the place table."""

    def api_field(self, **options: Any) -> ApiField:
        return ListField(child=Count(required=True, max_value=max(PLACES)), max_length=len(PLACES), **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        choices = [(row, f"{row}：{place_label(row)}") for row in PLACES]
        return forms.TypedMultipleChoiceField(
            choices=choices, coerce=int, widget=forms.CheckboxSelectMultiple, **options
        )

    def checked(self, value: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted(set(value)))


_ROWS = PlaceRows(
    gettext_lazy("Where fleets that sail free meet it"),
    hint=gettext_lazy("With any row ticked, it is an encounter: fleets do not choose it, but come upon it."),
    doc="Rows of the place table. With any, it is an encounter, which fleets that sail free meet there.",
)
StepName = Annotated[str, Line(gettext_lazy("The step's name"))]


class Manuscript:
    """An expedition as a Master who has opened it works on it: its draft, or else its published version."""

    def __init__(self, master: Member, expedition: PreparedExpedition) -> None:
        opened: Any = expeditions(master)
        if not opened.filter(pk=expedition.pk, is_opened=True).exists():
            raise Refusal("not_opened", _("Open the expedition first."))
        self.master, self.row = master, expedition
        # Read before the draft, so that a change in between makes a later save stale.
        self.seen = master.campaign.event_count
        self.draft = ExpeditionDraft.objects.filter(expedition=expedition).first()
        self.published = expedition.script.whole()
        written = self.draft.whole() if self.draft else self.published
        self.names = AtlasNames(master, self.published, written)
        self.expedition = self.names.linked(written)

    @property
    def is_new(self) -> bool:
        return self.draft is not None and self.draft.based_on_id is None

    @property
    def has_changes(self) -> bool:
        return self.is_new or self.expedition != self.names.linked(self.published)

    @property
    def is_overtaken(self) -> bool:
        """Whether its pack has been updated since the draft began."""
        return self.draft is not None and self.draft.based_on_id not in (None, self.row.script_id)

    @property
    def steps(self) -> list[dict[str, Any]]:
        return [{"name": key, "step": step} for key, step in self.expedition.steps.items()]

    @cached_property
    def missing_steps(self) -> list[str]:
        return missing_steps(self.expedition)

    @cached_property
    def reached(self) -> tuple[Pack, list[str]]:
        return self.names.pack_for(self.expedition)

    @cached_property
    def problems(self) -> list[Problem]:
        known = [
            *catalog(self.master).values_list("name", flat=True),
            *items(self.master).exclude(fleet=None).order_by().values_list("name", flat=True).distinct(),
            # A pack's expedition may ask for what another of its expeditions gives.
            *(name for step in self.published.steps.values() for name in items_named_in(step)),
            *(each.name for each in self.published.requires if each.need is Need.ITEM),
        ]
        return problems_in(self.expedition, self.reached[0], known)

    def save(self, turn: Turn, changed: Expedition, part: str, former_part: str = "") -> Event:
        changed = self.names.linked(changed)
        if changed == self.expedition:
            raise nothing_changed()
        draft = self.draft or ExpeditionDraft(campaign=turn.campaign, expedition=self.row, based_on=self.row.script)
        _store(draft, changed)
        return _record(turn, EDITED, self.row, changed.title, part=part, former_part=former_part or part)


def _store(draft: ExpeditionDraft, expedition: Expedition) -> None:
    draft.stored_outline = asdict(replace(expedition, steps={}))
    draft.stored_steps = [[key, asdict(step)] for key, step in expedition.steps.items()]
    draft.save()


def _record(turn: Turn, kind: EventKind, expedition: PreparedExpedition, name: str, **data: Any) -> Event:
    """Log a change for its writer alone, since even the name of a step may give the story away."""
    audience = private_audience(turn, [turn.actor])
    return turn.record(kind, audience=audience, expedition_id=expedition.pk, name=name, **data)


def _manuscript(turn: Turn, expedition: PreparedExpedition, seen: int | None, *parts: str) -> Manuscript:
    """Refuse if one of these parts has changed since `seen`, or with no parts, if any has."""
    require_master(turn)
    manuscript = Manuscript(turn.actor, expedition)
    edited = Q(kind=EDITED.name)
    if parts:
        edited &= Q(data__part__in=parts) | Q(data__former_part__in=parts)
    changes = Q(edited | Q(kind=DISCARDED.name), data__expedition_id=expedition.pk)
    require_unchanged(turn, seen, changes | Q(kind=packs.INSTALLED.name, data__pack_id=expedition.pack_id or 0))
    return manuscript


def begin(turn: Turn, written: Expedition) -> Event:
    """Make a new expedition of the actor's, with this draft. Its script is a bare end until it is published."""
    bare = Expedition("own", checked_name(written.title), "end", {"end": Step(end=End())}, written.main_action)
    script = store_script(turn.campaign.pk, replace(bare, rows=written.rows))
    row = PreparedExpedition.objects.create(
        campaign=turn.campaign, keeper=turn.actor, script=script, is_offered=False, is_encounter=bool(written.rows)
    )
    row.opened_by.add(turn.actor)
    _store(ExpeditionDraft(campaign=turn.campaign, expedition=row), replace(written, key=bare.key, title=bare.title))
    return _record(turn, STARTED, row, bare.title)


@move("campaigns/{campaign_id}/expeditions", example={"title": "The dark lighthouse"})
def start_expedition(turn: Turn, title: Title, *, rows: Annotated[Sequence[int], _ROWS] = ()) -> Event:
    """Start writing an expedition or an encounter

    For a Master, who keeps it and has opened it. It is not offered yet. The event has its `expedition_id`.
    """
    require_master(turn)
    return begin(turn, Expedition("", title, _("Opening"), rows=tuple(rows)))


@move("expeditions/{expedition_id}/draft/outline", method="PUT", example={"title": "The reef", "start": "shore"})
def save_expedition_outline(
    turn: Turn,
    expedition: PreparedExpedition,
    *,
    title: Title,
    summary: Annotated[str, Text(gettext_lazy("What a player reads before taking it"))] = "",
    main_action: Annotated[MainAction, Choice(gettext_lazy("Main action"), of=MainAction)] = MainAction.EXPLORE,
    danger: Annotated[int, Number(gettext_lazy("Danger, from 1 to 5"), most=5, doc="0 leaves it unsaid.")] = 0,
    place: Annotated[
        str,
        Line(gettext_lazy("Where it is played"), hint=gettext_lazy("A place in your atlas. Left empty, it is rolled.")),
    ] = "",
    start: Annotated[str, Line(gettext_lazy("First step"))],
    requires: Annotated[Sequence[Requirement], ApiOnly(make=requirements)] = (),
    repeatable: Annotated[bool, Tick(gettext_lazy("A fleet may play it more than once"))] = False,
    rows: Annotated[Sequence[int], _ROWS] = (),
    seen: Seen = None,
) -> Event:
    """Replace the outline of an expedition's draft

    `seen` is the draft's. Only a change to the outline makes it stale.
    """
    manuscript = _manuscript(turn, expedition, seen, _OUTLINE)
    check_requirements(requires)
    changed = replace(
        manuscript.expedition,
        title=checked_name(title),
        summary=checked_text(summary),
        main_action=main_action,
        danger=danger,
        place=place and checked_name(place),
        entry_id=None,
        start=checked_name(start),
        requires=tuple(requires),
        repeatable=repeatable,
        rows=tuple(rows),
    )
    return manuscript.save(turn, changed, _OUTLINE)


@move(
    "expeditions/{expedition_id}/draft/steps",
    example={"name": "shore", "step": {"text": "A gate.", "choices": [{"label": "Knock", "way": {"go": "hall"}}]}},
)
def save_expedition_step(
    turn: Turn,
    expedition: PreparedExpedition,
    name: StepName,
    step: Annotated[Step, ApiOnly(make=WrittenStepSerializer)],
    *,
    was: Annotated[str, Line(doc="Its name until now, to rename it. Whatever leads to it follows.")] = "",
    seen: Seen = None,
) -> Event:
    """Add a step to an expedition's draft, or replace one

    `seen` is the draft's. Only a change to this step makes it stale. What the step names need not exist yet.
    """
    name = checked_name(name)
    was = was or name
    manuscript = _manuscript(turn, expedition, seen, f"step:{name}", f"step:{was}")
    steps = manuscript.expedition.steps
    if name != was and name in steps:
        raise Refusal("repeated_name", _("There is a step called “%(name)s” already."), name=name)
    if was not in steps and len(steps) >= MOST_STEPS:
        raise Refusal("too_many_steps", _("An expedition has at most %(limit)s steps."), limit=MOST_STEPS)
    step = checked_step(manuscript.names.by_name(step))
    refitted = [ItemSpec(each.refit.name, Kind.SHIP, 0) for each in step.all_effects if each.refit and each.refit.name]
    for spec in (*specs_in(step.all_effects), *refitted):
        require_valid_loot([spec])
    require_postable(turn.campaign.pk, Expedition(manuscript.expedition.title, "", name, {name: step}))
    return manuscript.save(turn, with_step(manuscript.expedition, name, step, was), f"step:{name}", f"step:{was}")


def _ask_before_deleting(_viewer: Member, name: str, **_others: Any) -> Question:
    warning = _("Its text and its choices are lost from the draft.")
    return Question(_("Delete “%(name)s”?") % {"name": name}, _("Delete"), warning=warning)


@move("expeditions/{expedition_id}/draft/steps/delete", example={"name": "shore"}, ask_first=_ask_before_deleting)
def delete_expedition_step(turn: Turn, expedition: PreparedExpedition, name: StepName, *, seen: Seen = None) -> Event:
    """Delete a step from an expedition's draft"""
    manuscript = _manuscript(turn, expedition, seen, f"step:{name}")
    if name not in manuscript.expedition.steps:
        raise gone()
    steps = {key: step for key, step in manuscript.expedition.steps.items() if key != name}
    return manuscript.save(turn, replace(manuscript.expedition, steps=steps), f"step:{name}")


@move("expeditions/{expedition_id}/draft/publish", example={"offer": True})
def publish_expedition(
    turn: Turn,
    expedition: PreparedExpedition,
    *,
    offer: Annotated[bool, Tick(gettext_lazy("Offer it to the fleets"), doc="Offer it too, if it is not.")] = False,
    seen: Seen = None,
) -> Event:
    """Publish an expedition's draft

    It is refused while the draft has a problem. Voyages that are under way keep the version that they began with.
    """
    manuscript = _manuscript(turn, expedition, seen)
    if not (manuscript.draft and manuscript.has_changes):
        raise nothing_changed()
    require_no_problem(manuscript.problems)
    require_postable(turn.campaign.pk, manuscript.expedition)
    is_newly_offered = offer and not expedition.is_offered
    expedition.script = store_script(turn.campaign.pk, manuscript.expedition)
    expedition.is_offered |= offer
    expedition.is_dropped &= not offer
    expedition.is_encounter = bool(manuscript.expedition.rows)
    expedition.save(update_fields=["script", "is_offered", "is_dropped", "is_encounter"])
    manuscript.draft.delete()
    event = log_among_masters(turn, PUBLISHED, expedition)
    if is_newly_offered:
        log_among_masters(turn, OFFERED, expedition)
    return event


def require_no_problem(problems: Sequence[Problem]) -> None:
    if problems:
        raise Refusal("has_problems", _("Put this right first: %(problem)s"), problem=problems[0].message)


def _ask_before_discarding(_viewer: Member, **_others: Any) -> Question:
    warning = _("All that has not been published is lost. An expedition that was never published goes with its draft.")
    return Question(_("Throw the draft away?"), _("Throw it away"), warning=warning)


@move("expeditions/{expedition_id}/draft/discard", example={"seen": 12}, ask_first=_ask_before_discarding)
def discard_expedition_draft(turn: Turn, expedition: PreparedExpedition, *, seen: Seen = None) -> Event:
    """Throw an expedition's draft away

    An expedition that was never published is deleted with it.
    """
    manuscript = _manuscript(turn, expedition, seen)
    if manuscript.draft is None:
        raise gone()
    event = _record(turn, DISCARDED, expedition, manuscript.expedition.title)
    manuscript.draft.delete()
    if manuscript.is_new:
        # It stays if a voyage refers to it.
        with suppress(ProtectedError):
            PreparedExpedition.objects.filter(pk=expedition.pk).delete()
            expedition.script.steps.all().delete()
            expedition.script.delete()
    return event


class DraftProblemSerializer(Output):
    step = CharField(help_text="The name of its step. It is empty for the outline.")
    code = CharField()
    message = CharField()


class NamedStepSerializer(Output):
    name = CharField()
    step = WrittenStepSerializer()


class DraftOutlineSerializer(Output):
    title = CharField()
    summary = CharField()
    main_action = TermField(MainAction)
    danger = IntegerField()
    place = CharField()
    start = CharField()
    requires = requirements()
    repeatable = BooleanField()
    rows = ListField(child=IntegerField(), help_text="Of the place table, for an encounter.")


class ExpeditionDraftSerializer(Output):
    seen = IntegerField(help_text="Send it with a change, which is then refused if it would undo someone else's.")
    has_changes = BooleanField(help_text="It differs from the published version.")
    outline = DraftOutlineSerializer(source="expedition")
    steps = NamedStepSerializer(many=True)
    missing_steps = ListField(child=CharField(), help_text="They are named, and not written yet.")
    problems = DraftProblemSerializer(many=True)


@read("expeditions/{expedition_id}/draft", ExpeditionDraftSerializer)
def get_expedition_draft(viewer: Member, expedition: PreparedExpedition) -> Manuscript:
    """An expedition's draft, with its steps and its problems

    For a Master who has opened it. With no draft, it is the published version.
    """
    return Manuscript(viewer, expedition)
