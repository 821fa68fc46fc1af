"""Reading an archive's rows and pictures, and checking that they make sense one by one and as a whole."""

import json
import math
import zoneinfo
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import cache, partial
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models import Count, F, Max, Model
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from PIL import Image

from campaign import kinds
from campaign.audit import AUDITS
from campaign.images import LARGEST_FILE, MOST_STORED_PIXELS
from campaign.models import Campaign, Event, SeedChain, TermField
from forum.kinds import THREADS
from forum.models import Post, Removal, Thread
from operations import bundles
from operations.archive.layout import SIGNALS, ArchiveRow, Table
from operations.bundles import shown
from rules import Refusal
from rules.limits import POST_CHARACTERS
from rules.text import require_storable
from rules.voyage.moves import Role
from rules.voyage.terms import place_label
from rules.world.atlas import checked_details
from rules.world.effects import checked_effect
from rules.world.npc_fleets import checked_npc_fleet

_DEEPEST_JSON = 32
# These are far from the ends of the calendar, where a time zone or a deadline would overflow.
_YEARS = range(1970, 9000)
# Rendering takes time by the character. The site adds a little to what is typed, so this is above a post's limit.
_LONGEST_BODY = 2 * POST_CHARACTERS
_time_zones = cache(zoneinfo.available_timezones)
# Cards are tried as a Master sees them, since a Master is shown the most.
_CARD_CONTEXT = {"post": {"thread_id": 1}, "viewer": {"is_master": True, "is_spectator": False}}
_FRAME_CHUNKS = (b"ALPH", b"VP8 ", b"VP8L")
# An animation's frame begins with its place, size and duration.
_FRAME_HEADER = 16
Test = Callable[[Any], object]


class BadRow(Exception):
    """A row that cannot be imported. Its one argument says why, in the operator's language."""


def bad_value(column: str, value: object) -> BadRow:
    return BadRow(_("%(column)s cannot be %(value)s.") % {"column": column, "value": shown(value)})


class RowReader:
    """Parses one line of a table's file into a row, checking the type and range of each column."""

    def __init__(self, table: Table, version: int) -> None:
        self._readers = {column: _reader_for(table, column) for column in table.columns(version)}

    def __call__(self, line: bytes, number: int) -> ArchiveRow:
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise BadRow(_("it is not a JSON object."))
        if repr(found := row.pop("id", None)) != repr(number):
            raise bad_value("id", found)
        if row.keys() != self._readers.keys():
            odd = min(row.keys() ^ self._readers.keys())
            message = _("%(name)s does not belong in it.") if odd in row else _("%(name)s is missing.")
            raise BadRow(message % {"name": shown(odd)})
        for column, read in self._readers.items():
            try:
                row[column] = read(row[column])
            except (ValueError, Refusal):
                raise bad_value(column, row[column]) from None
        return row


def _reader_for(table: Table, column: str) -> Callable[[Any], Any]:
    field = table.field(column)
    if field is None:
        return partial(_integer, 0, SIGNALS - 1) if column == "signal" else partial(_list_of, _text)
    read = _non_null_reader_for(field)
    if field.null:
        return lambda value: None if value is None else read(value)
    return read


def _non_null_reader_for(field: Any) -> Callable[[Any], Any]:
    if field.many_to_many:
        return partial(_list_of, partial(_of_type, int))
    if field.is_relation:
        return partial(_of_type, int)
    if isinstance(field, TermField):
        terms = field.terms or str
        return lambda value: terms(_text(value))
    if isinstance(field, models.CharField | models.TextField):
        return partial(_text, longest=field.max_length)
    if isinstance(field, models.IntegerField):
        return partial(_integer, *_range_of(field.get_internal_type()))
    readers: dict[type, Callable[[Any], Any]] = {
        models.BooleanField: partial(_of_type, bool),
        models.DateTimeField: _moment,
        models.JSONField: _document,
    }
    return readers[type(field)]


def _range_of(field_type: str) -> tuple[int, int]:
    """Return the least and the greatest value that an integer column holds on every database."""
    limit = 2**63 if "Big" in field_type else 2**15 if "Small" in field_type else 2**31
    return (0 if "Positive" in field_type else -limit), limit - 1


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _of_type(kind: type, value: Any) -> Any:
    _require(type(value) is kind)
    return value


