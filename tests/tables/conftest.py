from tests.browser.conftest import cast_site, visit

__all__ = ["cast_site", "visit"]
