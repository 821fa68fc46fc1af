"""No id comes again after a restore. Cursors, links and drafts on people's devices still hold those that were lost."""

from collections.abc import Mapping
from datetime import datetime

from django.apps import apps
from django.db import connection
from django.db.models import BigAutoField
from django.utils import timezone

_LEAST_LEAP = 10_000


def last_ids() -> dict[str, int]:
    """The last id that each table gave out."""
    present = connection.introspection.table_names()
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            table = model._meta.db_table
            if table in present and isinstance(model._meta.pk, BigAutoField):
                if connection.vendor == "postgresql":
                    cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
                else:
                    cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
                found[table] = cursor.fetchone()[0] or 0
    return found


def leap_since(made_at: datetime) -> int:
    """More ids than a table can have used since then: one for every second, and a margin."""
    return _LEAST_LEAP + max(int((timezone.now() - made_at).total_seconds()), 0)


def skip_ids(used: Mapping[str, int], leap: int) -> None:
    """Make each table go on after the ids in `used`, and at least `leap` after its own last one."""
    with connection.cursor() as cursor:
        for table, own in last_ids().items():
            last = max(used.get(table, 0), own + leap)
            if last == own:
                continue
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