def _list_of(read: Callable[[Any], Any], value: Any) -> list[Any]:
    values = [read(each) for each in _of_type(list, value)]
    _require(len(set(values)) == len(values))
    return values


def _text(value: Any, longest: int | None = None) -> str:
    require_storable(_of_type(str, value))
    _require(longest is None or len(value) <= longest)
    return str(value)


def _integer(least: int, most: int, value: Any) -> int:
    _require(least <= _of_type(int, value) <= most)
    return int(value)


def _moment(value: Any) -> datetime:
    moment = datetime.fromisoformat(_of_type(str, value))
    _require(moment.tzinfo and moment.year in _YEARS)
    return moment.astimezone(UTC)


def _document(value: Any) -> Any:
    _require(isinstance(value, dict | list))
    _check_json(value, _DEEPEST_JSON)
    return value


def _check_json(value: Any, depth_left: int) -> None:
    if isinstance(value, str):
        require_storable(value)
    elif isinstance(value, dict | list):
        _require(depth_left)
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_json(each, depth_left - 1)
    elif isinstance(value, float):
        _require(math.isfinite(value))


def _is_language(row: Any) -> bool:
    return row.language in dict(settings.LANGUAGES)


def _reads(attribute: str) -> Test:
    """Make a test that the model can read this attribute from its stored JSON."""
    return lambda row: [getattr(row, attribute)]


def _is_short(column: str) -> Test:
    return lambda row: len(getattr(row, column)) <= _LONGEST_BODY


# Further tests of a row, by table and column. A test fails by being false, or by raising anything.
_TESTS: dict[str, dict[str, Test]] = {
    "campaign": {"language": _is_language, "settings": _reads("house_rules")},
    "people": {
        "username": lambda user: [UnicodeUsernameValidator()(user.username)],
        "language": lambda user: not user.language or _is_language(user),
        "time_zone": lambda user: user.time_zone in _time_zones(),
    },
    "events": {
        "kind": lambda event: event.kind in kinds.EVENTS,
        "data": lambda event: isinstance(event.data, dict) and [event.sentence],
        "cause": lambda event: event.cause_id is None or event.cause_id < event.pk,
    },
    "threads": {"kind": lambda thread: thread.kind in THREADS},
    "posts": {
        "body": _is_short("body"),
        "removal": lambda post: post.removal in ("", *Removal),
        # Reading an edited post takes memory by the revision.
        "revision": lambda post: 1 <= post.revision <= 100_000,
    },
    "secrets": {"text": _is_short("text")},
    "revisions": {"body": _is_short("body")},
    "revision_secrets": {"text": _is_short("text")},
    "catalog": {"chart_place": lambda entry: entry.chart_place is None or place_label(entry.chart_place)},
    "formulas": {"stored_formula": _reads("formula")},
    "fleets": {"application": lambda fleet: isinstance(fleet.application, dict)},
    "ledger": {"reverses": lambda entry: entry.reverses_id is None or entry.reverses_id < entry.pk},
    "item_changes": {"stored_before": _reads("before"), "stored_after": _reads("after")},
    "true_forms": {"stored_spec": _reads("spec")},
    "formation_slots": {"stored_spec": lambda slot: slot.stored_spec is None or slot.spec},
    "atlas": {
        "stored_details": lambda entry: [checked_details(entry.kind, entry.details)],
        "text": _is_short("text"),
        "masters_text": _is_short("masters_text"),
    },
    "former_details": {"stored_details": lambda former: checked_details(former.kind, former.details)},
    "met_fleets": {"stored_foe": lambda met: checked_npc_fleet(met.foe.fleet)},
    "packs": {"item_names": lambda pack: isinstance(pack.item_names, list)},
    "scripts": {"stored_outline": _reads("outline")},
    "script_steps": {
        "stored_step": lambda row: [checked_effect(effect) for effect in row.step.all_effects] or row.step
    },
    "battles": {"stored_orders": _reads("orders"), "began": lambda battle: battle.began_id},
    "saved_formations": {"stored_lineup": _reads("lineup")},
    "successions": {"points": lambda succession: isinstance(succession.points, dict)},
    "market_visits": {"settings": _reads("house_rules")},
    "voyages": {"settings": _reads("house_rules")},
    "offers": {
        "stored_formula": _reads("formula"),
        "stored_tiers": _reads("tiers"),
        "stored_left_out": lambda offer: [offer.left_out_by(role) for role in Role],
    },
    "saved_offers": {"stored_pattern": _reads("pattern")},
    "scenes": {"stored_terms": _reads("terms")},
    "sealed_entries": {"stored_picked": _reads("picked")},
    "characters": {
        "game_key": _reads("game"),
        "stored_version": lambda row: row.stored_version <= row.game.version,
        "stored_sheet": _reads("sheet"),
        "stored_proposal": _reads("proposal"),
    },
    "side_tables": {
        "game_key": _reads("game"),
        "stored_version": lambda row: row.stored_version <= row.game.version,
        "stored_state": _reads("state"),
    },
}


