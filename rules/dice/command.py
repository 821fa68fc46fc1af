"""From typed text to a result: the secret prefix, repeats, comments, and which kind of command it is."""

import re
from dataclasses import dataclass, replace

from rules import limits
from rules.dice.grammar import Comparison, NotACommand
from rules.dice.notations import (
    Exploding,
    Rerolling,
    TensAndUnits,
    read_calculation,
    read_choice,
    read_pool,
    read_sum,
)
from rules.dice.rolling import Command, CountedDice, Dice, RollResult, check_dice_in_command, check_term, typed_number
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.text import fold

REPEATS = 100
REPEATED_CHARACTERS = 100_000

# The keyword ends at the first space or bracket; what follows may be a player's own text.
_KEYWORD = re.compile(r"[^\s\[［(（]*")
_REPEAT = re.compile(r"(?:REPEAT|REP|X|\*)([0-9]+)")
_CHOICE = re.compile(r"CHOICE([0-9]*)")
_D66 = re.compile(r"D66([ADNS]?)")
_POOL = re.compile(r"[0-9)](?:[BRU]|T[YZ])[0-9(]")
_SPACED_COMPARISON = re.compile(
    r"""((?: [^\s<>=!\[] | \[ [^\s\]]* \] )+)   # the dice; a reroll's bracket has a comparison of its own
        \s* (<> | [<>=!]= | =[<>!] | [<>=])
        \s* (?= [-+(]*[0-9] | \? ) (\S+)        # without a target it is a comment, such as an arrow
    """,
    re.VERBOSE,
)
_GAP = r"[^\S\n]*+"
# An ordinal, as in 3隻目 or 2nd, begins a comment.
_OPERAND = rf"(?:[-+(]{_GAP}){{0,40}}(?:D?[0-9]++(?![^\W0-9]{{0,3}}目|[番号]|ST|ND|RD|TH)|D\(|\?)"
_SUM = rf"""(?> \[ [^\s\]]{{0,40}}+ \]
    | [-+*/(] {_GAP} (?={_OPERAND})
    | [^\s<>=!]
    | {_GAP} (?= [-+*/] {_GAP} {_OPERAND} | \) )
    | {_GAP} (?= [%^±] {_GAP} [0-9] )                   # 2D6 % 2 and
    | {_GAP} \+ {_GAP} (?= [^\s<>=!]++ {_GAP} [<>=] )   # 2D6 + 文化 >= 8 are refused, not rolled as 2D6
)++"""
_COMPARES = rf"(?: < {_GAP} > | [<>=!] {_GAP} = | = {_GAP} [<>!] | [<>=] )"
_SPACED = re.compile(
    rf"""\s*+ (?> S? (?:REPEAT|REP|X|\*) [0-9]++ \s++ )?+ (?! S?CHOICE )
    (?P<command> {_SUM} (?: {_GAP} {_COMPARES} {_GAP} (?={_OPERAND}) {_SUM} )? )""",
    re.VERBOSE,
)
# Signs that look like operators, which `close_up` replaces. Not the X of MAX, nor a dash drawn out as ――.
_LOOKALIKE = re.compile(
    r"[✕✖✗✘☓❌⨯∗➕✚➖➗∕⩾⩽]|(?<![―—─])[―—─](?![―—─])|(?<![A-Za-zＡ-Ｚａ-ｚ])[xXｘＸ](?=\s*+[\d(（])"
)
_MEANT = str.maketrans("✕✖✗✘☓❌⨯∗xXｘＸ➕✚➖―—─➗∕⩾⩽", "************++----//≧≦")
# The minus key gives ー on a Japanese keyboard. Folding would turn 1D6² into 1D62.
_SIGNS = str.maketrans({"×": "*", "ー": "-", "≠": "<>"} | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "^"))


def roll_command(text: str, dice: Dice) -> RollResult | None:
    """Roll a command in BCDice's notation. None: the text is no command. `Refusal`: it cannot be rolled.

    A command is checked in full before its first die, so only a fault that the faces themselves
    cause, as in `6/(1D2-1)`, is refused after rolling.
    """
    return roll_recorded(close_up(text), dice)


def close_up(text: str) -> str:
    """The command without the spaces around its operators: `2D6 ✕ 3 見張り` becomes `2D6*3 見張り`."""
    _require_short(text)
    plain = _LOOKALIKE.sub(lambda sign: sign[0].translate(_MEANT), text)
    # One character for each that was typed, so that the match can be cut out of the typed text.
    match = _SPACED.match(plain.upper() if plain.isascii() else "".join(_fold(each)[:1] or " " for each in plain))
    if not match:
        return text
    start, end = match.span("command")
    return text[:start] + re.sub(r"[\s\ufe0e\ufe0f]", "", plain[start:end]) + text[end:]


def _require_short(text: str) -> None:
    if len(text) > limits.POST_CHARACTERS:
        message = _("A dice command is at most %(limit)s characters long.")
        raise Refusal("dice_command_too_long", message, limit=limits.POST_CHARACTERS)


def roll_recorded(text: str, dice: Dice) -> RollResult | None:
    """Roll a command as a roll log holds it, where a sum ends at its first space.

    Logs must verify for ever, so this reading never changes. What people type goes through `close_up` first.
    """
    _require_short(text)
    try:
        command = _read(text)
    except NotACommand:
        return None
    check_dice_in_command(command.least_dice)
    return command.roll(CountedDice(dice))


