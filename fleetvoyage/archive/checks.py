"""Whether rows of the right types also make sense: one by one, and as a campaign."""

import zoneinfo
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db.models import Count, F, Max, Model
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaign import kinds
from campaign.models import Campaign, Cup, Event
from fleetvoyage.archive.layout import Table
from fleetvoyage.archive.values import BadRow, bad_value
from forum.kinds import THREADS
from forum.models import Post, Thread
from forum.models.posts import Removal
from rules.limits import POST_CHARACTERS
from rules.voyage.moves import Role

# Rendering takes time by the character. The site adds a little to what is typed, so this is above a post's limit.
_LONGEST_BODY = 2 * POST_CHARACTERS
_time_zones = cache(zoneinfo.available_timezones)
# A Master is shown the most.
_CARD_SETTING = {"post": {"thread_id": 1}, "viewer": {"is_master": True, "is_spectator": False}}
Test = Callable[[Any], object]


def _is_language(row: Any) -> bool:
    return row.language in dict(settings.LANGUAGES)


def _reads(attribute: str) -> Test:
    """The model's own reading of its JSON succeeds."""
    return lambda row: [getattr(row, attribute)]


def _is_short(column: str) -> Test:
    return lambda row: len(getattr(row, column)) <= _LONGEST_BODY


# By table and column. A test fails by being false, or by raising anything.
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
    "formulas": {"stored_formula": _reads("formula")},
    "fleets": {"application": lambda fleet: isinstance(fleet.application, dict)},
    "ledger": {"reverses": lambda entry: entry.reverses_id is None or entry.reverses_id < entry.pk},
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
    """A post whose card cannot be drawn would break its thread's page for good. Events are read before posts."""

    def __init__(self) -> None:
        self._undrawable: set[int] = set()

    def __call__(self, row: Model) -> None:
        if isinstance(row, Event) and row.card:
            try:
                render_to_string(row.card, {"event": row, "data": row.data, **_CARD_SETTING})
            except Exception:  # Tags and filters trust what is stored, too.
                self._undrawable.add(row.pk)
        elif isinstance(row, Post) and row.event_id in self._undrawable:
            raise BadRow(_("the data of its event cannot be shown."))


def mismatches_of(campaign: Campaign) -> Iterator[str]:
    """The audit, after what it takes for granted of rows that the site itself wrote."""
    threads = Thread.objects.filter(campaign=campaign)
    if campaign.members.filter(is_owner=True).count() > 1:
        yield "it has more than one owner"
    if Cup.objects.filter(campaign=campaign, seeds=None).exists():
        yield "a thread has no seed"
    counted = threads.annotate(stored=Count("posts"), last=Max("posts__number", default=0))
    if counted.exclude(stored=F("post_count"), last=F("post_count")).exists():
        yield "a thread has a gap in its posts"
    for audit in kinds.AUDITS:
        yield from audit(campaign)