def check_row(table: Table, row: Model) -> None:
    for column, test in _TESTS.get(table.name, {}).items():
        try:
            holds = test(row)
        except Exception:  # The readers trust what is stored, and so fail in every way.
            holds = False
        if not holds:
            raise bad_value(column, getattr(row, table.field(column).attname))


class CardCheck:
    """Refuses a post whose event's card cannot be drawn, since it would break its thread's page for good.

    It must be given the events before the posts.
    """

    def __init__(self) -> None:
        self._undrawable: set[int] = set()

    def __call__(self, row: Model) -> None:
        if isinstance(row, Event) and row.card:
            try:
                render_to_string(row.card, {"event": row, "data": row.data, **_CARD_CONTEXT})
            except Exception:  # Tags and filters trust what is stored, too.
                self._undrawable.add(row.pk)
        elif isinstance(row, Post) and row.event_id in self._undrawable:
            raise BadRow(_("the data of its event cannot be shown."))


def mismatches_of(campaign: Campaign) -> Iterator[str]:
    """Yield what is inconsistent in a campaign: first what the audits take for granted, then what they find."""
    threads = Thread.objects.filter(campaign=campaign)
    if campaign.members.filter(is_owner=True).count() > 1:
        yield "it has more than one owner"
    if SeedChain.objects.filter(campaign=campaign, seeds=None).exists():
        yield "a thread has no seed"
    counted = threads.annotate(stored=Count("posts"), last=Max("posts__number", default=0))
    if counted.exclude(stored=F("post_count"), last=F("post_count")).exists():
        yield "a thread has a gap in its posts"
    for audit in AUDITS:
        yield from audit(campaign)


def read_picture(bundle: bundles.Reader, name: str, size: tuple[int, int]) -> bytes:
    with bundle.open(name) as file:
        content = file.read(LARGEST_FILE)
    if bundle.size_of(name) > LARGEST_FILE or not is_as_stored(content, size):
        raise bundles.damaged(_("%(name)s is not a picture as the site stores them.") % {"name": name})
    return content


def is_as_stored(content: bytes, size: tuple[int, int]) -> bool:
    """Whether this is a WebP of the given size with no metadata, as the site stores its pictures."""
    if content[:4] + content[8:12] != b"RIFFWEBP" or int.from_bytes(content[4:8], "little") != len(content) - 8:
        return False
    return _holds_only(content[12:], [b"VP8X", b"ANIM", b"ANMF", *_FRAME_CHUNKS]) and _decodes_to(content, size)


def _holds_only(chunks: bytes, unused: list[bytes]) -> bool:
    """Whether these are all chunks of the given kinds. Only an animation's frames may repeat."""
    at = 0
    while (kind := chunks[at : at + 4]) in unused:
        length = int.from_bytes(chunks[at + 4 : at + 8], "little")
        if kind != b"ANMF":
            unused.remove(kind)
        elif not _holds_only(chunks[at + 8 + _FRAME_HEADER : at + 8 + length], list(_FRAME_CHUNKS)):
            return False
        at += 8 + length + length % 2
    return at == len(chunks)


def _decodes_to(content: bytes, size: tuple[int, int]) -> bool:
    try:
        with Image.open(BytesIO(content), formats=["WEBP"]) as image:
            if image.size != size or image.width * image.height > MOST_STORED_PIXELS:
                return False
            image.load()
    except Exception:  # Pillow's decoders report damage with many kinds of exception.
        return False
    return True
