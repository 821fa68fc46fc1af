"""Which of CI's two runs takes a test. PostgreSQL is the stricter database, so a test meets it unless named here."""

SQLITE, POSTGRES = "sqlite", "postgres"
# Between them these go through every API operation and every service, which other tests take to PostgreSQL.
_ON_SQLITE = ("tests/api/test_matrix.py", "tests/machine/", "tests/voyages/")
# Where the two databases differ: transactions, the size of integers, NUL, collation, raw SQL and moving data.
_ON_BOTH = (
    "tests/api/test_event_feed.py",
    "tests/api/test_repeats.py",
    "tests/archive/test_moving.py",
    "tests/campaign/test_",
    "tests/forum/threads/",
    "tests/pages/test_forms.py",
)


def shares_of(test):
    if test.get_closest_marker("postgres") or test.get_closest_marker("redis"):
        return {POSTGRES}
    if test.get_closest_marker("skipif"):
        return {SQLITE, POSTGRES}
    uses_database = test.get_closest_marker("django_db") or {"django_db_setup", "live_server"} & {*test.fixturenames}
    if not uses_database or "browser" in test.fixturenames or test.nodeid.startswith(_ON_SQLITE):
        return {SQLITE}
    return {SQLITE, POSTGRES} if test.nodeid.startswith(_ON_BOTH) else {POSTGRES}
