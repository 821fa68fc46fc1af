"""Django's PostgreSQL backend with the site's settings, whether it reaches the server itself or through a pooler.

A pooler such as PgBouncer may give each transaction another of its sessions. So behind one nothing is left in a
session: no setting, no prepared statement and no open cursor.
"""

from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from typing import Any
from weakref import WeakSet

from django.db import transaction
from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError
from psycopg.pq import TransactionStatus

from operations.environment import LOCK_WAIT_SECONDS

# These are set after connecting, because PgBouncer refuses them as parameters of the connection.
_SESSION = f"""
    -- Whoever gets a campaign's lock must see what the last holder wrote.
    SET default_transaction_isolation = 'read committed';
    -- By default a lock is awaited for ever, and one stuck campaign would take every thread.
    SET lock_timeout = '{LOCK_WAIT_SECONDS}s';
    -- By default a machine that vanishes keeps its locks for two hours.
    SET tcp_keepalives_idle = 30;
    SET tcp_keepalives_interval = 10;
    SET tcp_keepalives_count = 3;
    -- The audience filter makes a plan look costly, and compiling it takes far longer than running it.
    SET jit = off;
"""
# The same for one transaction. Noticing a machine that vanishes is then the pooler's job.
_TRANSACTION = f"""
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s';
    SET LOCAL jit = off;
"""
_behind_pooler: WeakSet[Connection[Any]] = WeakSet()
_configured: WeakSet[Connection[Any]] = WeakSet()


def is_behind_pooler(connection: Connection[Any]) -> bool:
    """Whether the connection goes through a pooler, which reports a made-up process id when a client connects."""
    answer = connection.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return answer != (connection.info.backend_pid,)


def _configure(connection: Connection[Any]) -> Connection[Any]:
    """Give a connection the site's settings, the first time that it is handed out."""
    if connection not in _configured:
        if is_behind_pooler(connection):
            _behind_pooler.add(connection)
        else:
            connection.execute(_SESSION)
        connection.commit()
        _configured.add(connection)
    return connection


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._for_life = ExitStack()
        self._for_life.enter_context(self.execute_wrapper(self._with_transaction_settings))

    def _with_transaction_settings(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
    ) -> Any:
        """Behind a pooler, begin each transaction with the settings. A query on its own gets a transaction for them."""
        connection = context["cursor"].connection
        begins = connection in _behind_pooler and connection.info.transaction_status == TransactionStatus.IDLE
        if not begins or sql == _TRANSACTION:
            return execute(sql, params, many, context)
        with transaction.atomic(self.alias) if connection.autocommit else nullcontext(), self.cursor() as cursor:
            cursor.execute(_TRANSACTION)
            return execute(sql, params, many, context)

    def chunked_cursor(self) -> Any:
        """Behind a pooler, give `QuerySet.iterator` a server-side cursor only inside a transaction."""
        with self.cursor() as cursor:
            outlives_session = cursor.connection in _behind_pooler and cursor.connection.autocommit
        return self.cursor() if outlives_session else super().chunked_cursor()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Take a working connection from the pool. If one is dead, all may be, so all are checked at once.

        The pool's own check doubles a pause after each dead one, and past five it times out though the server is back.
        """
        pool: Any = self.pool
        for _each in range(pool.max_size if pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.check()
            else:
                return _configure(connection)
        return _configure(super().get_new_connection(conn_params))