@dataclass(frozen=True)
class CommandSize:
    # Rerolls count at their average, since no one knows in advance how far they will go.
    dice: int
    repeats: int = 1


def size_of_command(text: str) -> CommandSize:
    """What rolling a command would take, found without rolling. The text must be one that `roll_command` accepts."""
    return _size_of(_read(close_up(text)))


def _size_of(command: Command) -> CommandSize:
    match command:
        case _Secret():
            return _size_of(command.command)
        case _Repeat():
            return CommandSize(command.times * _size_of(command.command).dice, command.times)
        case Rerolling():
            return CommandSize(round(command.pool.average_dice(command.again)))
        case Exploding():
            return CommandSize(round(command.pool.average_dice(Comparison(">=", command.threshold))))
    return CommandSize(command.least_dice)


@dataclass
class _Secret:
    command: Command

    @property
    def least_dice(self) -> int:
        return self.command.least_dice

    def roll(self, dice: CountedDice) -> RollResult:
        return replace(self.command.roll(dice), secret=True)


@dataclass
class _Repeat:
    command: Command
    times: int

    @property
    def least_dice(self) -> int:
        return self.times * self.command.least_dice

    def roll(self, dice: CountedDice) -> RollResult:
        results = [self.command.roll(dice) for _time in range(self.times)]
        text = "\n\n".join(f"#{number}\n{result.text}" for number, result in enumerate(results, 1))
        return RollResult(text, secret=results[0].secret)


def _read(text: str, *, repeated: bool = False) -> Command:
    text = text.strip()
    folded = _fold(text)
    secret = folded.startswith("S")
    folded = folded.removeprefix("S")
    command: Command
    if folded.startswith(("REP", "X", "*", "CHOICE")):
        command = _read_keyword_command(text, repeated=repeated)
    else:
        command = _read_notation(folded)
    return _Secret(command) if secret else command


def _fold(text: str) -> str:
    return (text if text.isascii() else fold(text.translate(_SIGNS))).upper()


def _read_keyword_command(text: str, *, repeated: bool) -> Command:
    rest = _KEYWORD.sub("", text, count=1)
    keyword = _fold(text.removesuffix(rest)).removeprefix("S")
    if rest and (match := _CHOICE.fullmatch(keyword)):
        return read_choice(match[1], rest)
    if rest[:1].isspace() and (match := _REPEAT.fullmatch(keyword)):
        if repeated:
            raise Refusal("nested_repeat", _("A repeat cannot hold another repeat."))
        return _read_repeat(typed_number(match[1]), rest.lstrip())
    raise NotACommand


def _read_repeat(times: int, text: str) -> _Repeat:
    if not 1 <= times <= REPEATS:
        message = _("A command repeats 1 to %(limit)s times, not %(count)s.")
        raise Refusal("repeats_out_of_range", message, limit=REPEATS, count=times)
    if times * len(text) > REPEATED_CHARACTERS:
        message = _("A command's length times its repeats can be %(limit)s characters at most.")
        raise Refusal("repeat_too_long", message, limit=REPEATED_CHARACTERS)
    try:
        return _Repeat(_read(text, repeated=True), times)
    except NotACommand:
        raise Refusal("nothing_to_repeat", _("A repeat needs a dice command after it, as in x3 2D6.")) from None


def _read_notation(text: str) -> Command:
    """Read the first word as the command. The rest is a comment, except a comparison that is set off by spaces."""
    if not text or text[0].isspace():
        raise NotACommand
    word, *comment = text.split(maxsplit=1)
    if word[0] == "C":
        return read_calculation(word)
    if comment and (match := _SPACED_COMPARISON.match(text)):
        word = "".join(match.groups())
    if "D" in word:
        d66 = _D66.fullmatch(word)
        return TensAndUnits(d66[1]) if d66 else read_sum(word)
    if _POOL.search(word):
        return read_pool(word)
    raise NotACommand


_DICE = re.compile(r"([0-9]{1,9})D([0-9]{1,9})|D66([ADNS]?)")
_ROW = re.compile(r"(\d{1,9})[:：](.*)")


def roll_typed_table(text: str, dice: Dice) -> str:
    """Roll on a table written as BCDice's "original tables" are: a name, the dice, and rows such as `3:text`."""
    if len(text) > limits.POST_CHARACTERS:
        raise Refusal(
            "table_too_long", _("A table is at most %(limit)s characters long."), limit=limits.POST_CHARACTERS
        )
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) < 3 or not (match := _DICE.fullmatch(fold(lines[1]).upper())):
        raise Refusal(
            "bad_table", _("A table has a line for its name, one for its dice, and then rows such as 1:text.")
        )
    # Of two rows with one number, the first counts.
    rows = {int(row[1]): row[2] for line in reversed(lines[2:]) if (row := _ROW.fullmatch(line))}
    if match[1]:
        count, sides = int(match[1]), int(match[2])
        check_term(count, sides)
        number = sum(CountedDice(dice).roll(count, sides))
    else:
        number = TensAndUnits(match[3]).roll(CountedDice(dice)).total or 0
    if number not in rows:
        raise Refusal("no_such_row", _("The dice showed %(number)s, and the table has no such row."), number=number)
    return f"{lines[0]}({number}) ＞ " + rows[number].replace("\\n", "\n").strip()
