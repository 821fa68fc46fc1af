"""What a restore did beyond putting the backup in place, for the operator to read."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from django.utils.translation import gettext as _

from rules.wording import listed


@dataclass
class Section:
    """Under each translated label, either names or a count."""

    names: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[str] = field(default_factory=Counter)

    def name(self, label: str, name: str) -> None:
        self.names[label].append(name)

    def count(self, label: str, number: int = 1) -> None:
        self.counts[label] += number

    def lines(self, heading: str) -> list[str]:
        told = [(label, listed(names)) for label, names in self.names.items()]
        told += [(label, str(number)) for label, number in self.counts.items() if number]
        return [heading, *(f"  {label}{_(': ')}{value}" for label, value in told)] if told else []


@dataclass
class Report:
    # Why what was closed since the backup is not known in full. Blank if it is.
    warning: str = ""
    carried: Section = field(default_factory=Section)
    switched_off: Section = field(default_factory=Section)
    to_check: Section = field(default_factory=Section)
    # Where the site that was replaced is kept.
    kept: Path | None = None

    def lines(self) -> list[str]:
        nothing = [] if self.warning else [_("Nothing had been closed since the backup.")]
        return [
            *filter(None, [self.warning]),
            *(self.carried.lines(_("Carried over from the site that was replaced:")) or nothing),
            *self.switched_off.lines(_("Switched off:")),
            *self.to_check.lines(_("Please check:")),
        ]
