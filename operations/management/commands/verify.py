import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules import Refusal
from rules.roll_log import verify
from rules.text import decode

# This holds over 100,000 rolls. Reading JSON takes many times its size in memory.
_MEGABYTES = 50


class Command(BaseCommand):
    help = "Check a downloaded roll log, offline."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            verdict = verify(json.loads(decode(_read(file))))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except (ValueError, RecursionError) as error:
            raise CommandError(f"{file} is not JSON: {error}") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal.message}") from None
        if verdict.faults:
            raise CommandError("\n".join(verdict.faults))
        self.stdout.write(f"Rolls verified: {verdict.verified}.")
        if verdict.sealed:
            self.stdout.write(f"Rolls not checked, because their seed is still secret: {verdict.sealed}.")


def _read(file: Path) -> bytes:
    with file.open("rb") as source:
        data = source.read(_MEGABYTES * 2**20 + 1)
    if len(data) > _MEGABYTES * 2**20:
        raise CommandError(f"{file} is larger than {_MEGABYTES} MB.")
    return data
