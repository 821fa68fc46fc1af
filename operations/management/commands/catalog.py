import io
import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from fleet.catalog_files import read_catalog_file
from rules import Refusal
from rules.limits import CATALOG_BYTES


class Command(BaseCommand):
    help = "Check a catalogue file: one line of JSON per item, or its errors by row and column. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["check"])
        parser.add_argument("file", metavar="FILE", type=Path, help="a CSV, TSV or xlsx file, or a wiki's table")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                # One byte past the limit is enough to be refused.
                catalog = read_catalog_file(source.read(CATALOG_BYTES + 1))
        except OSError as error:
            message = _("Cannot read the catalogue in %(file)s: %(reason)s")
            raise CommandError(message % {"file": file, "reason": error.strerror or error}) from error
        except Refusal as refusal:
            raise CommandError("\n".join(part.message for part in (refusal, *refusal.problems))) from refusal
        if catalog.skipped_columns:
            skipped = _("These columns are not known, and are skipped: %(columns)s")
            self.stderr.write(skipped % {"columns": ", ".join(catalog.skipped_columns)})
        # JSON is UTF-8, and the locale's encoding may have no Japanese.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        for spec in catalog.specs:
            self.stdout.write(json.dumps(asdict(spec), ensure_ascii=False))
