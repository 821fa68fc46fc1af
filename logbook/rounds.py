"""The rounds of a scene: both sides seal an entry, and the two are opened together."""

from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Undo
from campaign.members import private_to
from campaign.models import Event, Member
from campaign.writing import Turn
from forum.composing import compose
from forum.publishing import hold_readers, publish
from logbook.declarations import muster, read_entry, record_entry, record_formation
from logbook.models import Scene, SealedEntry, Voyage
from logbook.state import log_voyage, rival_on_stage, round_is_open
from rules import Refusal
from rules.voyage.flow import ON_STAGE
from rules.voyage.formation import Placement
from rules.voyage.moves import Phase

SEALED = EventKind("scene.sealed", gettext_noop("%(fleet)s handed in a sealed entry."), undo=Undo.STANDS)
RESEALED = EventKind("scene.resealed", gettext_noop("%(fleet)s rewrote its sealed entry."), undo=Undo.STANDS)
ROUND_OPENED = EventKind("scene.round_opened", gettext_noop("Round %(round)s: the seals are broken."), undo=Undo.STANDS)


def valid_sealed_entry(voyage: Voyage) -> SealedEntry | None:
    """Return the side's sealed entry, unless it holds a formation that a correction has since made illegal."""
    sealed = SealedEntry.objects.filter(voyage=voyage).first() if voyage.scene_id else None
    if sealed and voyage.formation_id is None:
        return None if muster(voyage, read_entry(voyage, sealed.text).entry, sealed.picked).problems else sealed
    return sealed


def own_sealed_entry(viewer: Member, voyage: Voyage) -> SealedEntry | None:
    return SealedEntry.objects.filter(private_to(viewer, "voyage__fleet__player"), voyage=voyage).first()


def require_no_open_round(voyage: Voyage) -> None:
    if round_is_open(voyage):
        message = _("This round is still being played. New declarations wait until both sides have settled theirs.")
        raise Refusal("round_open", message)


def seal(turn: Turn, voyage: Voyage, text: str, picked: Sequence[Placement] = (), *, to_master: bool = False) -> Event:
    """Hand an entry in, or replace the one that was handed in."""
    compose(voyage.campaign_id, voyage.thread_id, text)
    if turn.stand_in and SealedEntry.objects.filter(voyage=voyage, stand_in=None).exists():
        message = _("%(player)s has sealed an entry already, and no one else may replace it.")
        raise Refusal("already_sealed", message, player=turn.actor.name)
    placements = [asdict(each) for each in picked]
    entry = {"text": text, "stored_picked": placements, "stand_in": turn.stand_in, "to_master": to_master}
    _sealed, is_first = SealedEntry.objects.update_or_create(voyage=voyage, defaults=entry)
    event = log_voyage(turn, voyage, SEALED if is_first else RESEALED)
    hold_readers(event, [text])
    return event


def share_stage(voyage: Voyage) -> None:
    """Copy this side's stage to the other side, as long as their formations have not been opened."""
    other = rival_on_stage(voyage)
    if other and other.formation_id is None and voyage.phase in ON_STAGE:
        shared = {name: getattr(voyage, name) for name in ("place", "time", "place_name", "location_id", "phase")}
        Voyage.objects.filter(pk=other.pk).update(**shared)


def open_sealed_entries(turn: Turn, scene: Scene) -> bool:
    """Open the entries if every side that is still on the stage has handed one in. Return whether it did."""
    sides = [side for side in scene.voyages.all() if side.phase in ON_STAGE]
    if not sides or any(side.phase not in (Phase.FORMATION, Phase.PLAY) or round_is_open(side) for side in sides):
        return False
    entries = [entry for side in sides if (entry := valid_sealed_entry(side))]
    if len(entries) < len(sides):
        return False
    scene.rounds += 1
    scene.save(update_fields=["rounds"])
    opened = turn.record(ROUND_OPENED, scene_id=scene.pk, round=scene.rounds)
    publish(turn, sides[0].thread, opened, author=None)
    for side, entry in zip(sides, entries, strict=True):
        player = copy(side.fleet.player)
        player.viewed_by = entry.stand_in
        writer = replace(turn, member=player, as_master=False, cause=opened, stand_in_allowed=True)
        handed_in = turn.campaign.events.filter(kind__in=[SEALED.name, RESEALED.name])
        writer.written_earlier = handed_in.filter(data__voyage_id=side.pk).latest("number")
        writer.by_bot = writer.written_earlier.by_bot
        reading = read_entry(side, entry.text, to_master=entry.to_master)
        if side.formation_id is None:
            record_formation(writer, side, muster(side, reading.entry, entry.picked).slots)
        record_entry(writer, side, entry.text, reading)
        side.version += 1
        side.save()
        entry.delete()
    return True
