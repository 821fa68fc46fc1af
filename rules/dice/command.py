import re

from rules.dice.result import RollResult
from rules.dice.source import Dice

_SUM = re.compile(r"([0-9]{1,2})D([0-9]{1,4})([-+][0-9]{1,9})?")


def roll_command(text: str, dice: Dice) -> RollResult | None:
    match = _SUM.fullmatch(text.upper())
    if not match:
        return None
    faces = [dice.roll(int(match[2])) for _ in range(int(match[1]))]
    total = sum(faces) + int(match[3] or 0)
    working = f" ＞ {sum(faces)}[{','.join(map(str, faces))}]{match[3] or ''}" if len(faces) > 1 or match[3] else ""
    return RollResult(f"({match[0]}){working} ＞ {total}", total=total)
