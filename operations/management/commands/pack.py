import json
import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from fleet.starter import starter_catalog
from operations.terminal import printable
from rules import Refusal
from rules.i18n import listed
from rules.text import fold
from rules.voyage.house import HouseRules
from rules.voyage.terms import BASE_VALUES, Stat
from rules.world.item_lines import nearest
from rules.world.packs import Pack
from rules.world.packs.loading import MOST_BYTES
from rules.world.packs.reading import read_pack
from rules.world.packs.schema import PACK
from rules.world.simulation import flagship_alone, simulate

_MOST_RUNS = 1_000_000


class Command(BaseCommand):
    help = "Check a pack, or play one of its expeditions many times. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        actions.add_parser("schema", help="print the JSON Schema of a pack")
        check = actions.add_parser("check", help="name each problem by its line")
        check.add_argument("file", metavar="FILE", type=Path)
        play = actions.add_parser("simulate", help="play an expedition; the last line is JSON")
        play.add_argument("file", metavar="FILE", type=Path)
        play.add_argument("--expedition", required=True, metavar="KEY")
        play.add_argument("--values", default="", help="base values, such as culture=3,wit=4; the others are 0")
        play.add_argument("--runs", type=int, default=1000, metavar="N", help="default: 1000")
        play.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "schema":
            self.stdout.write(json.dumps(PACK, indent=2))
        elif action == "check":
            self._check(_read(options["file"]))
        else:
            self._simulate(_read(options["file"]), **options)

    def _check(self, pack: Pack) -> None:
        message = _(
            "%(name)s: no problems. Items: %(items)s. Atlas entries: %(entries)s. "
            "Expeditions and encounters: %(expeditions)s. Steps: %(steps)s."
        )
        counts = {name: len(getattr(pack, name)) for name in ("items", "entries", "expeditions")}
        self._say(message % {"name": pack.name, "steps": sum(len(each.steps) for each in pack.expeditions), **counts})

    def _simulate(self, pack: Pack, expedition: str, values: str, runs: int, seed: int, **others: Any) -> None:
        by_key = {each.key: each for each in pack.expeditions}
        if expedition not in by_key:
            message = _("The pack has no expedition “%(key)s”. Nearest: %(near)s.")
            raise CommandError(printable(message % {"key": expedition, "near": nearest(expedition, by_key)}))
        if not 1 <= runs <= _MOST_RUNS:
            raise CommandError(_("Give --runs a number from 1 to %(limit)s.") % {"limit": _MOST_RUNS})
        house = HouseRules()
        tally = simulate(pack, by_key[expedition], flagship_alone(_base_values(values), house), house, runs, seed)
        for key, count in tally.endings.most_common():
            self._say(f"{count / runs:6.1%}  {key}")
        figures = {"runs": runs, "endings": dict(tally.endings.most_common()), **tally.means, "forced": tally.forced}
        # Escaped JSON is right in any encoding that the output may have.
        self.stdout.write(json.dumps(figures, ensure_ascii=self._encoding not in ("utf-8", "utf8")))

    @property
    def _encoding(self) -> str:
        return (getattr(self.stdout, "encoding", None) or "utf-8").lower()

    def _say(self, line: str) -> None:
        self.stdout.write(printable(line).encode(self._encoding, "backslashreplace").decode(self._encoding))


def _base_values(text: str) -> dict[Stat, int]:
    by_word = {fold(word): stat for stat in BASE_VALUES for word in stat.spellings}
    values = {}
    for pair in filter(str.strip, re.split("[,、]", fold(text))):
        found = re.fullmatch(r"\s*(\w+)\s*=\s*([0-9]{1,9})\s*", pair)
        if not found or found[1] not in by_word or by_word[found[1]] in values:
            message = _("Write --values as culture=3,wit=4, with each of these at most once: %(all)s.")
            raise CommandError(message % {"all": listed(BASE_VALUES)})
        values[by_word[found[1]]] = int(found[2])
    return values


def _read(file: Path) -> Pack:
    try:
        with file.open("rb") as source:
            # One byte past the limit is enough to be refused.
            return read_pack(source.read(MOST_BYTES + 1), starter_catalog)
    except OSError as error:
        message = _("Cannot read the pack in %(file)s: %(reason)s")
        raise CommandError(message % {"file": file, "reason": error.strerror or error}) from error
    except Refusal as refusal:
        lines = [f"{file}:{problem.line}: {problem.message}" for problem in refusal.problems]
        raise CommandError("\n".join(map(printable, [refusal.message, *lines]))) from refusal
