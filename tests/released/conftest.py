from tests.archive.sites import site_in  # noqa: F401
