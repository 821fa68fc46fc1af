"""The `fleet-voyage` command."""

import os
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from fleetvoyage import datafolder, environment, translations


def main() -> None:
    arguments = sys.argv[1:]
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleetvoyage.settings"
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        # The settings depend on it, and are loaded before any command reads its options.
        os.environ[environment.DEMO_SWITCH] = "1"
    translations.compile_catalogues(Path(__file__).resolve().parent.parent / "locale", only_stale=True)
    try:
        from fleetvoyage import settings
    except ImproperlyConfigured as error:
        sys.exit(f"fleet-voyage: {error}")
    if arguments[:1] in (["migrate"], ["makemigrations"]):
        datafolder.create(settings.DATA_DIR)
    execute_from_command_line(["fleet-voyage", *arguments])
