"""Expeditions as Masters keep them: who may read one, storing its versions, and offering it to the fleets."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.kinds import EventKind, Undo
from campaign.models import Campaign, Event, Member
from campaign.writing import Turn, masters_audience, nothing_changed, require_master
from fleet.models import Fleet
from forum.composing import compose
from rules import Refusal
from rules.names import loose_name
from rules.voyage.terms import MainAction
from rules.world.atlas import NAMED_BY, EntryKind
from rules.world.effects import Effect
from rules.world.expeditions import Expedition, Need, Requirement, Standing, Step
from web.api.fields import Output, TermField
from web.api.operations import listing, read, subject
from web.asks import Tick
from web.forms import Question
from web.moves import move
from world.marks import of_fleet
from world.models import ExpeditionDraft, HeldMark, PreparedExpedition, Script, ScriptStep

# Gives the id of the atlas's entry that has a name and is of one of some kinds.
EntryFinder = Callable[[str, Sequence[EntryKind]], int | None]

OPENED = EventKind("expedition.opened", gettext_noop("The inside of “%(name)s” was opened."), undo=Undo.NOT_NEEDED)
OFFERED = EventKind("expedition.offered", gettext_noop("Fleets may now take “%(name)s”."), undo=Undo.NOT_NEEDED)
WITHHELD = EventKind("expedition.withheld", gettext_noop("Fleets may no longer take “%(name)s”."), undo=Undo.NOT_NEEDED)


def all_expeditions(member: Member) -> QuerySet[PreparedExpedition]:
    """Return the campaign's expeditions and encounters, each with whether this member has opened it."""
    opened = PreparedExpedition.opened_by.through.objects.filter(preparedexpedition=OuterRef("pk"), member=member.pk)
    found: Any = PreparedExpedition.objects.filter(campaign=member.campaign_id).select_related("script", "pack")
    annotated: QuerySet[PreparedExpedition] = found.annotate(is_opened=Exists(opened))
    return annotated


def expeditions(viewer: Member) -> QuerySet[PreparedExpedition]:
    """Return those that the viewer manages. A player learns of one only from what is offered to their fleet."""
    found = all_expeditions(viewer)
    return found if viewer.is_master and viewer.in_person else found.none()


def unspoilt_for(player: Member, *, solo_play: bool) -> QuerySet[PreparedExpedition]:
    found: Any = all_expeditions(player).filter(is_offered=True)
    unspoilt: QuerySet[PreparedExpedition] = found if solo_play else found.filter(is_opened=False)
    return unspoilt


def standing_of(fleet: Fleet) -> Standing:
    """Return what a fleet has, as requirements ask for it. Its items and marks are read once, if at all."""
    read_so_far: dict[Need, Any] = {}

    def amount(requirement: Requirement) -> int:
        need = requirement.need
        if need is Need.VALUE:
            return int(getattr(fleet, requirement.name))
        if need is Need.ITEM:
            if need not in read_so_far:
                read_so_far[need] = [loose_name(name) for name in fleet.items.values_list("name", flat=True)]
            return int(read_so_far[need].count(loose_name(requirement.name)))
        if need not in read_so_far:
            read_so_far[need] = dict(HeldMark.objects.filter(of_fleet(fleet)).values_list("entry", "value"))
        return int(read_so_far[need].get(requirement.entry_id, 0))

    return amount


def linked_effect(effect: Effect, find: EntryFinder) -> Effect:
    is_named = effect.name and effect.kind in NAMED_BY
    return replace(effect, entry_id=find(effect.name, NAMED_BY[effect.kind])) if is_named else effect


def linked(expedition: Expedition, find: EntryFinder) -> Expedition:
    """Return the expedition with the id of each entry that it names, so that it needs no one's sight of the atlas."""

    def requirement(each: Requirement) -> Requirement:
        return replace(each, entry_id=find(each.name, [EntryKind.MARK])) if each.need is Need.MARK else each

    return replace(
        expedition,
        entry_id=find(expedition.place, [EntryKind.PLACE]) if expedition.place else None,
        requires=tuple(map(requirement, expedition.requires)),
        steps={
            key: step.changed(lambda effect: linked_effect(effect, find), requirement)
            for key, step in expedition.steps.items()
        },
    )


def _texts_of(step: Step) -> list[str]:
    ways = [way for choice in step.choices for way in choice.ways]
    return [step.text, *(choice.text for choice in step.choices), *(way.text for way in ways)]


