from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from rules.dice import Dice, RollResult, roll_command
from rules.voyage.casual_dice import roll_voyage_command

# Clients send only what matches. They read this in Java, JavaScript or Perl, ignoring case.
_COMMON = (
    r"[-+(（]*[0-9０-９]|[-+(（]*[DＤｄ][0-9０-９(（]|[CＣｃ][-+(（0-9０-９]|choice|(repeat|rep|[xｘＸ*×])[0-9０-９]"
)
_COMMON_HELP = gettext_noop(
    "2D6+1>=7: a sum against a target\n4D6KH3: keep the highest 3\n3B6>=5: count the hits\nD66: tens and units\n"
    "choice[A,B]: draw one\nC(1+2): calculate\nx3 2D6: repeat\nS2D6: roll in secret"
)
_VOYAGE_HELP = gettext_noop(
    "PLT: the place table (PLT+1 with a chart)\nTMT: the time table\nPRT: what sells high\n"
    "DS7>=10: a check, submitting 7 against a target of 10\nThese rolls change no voyage."
)


@dataclass(frozen=True)
class GameSystem:
    id: str
    name: str
    sort_key: str
    prefixes: str
    helps: tuple[str, ...]
    roll: Callable[[str, Dice], RollResult | None]

    @property
    def listing(self) -> dict[str, str]:
        return {"id": self.id, "name": self.name, "sort_key": self.sort_key}

    @property
    def details(self) -> dict[str, str]:
        help_message = "\n\n".join(map(gettext, self.helps)) + "\n"
        return {**self.listing, "command_pattern": f"^[SＳｓ]?({self.prefixes})", "help_message": help_message}


# In the order of their sort keys.
SYSTEMS = {
    system.id: system
    for system in (
        GameSystem("DiceBot", "DiceBot", "*たいすほつと", _COMMON, (_COMMON_HELP,), roll_command),
        GameSystem(
            "FleetVoyage",
            "Fleet Voyage",
            "ふりいとほやあしゆ",
            f"{_COMMON}|PLT|TMT|PRT|DS[-+(0-9]",
            (_VOYAGE_HELP, _COMMON_HELP),
            roll_voyage_command,
        ),
    )
}
