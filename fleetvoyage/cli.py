"""The `fleet-voyage` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from fleetvoyage import BASE_DIR
from operations import datafolder, translations
from operations.environment import DEMO_SWITCH


def main() -> None:
    arguments = sys.argv[1:]
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleetvoyage.settings"
    if arguments[:1] in (["serve"], ["token"]) and "--demo" in arguments:
        # The settings depend on it, and are loaded before any command reads its options.
        os.environ[DEMO_SWITCH] = "1"
    translations.compile_catalogues(BASE_DIR / "locale", only_stale=True)
    try:
        from fleetvoyage import settings
    except ImproperlyConfigured as error:
        sys.exit(f"fleet-voyage: {error}")
    if arguments[:1] in (["migrate"], ["makemigrations"]):
        datafolder.create(settings.DATA_DIR)
    try:
        execute_from_command_line(["fleet-voyage", *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in arguments:
            raise
        sys.exit(
            f"fleet-voyage: cannot use the database {settings.DATABASES['default']['NAME']}: {error}\n"
            "Check FLEET_VOYAGE_DATA and DATABASE_URL. `fleet-voyage serve` creates a site and brings it up to date."
        )
