from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from operations.backups.restoring import restore
from operations.site import OperatorCommand
from operations.terminal import printable


class Command(OperatorCommand):
    help = "Replace the whole site by a backup, keeping what it replaces. The site must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by `backup`")
        parser.add_argument(
            "--no-carry-over",
            action="store_true",
            help="trust nothing of the site that is replaced, as after a break-in, and switch every key off",
        )

    def handle(self, *args: Any, file: Path, no_carry_over: bool, **options: Any) -> None:
        report = restore(file, self.progress, carry_over=not no_carry_over)
        for line in report.lines():
            self.stdout.write(printable(line))
        if report.kept:
            self.stdout.write(_("The site as it was is kept in %(place)s") % {"place": report.kept})
        message = _("Restored %(file)s into %(folder)s. The site can be started.")
        self.stdout.write(message % {"file": file, "folder": settings.DATA_DIR})
