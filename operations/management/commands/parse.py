import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from logbook.parser import parse
from rules.refusal import Refusal
from rules.text import decode

# This is far more than a post can hold, so that a whole old log can be tried.
_MEGABYTES = 10


class Command(BaseCommand):
    help = "Show what is understood in each post: one line of JSON per file. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a post, as a text file")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        # Every file is read first, so that line N of the output is always the answer to file N.
        posts = [_read(file) for file in files]
        # Escaped JSON is right in any encoding that the output may have.
        escape = (getattr(self.stdout, "encoding", None) or "utf-8").lower() not in ("utf-8", "utf8")
        for post in posts:
            self.stdout.write(json.dumps(parse(post).as_json(), ensure_ascii=escape))


def _read(file: Path) -> str:
    try:
        with file.open("rb") as source:
            data = source.read(_MEGABYTES * 2**20 + 1)
        if len(data) <= _MEGABYTES * 2**20:
            return decode(data)
        reason = _("The file is larger than %(limit)s MB.") % {"limit": _MEGABYTES}
    except OSError as error:
        reason = error.strerror or str(error)
    except Refusal as refusal:
        reason = str(refusal)
    raise CommandError(_("Cannot read the post in %(file)s: %(reason)s") % {"file": file, "reason": reason})
