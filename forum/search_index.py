"""The index of characters and pairs of characters, which tells a search the rows that are worth reading.

It names candidates: the rows that have every pair of every word, in whatever order and whoever may see them. The
search then tests each as a scan would, so the index changes what is read and never what is found.

The database keeps it up to date. SQLite has an FTS5 table, which triggers fill, and PostgreSQL has a GIN index on an
expression. Sites store the keys, so a change to them needs a migration that makes each index again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.signals import connection_created
from django.db.models import Q, QuerySet
from django.dispatch import receiver

# How many candidates to test at a time. If these do not fill a page, the words are common and something else is rare,
# such as the thread or the author. A scan then does better, since it can start from that.
BATCHES = (150, 900, 900)
# With more candidates than this, `worth_reading` leaves a query to scan.
FEW = 200
# GIN returns its rows all at once and in no order. So each run of this many ids has keys of its own, and a search
# reads one run after another until it has enough.
_RUN = 2048

# A key is a number for the campaign, a character or a pair. PostgreSQL's has the row's run in its upper bits.
# The cost is set so high that PostgreSQL reads the index, and does not compute the keys of every row.
_POSTGRESQL_KEYS = f"""
    CREATE OR REPLACE FUNCTION search_keys(id bigint, campaign bigint, words text) RETURNS bigint[]
    LANGUAGE sql IMMUTABLE STRICT COST 100000 AS $$
        SELECT ARRAY(
            SELECT (id / {_RUN} << 42) # unnest(ARRAY[ascii(a), coalesce(ascii(a)::bigint << 21 | ascii(b), ascii(a))])
            FROM unnest(string_to_array(words, NULL), string_to_array(substr(words, 2), NULL)) AS pairs (a, b)
        ) || ((id / {_RUN} << 42) # -campaign)
    $$
"""
_POSTGRESQL_CANDIDATES = """
    WITH RECURSIVE wanted AS MATERIALIZED (
        SELECT DISTINCT key FROM unnest(%(terms)s::text[]) AS term, unnest(search_keys(0, %(campaign)s, term)) AS key
        WHERE length(term) = 1 OR key NOT BETWEEN 0 AND 1 << 21
    ), walk (edge, ids, total) AS (
        SELECT %(beyond)s::bigint, ARRAY[]::bigint[], 0
        UNION ALL
        SELECT run * {run} + {last_of_run}, found, total + cardinality(found)
        FROM walk,
        LATERAL (SELECT {nearest}(id) / {run} AS run FROM {table} WHERE id {past} edge) AS next_run,
        LATERAL (
            SELECT coalesce(array_agg(id) FILTER (WHERE id {past} edge AND id / {run} = run), '{{}}') AS found
            FROM {table}
            WHERE {keys} @> ARRAY(SELECT (run << 42) # key FROM wanted)
        ) AS in_run
        WHERE run IS NOT NULL AND total < %(count)s
    )
    SELECT unnest(ids) FROM walk ORDER BY 1 {order} LIMIT %(count)s
"""
_SQLITE_CANDIDATES = """
    SELECT rowid FROM {name} WHERE {name} MATCH %(keys)s AND rowid {past} %(beyond)s
    ORDER BY rowid {order} LIMIT %(count)s
"""
_NEWEST_FIRST = {"past": "<", "order": "DESC", "nearest": "max", "last_of_run": 0}
_OLDEST_FIRST = {"past": ">", "order": "ASC", "nearest": "min", "last_of_run": _RUN - 1}
_LARGEST_ID = 2**63 - 1


def _pairs_in(text: str) -> set[int]:
    return {first << 21 | second for first, second in pairwise(map(ord, text))}


def _keys_in(campaign_id: int, text: str) -> set[int]:
    """Return a number for the campaign, for each character of the text, and for each pair of neighbours."""
    return {-campaign_id, *map(ord, text), *_pairs_in(text)}


def _keys_wanted(campaign_id: int, terms: Sequence[str]) -> set[int]:
    return {-campaign_id, *(key for term in terms for key in _pairs_in(term) or {ord(term)})}


def _as_tokens(keys: set[int]) -> str:
    """Write keys as words that FTS5 reads alike in a text and in a query."""
    return " ".join(map(str, keys)).replace("-", "c")


@receiver(connection_created)
def _give_sqlite_the_keys(connection: BaseDatabaseWrapper, **_others: Any) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.connection.create_function(
                "search_keys", 2, lambda campaign_id, text: _as_tokens(_keys_in(campaign_id, text)), deterministic=True
            )


@dataclass(frozen=True)
class SearchIndex:
    """An index of some text columns, in a table that has `id` and `campaign_id`."""

    table: str
    columns: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"search_{self.table}"

    def create(self, _apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
        """Make and fill the index, as a migration's step.

        SQLite alters most columns by making their table anew, which drops its triggers. A migration that does so to
        an indexed table must run this afterwards.
        """
        self.drop(_apps, editor)
        for statement in self._for_sqlite() if editor.connection.vendor == "sqlite" else self._for_postgresql():
            editor.execute(statement, None)

    def drop(self, _apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
        if editor.connection.vendor == "sqlite":
            for change in ("insert", "update", "delete"):
                editor.execute(f"DROP TRIGGER IF EXISTS {self.name}_{change}")
            editor.execute(f"DROP TABLE IF EXISTS {self.name}")
        else:
            editor.execute(f"DROP INDEX IF EXISTS {self.name}")

    @contextmanager
    def filled_in_bulk(self) -> Iterator[None]:
        """Let PostgreSQL add the block's rows to the index many at a time. Use it in a transaction."""
        with connection.cursor() as cursor:
            cursor.execute(f"ALTER INDEX IF EXISTS {self.name} SET (fastupdate = on)")
            yield
            cursor.execute("SELECT gin_clean_pending_list(to_regclass(%s))", [self.name])
            cursor.execute(f"ALTER INDEX IF EXISTS {self.name} SET (fastupdate = off)")

    def _text_of(self, row: str) -> str:
        return " || ' ' || ".join(f"coalesce({row}.{column}, '')" for column in self.columns)

    @property
    def _postgresql_keys(self) -> str:
        return f"search_keys(id, campaign_id, {self._text_of(self.table)})"

    def _for_postgresql(self) -> list[str]:
        return [
            _POSTGRESQL_KEYS,
            # A search would read the whole list of pending entries once for each run.
            f"CREATE INDEX {self.name} ON {self.table} USING gin ({self._postgresql_keys}) WITH (fastupdate = off)",
            # Otherwise each ANALYZE would compute the keys of 30,000 rows.
            f"ALTER INDEX {self.name} ALTER COLUMN 1 SET STATISTICS 0",
        ]

    def _for_sqlite(self) -> list[str]:
        name, table = self.name, self.table
        new, old = (f"{row}.id, search_keys({row}.campaign_id, {self._text_of(row)})" for row in ("new", "old"))
        add = f"INSERT INTO {name} (rowid, keys) SELECT {new}"
        remove = f"INSERT INTO {name} ({name}, rowid, keys) SELECT 'delete', {old}"
        has_changed = f"{self._text_of('new')} <> {self._text_of('old')}"
        return [
            # It keeps neither the text nor where in it a key stands.
            f"CREATE VIRTUAL TABLE {name} USING fts5(keys, content='', detail=none, columnsize=0, tokenize=ascii)",
            f"{add} FROM {table} AS new ORDER BY new.id",
            f"CREATE TRIGGER {name}_insert AFTER INSERT ON {table} BEGIN {add}; END",
            f"CREATE TRIGGER {name}_delete AFTER DELETE ON {table} BEGIN {remove}; END",
            f"CREATE TRIGGER {name}_update AFTER UPDATE OF {', '.join(self.columns)} ON {table} "
            f"WHEN {has_changed} BEGIN {remove}; {add}; END",
        ]

    def candidates(
        self, campaign_id: int, terms: Sequence[str], count: int, beyond: int | None = None, newest_first: bool = True
    ) -> list[int]:
        """Return the ids of the first rows that may hold every term, past the id `beyond`. Show them to no one."""
        direction = _NEWEST_FIRST if newest_first else _OLDEST_FIRST
        values: dict[str, Any] = {"count": count, "beyond": _LARGEST_ID * newest_first if beyond is None else beyond}
        if connection.vendor == "sqlite":
            query = _SQLITE_CANDIDATES.format(name=self.name, **direction)
            values |= {"keys": _as_tokens(_keys_wanted(campaign_id, terms))}
        else:
            query = _POSTGRESQL_CANDIDATES.format(table=self.table, keys=self._postgresql_keys, run=_RUN, **direction)
            values |= {"campaign": campaign_id, "terms": list(terms)}
        with connection.cursor() as cursor:
            cursor.execute(query, values)
            return [pk for (pk,) in cursor.fetchall()]

    def worth_reading(self, campaign_id: int, terms: Sequence[str]) -> Q | None:
        """Return a condition that every row with these terms meets, or None if no row has them."""
        if not terms:
            return Q()
        ids = self.candidates(campaign_id, terms, FEW + 1)
        if len(ids) > FEW:
            return Q()
        return Q(pk__in=ids) if ids else None

    def first_ids(
        self,
        rows: QuerySet[Any],
        campaign_id: int,
        terms: Sequence[str],
        count: int,
        beyond: int | None = None,
        newest_first: bool = True,
    ) -> list[int]:
        """Return the first `count` ids of `rows`, which must all hold every term, past the id `beyond`."""
        ids = rows.order_by("-pk" if newest_first else "pk").values_list("pk", flat=True)
        found: list[int] = []
        for size in BATCHES if terms else ():
            batch = self.candidates(campaign_id, terms, size, beyond, newest_first)
            # With a LIMIT, PostgreSQL might walk through every id in order, and not look these up.
            found += ids.filter(pk__in=batch)
            if len(found) >= count or len(batch) < size:
                return found[:count]
            beyond = batch[-1]
        if beyond is not None:
            ids = ids.filter(pk__lt=beyond) if newest_first else ids.filter(pk__gt=beyond)
        return [*found, *ids[: count - len(found)]]
