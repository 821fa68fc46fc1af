"""CI runs every test on SQLite. This says which of them it runs again on PostgreSQL and Redis."""

# Between them these go through every API operation and every service, which other tests take to PostgreSQL.
_ONLY_ON_SQLITE = ("tests/api/test_matrix.py", "tests/machine/", "tests/voyages/")


def runs_on_postgres(test):
    if any(test.get_closest_marker(mark) for mark in ("postgres", "redis", "skipif")):
        return True
    uses_database = test.get_closest_marker("django_db") or {"django_db_setup", "live_server"} & {*test.fixturenames}
    return bool(uses_database) and "browser" not in test.fixturenames and not test.nodeid.startswith(_ONLY_ON_SQLITE)
