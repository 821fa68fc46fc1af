from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg import Cursor, OperationalError

from fleetvoyage.environment import LOCK_WAIT_SECONDS

# Set after connecting, because PgBouncer refuses them as parameters of the connection.
_SESSION = f"""
    -- Whoever gets a campaign's lock must see what the last holder wrote.
    SET default_transaction_isolation = 'read committed';
    -- By default a lock is awaited for ever, and one stuck campaign would take every thread.
    SET lock_timeout = '{LOCK_WAIT_SECONDS}s';
    -- By default a machine that vanishes keeps its locks for two hours.
    SET tcp_keepalives_idle = 30;
    SET tcp_keepalives_interval = 10;
    SET tcp_keepalives_count = 3;
    -- The audience filter makes a plan look dear, and compiling it takes far longer than running it.
    SET jit = off;
"""


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """A prepared cursor does not keep the text that it ran."""
        if type(cursor) is Cursor:
            return self.compose_sql(sql, params)
        return super().last_executed_query(cursor, sql, params)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(_SESSION)
        # A statement is kept once for each mix of types among its values, and 100 would be too few.
        connection.prepared_max = 300
        return True

    def prepared_cursor(self) -> Any:
        """One that has the server keep its plans. Planning is most of what a small query costs there."""
        wrapper: Any = self
        self.ensure_connection()
        with self.wrap_database_errors:
            return wrapper._prepare_cursor(Cursor(self.connection))

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """One dead connection means that all may be dead, so all are checked at once.

        The pool's own check doubles a pause after each. Past five it times out, though the server is back.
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
                return connection
        return super().get_new_connection(conn_params)
