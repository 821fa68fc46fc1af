"""The real settings in a throwaway folder, with a broker that nothing reads: tests run their jobs themselves."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from operations.translations import compile_catalogues

_folder = tempfile.mkdtemp(prefix="fleet-voyage-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
_unset = dict.fromkeys(["FLEET_VOYAGE_DEMO", "REDIS_URL", "SITE_URL", "EMAIL_URL"], "")
with mock.patch.dict(os.environ, FLEET_VOYAGE_DATA=_folder, **_unset):
    from fleetvoyage.settings import *  # noqa: F403
    from fleetvoyage.settings import DATABASES, LOCALE_PATHS

compile_catalogues(LOCALE_PATHS[0], only_stale=True)

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In memory there is no WAL, and threads fail on each other's locks instead of waiting.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(_folder) / "test.sqlite3")}

# Every test's people have the same ids, and would share one count.
REQUESTS_PER_MINUTE = 0
SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all static files before its first request.
WHITENOISE_AUTOREFRESH = True
