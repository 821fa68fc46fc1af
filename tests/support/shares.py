"""CI runs every test on SQLite. This says which of them it runs again on PostgreSQL and Redis."""

# Between them these go through every page and every move. Voids, search and archives have SQL of their own.
_FOLDERS = ("tests/pages/", "tests/api/", "tests/tables/", "tests/campaign/", "tests/fleet/corrections/")
_FOLDERS += ("tests/forum/threads/", "tests/archive/", "tests/released/")
# They make the same requests as the other tests of the API, many times over.
_ONLY_ON_SQLITE = ("tests/api/test_matrix.py", "tests/api/test_fuzzing.py")


def runs_on_postgres(test):
    if any(test.get_closest_marker(mark) for mark in ("postgres", "redis", "skipif")):
        return True
    uses_database = test.get_closest_marker("django_db") or {"django_db_setup", "live_server"} & {*test.fixturenames}
    is_chosen = test.nodeid.startswith(_FOLDERS) and not test.nodeid.startswith(_ONLY_ON_SQLITE)
    return bool(uses_database) and is_chosen and "browser" not in test.fixturenames
