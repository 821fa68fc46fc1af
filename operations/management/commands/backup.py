from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from operations import site
from operations.backups.making import back_up
from operations.site import OperatorCommand
from operations.terminal import require_free


class Command(OperatorCommand):
    help = "Write the whole site to one file: its database, uploads and key. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write")
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        require_free(file, overwrite=overwrite)
        site.require_site()
        back_up(file, self.progress)
        message = _("Backed up to %(file)s. It holds every secret, password hash and live seed, so keep it private.")
        self.stdout.write(message % {"file": file})
