from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from operations.bcdice import CasualDice
from rules.dice import roll_command
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Roll a dice command, such as '2D6+1>=7'. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "words", metavar="COMMAND", nargs="+", help="quote it if it holds < or >; put -- before a leading minus"
        )

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        text = " ".join(words)
        try:
            result = roll_command(text, CasualDice())
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        if result is None:
            raise CommandError(_("“%(text)s” is not a dice command. Try one like 2D6+1>=7.") % {"text": text})
        self.stdout.write(result.text)