def require_postable(campaign_id: int, expedition: Expedition) -> None:
    """Refuse text whose dice or secrets could not be posted, while its writer can still correct it."""
    for key, step in expedition.steps.items():
        for text in _texts_of(step):
            try:
                if any(bracket in text for bracket in "[［"):
                    compose(campaign_id, None, text)
            except Refusal as refusal:
                where = f"{expedition.key} / {key}"
                raise Refusal(refusal.code, _("“%(line)s”: %(why)s"), line=where, why=refusal.message) from None


def store_script(campaign_id: int, expedition: Expedition) -> Script:
    script = Script.objects.create(campaign_id=campaign_id, stored_outline=asdict(replace(expedition, steps={})))
    ScriptStep.objects.bulk_create(
        (
            ScriptStep(campaign_id=campaign_id, script=script, key=key, stored_step=asdict(step))
            for key, step in expedition.steps.items()
        ),
        batch_size=500,
    )
    return script


def log_among_masters(turn: Turn, kind: EventKind, expedition: PreparedExpedition) -> Event:
    about = {"expedition_id": expedition.pk, "name": expedition.outline.title}
    return turn.record(kind, audience=masters_audience(turn), cause=None, **about)


subject("expedition_id", PreparedExpedition, expeditions)


def _ask_before_opening(viewer: Member, expedition: PreparedExpedition) -> Question:
    warning = _("You will read all its steps and endings.")
    if not viewer.campaign.house_rules.solo_play:
        warning += " " + _("Your own fleet can then never take it.")
    return Question(_("Open “%(name)s”?") % {"name": expedition.outline.title}, _("Open it"), warning=warning)


@move("expeditions/{expedition_id}/open", ask_first=_ask_before_opening)
def open_expedition(turn: Turn, expedition: PreparedExpedition) -> Event:
    """Open an expedition, to read its steps

    For a Master. Their own fleet can then not take it, except in solo play.
    """
    require_master(turn)
    require_not_playing(turn, [expedition])
    expedition.opened_by.add(turn.actor)
    return log_among_masters(turn, OPENED, expedition)


# Each returns whether a member's fleet is at sea on one of these expeditions, or sails free among these encounters.
IS_PLAYING: list[Callable[[Member, Sequence[PreparedExpedition]], bool]] = []


def require_not_playing(turn: Turn, to_open: Sequence[PreparedExpedition]) -> None:
    if not turn.campaign.house_rules.solo_play and any(is_playing(turn.actor, to_open) for is_playing in IS_PLAYING):
        raise Refusal("playing_it", _("Your own fleet is playing this. Open it once the voyage has closed."))


@move("expeditions/{expedition_id}/offered", method="PUT", body="ExpeditionOffered", example={"offered": False})
def offer_expedition(
    turn: Turn, expedition: PreparedExpedition, *, offered: Annotated[bool, Tick(gettext_lazy("Fleets may take it"))]
) -> Event:
    """Offer an expedition to the fleets, or stop offering it

    Voyages that are under way go on.
    """
    require_master(turn)
    if offered and ExpeditionDraft.objects.filter(expedition=expedition, based_on=None).exists():
        raise Refusal("not_published", _("It has not been published yet."))
    if offered == expedition.is_offered:
        raise nothing_changed()
    expedition.is_offered, expedition.is_dropped = offered, False
    expedition.save(update_fields=["is_offered", "is_dropped"])
    return log_among_masters(turn, OFFERED if offered else WITHHELD, expedition)


class ExpeditionOutlineSerializer(Output):
    """What anyone to whom an expedition is offered may read of it."""

    id = IntegerField()
    title = CharField(source="outline.title")
    summary = CharField(source="outline.summary")
    main_action = TermField(MainAction, source="outline.main_action")
    danger = IntegerField(source="outline.danger", help_text="From 1 to 5, or 0 if it is not said.")
    repeatable = BooleanField(source="outline.repeatable")


class ExpeditionSerializer(ExpeditionOutlineSerializer):
    """An expedition or an encounter, as a Master manages it."""

    key = CharField(source="outline.key")
    pack_id = IntegerField(allow_null=True)
    rows = ListField(child=IntegerField(), source="outline.rows", help_text="Of the place table, for an encounter.")
    offered = BooleanField(source="is_offered")
    opened = BooleanField(source="is_opened", help_text="You have opened it.")


@listing("campaigns/{campaign_id}/expeditions", ExpeditionSerializer)
def list_expeditions(viewer: Member, campaign: Campaign) -> QuerySet[PreparedExpedition]:
    """The campaign's expeditions and encounters

    It is empty unless you are a Master. A player reads the fleet's `expedition-options`.
    """
    return expeditions(viewer)


@read("expeditions/{expedition_id}", ExpeditionSerializer)
def get_expedition(viewer: Member, expedition: PreparedExpedition) -> PreparedExpedition:
    """An expedition, without its steps"""
    return expedition
