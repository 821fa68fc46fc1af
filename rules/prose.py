"""Where a post quotes, shows code or strikes words out, told from faces and text art that use the same marks.

The parser of declarations and the renderer both ask here, so what is drawn as code never declares, and the reverse.
"""

import re
from collections.abc import Iterator, Sequence

Span = tuple[int, int]

_ANCHOR = re.compile(r"\s*+(?:[>＞]{2}|[≫»])\d")
# Not >10 or ＞１０, though ＞１【砲艇】 quotes a line of a formation.
_COMPARISON = r">\d|＞\d++(?![.．、)）\s]*+【)"
# Not >o<, >:D, >゜))彡, >=5, a row of arrows, or >>GM, which addresses someone.
_QUOTE = re.compile(rf"\s*+(?!{_COMPARISON})[>＞≫»](?!\S{{0,3}}[<＜]|[_＿゜ﾟ°)）=＝:：;；―-]|[>＞][^\s【])")
_FRAMED = re.compile(r"[^【]*[\s<＜][<＜]\s*+")
_FENCE = re.compile(r" {0,3}(`{3,}+)([\w+#-]*+)\s*+")
_PARENTHESISED = re.compile(r"[(（][^()（）\n]{1,16}[)）]")
_WORD = re.compile(r"[A-Za-z0-9]{2}|[ぁ-ゖァ-ヺ一-鿿]{2}|[【\[［]|\*\*[\d一-鿿]\*\*")
_BESIDE_A_FEATURE = re.compile(r"[´ωдД∀▽∇][・･ ]?`|`[・･ ]?[´ωдД∀▽∇]")
_BACKTICKS = re.compile("`++")
_SHORT_CODE = re.compile(r"[^\W_]+|[|*~>#@\\]+|(?=.*[A-Za-z0-9])[ -~]+")
_STRUCK = re.compile(
    r"""(?: (?<![^\s、。，．！？：,.!?:(（「『【】\[［*|>])   # After a word, tildes draw a sound out or give a range,
          | (?<!~) (?=~~【[^~\n]{1,2000}】~~)               # unless they hold nothing but brackets,
          | (?<=[はがをにのも]) (?=~~[^~\n]{1,2000}~~\w)      # stand inside a sentence: これは~~間違い~~です,
          | (?<![\d~]) (?=~~\d[^~\n]{0,8}~~\d) )            # or correct a figure: 砲艇~~2隻~~3隻.
    ~~ (?![\s~!！?？、。)）;；\\＼/／_＿^＾￣])
    ((?>[^~\n]|~(?!~)){1,2000}+)
    (?<![\s\\＼／＿￣]) ~~ (?!~)""",
    re.VERBOSE,
)


def quote_mark_end(line: str) -> int:
    """Where the quoted words begin, or 0 if the line is no quotation. `>>12` is a reply, and `＞＜` a face."""
    match = None if _ANCHOR.match(line) else _QUOTE.match(line)
    return match.end() if match and not _FRAMED.fullmatch(line) else 0


def fenced_blocks(lines: Sequence[str]) -> Iterator[Span]:
    """The first and last line of each block between two rows of backticks. A row that is never closed is text."""
    opened: tuple[int, str] | None = None
    for index, line in enumerate(lines):
        if not (fence := _FENCE.fullmatch(line)):
            continue
        if opened is None:
            opened = index, fence[1]
        elif fence[1].startswith(opened[1]) and not fence[2]:
            yield opened[0], index
            opened = None


def without_faces(line: str) -> str:
    """Replace the marks that belong to faces such as (*´ω`*) with spaces, keeping the line's length."""

    def cover(match: re.Match[str]) -> str:
        return match[0] if _WORD.search(match[0]) else re.sub("[`*_~]", " ", match[0])

    return _BESIDE_A_FEATURE.sub(cover, _PARENTHESISED.sub(cover, line))


def code_spans(line: str) -> Iterator[Span]:
    """Yield each span of inline code, with its backticks. A run of them is closed by the next run of its length."""
    runs = list(_BACKTICKS.finditer(without_faces(line))) if "`" in line else []
    closers: dict[int, int] = {}
    nearest: dict[str, re.Match[str]] = {}
    for run in reversed(runs):
        if (closer := nearest.get(run[0])) and _is_code(line, run, closer):
            closers[run.start()] = closer.end()
        nearest[run[0]] = run
    done = 0
    for start, end in reversed(closers.items()):
        if start >= done:
            yield start, (done := end)


def _is_code(line: str, opener: re.Match[str], closer: re.Match[str]) -> bool:
    """Whether two runs of backticks enclose code. They may instead be apostrophes, as in I`m, or part of text art."""
    before = line[opener.start() - 1 : opener.start()]
    beginning = line[opener.end() : min(closer.start(), opener.end() + 200)]
    is_apostrophe = before.isascii() and before.isalpha()
    return not is_apostrophe and bool(_WORD.search(beginning) or _SHORT_CODE.fullmatch(beginning))


def struck_spans(line: str) -> Iterator[Span]:
    """Yield each struck-out span, with its tildes. Those of 了解~~出発~~ and 10~~20人 strike nothing out."""
    for match in _STRUCK.finditer(without_faces(line) if "~~" in line else ""):
        if re.search(r"[^\W_]", match[1]):
            yield match.span()
