from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from fleetvoyage.backups.restoring import restore
from fleetvoyage.runtime.operator import OperatorCommand


class Command(OperatorCommand):
    help = "Replace the whole site by a backup, keeping what it replaces. The site must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by `backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restore(file, self.progress)
        if kept:
            self.stdout.write(_("The site as it was is kept in %(place)s") % {"place": kept})
        message = _("Restored %(file)s into %(folder)s. The site can be started.")
        self.stdout.write(message % {"file": file, "folder": settings.DATA_DIR})
