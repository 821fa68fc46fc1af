"""Finding a post's quotations, code, struck-out words and links, without mistaking faces or text art for them.

The parser of declarations and the renderer both use this, so they agree on what is code and what is a declaration.
"""

import re
from collections.abc import Iterator, Sequence

from linkify_it import LinkifyIt

Span = tuple[int, int]

_ANCHOR = re.compile(r"\s*+(?:[>＞]{2}|[≫»])\d")
# >10 and ＞１０ are comparisons, but ＞１【砲艇】 quotes a line of a formation.
_COMPARISON = r">\d|＞\d++(?![.．、)）\s]*+【)"
# A quote mark. It leaves out >o<, >:D, >゜))彡, >=5, a row of arrows, and >>GM, which addresses someone.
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


# Japanese signs that are part of a title: ジャン＝バール, 波〜号, ブリッグ_（船）.
_IN_A_TITLE = r"(?<=\w)＝(?=\w)|(?<=[^\W\x00-\x7f])[〜～](?=\w)|(?<=_)（[\w・＝〜～-]{1,50}+）"
# A link runs up to a space, Japanese punctuation, an invisible mark, or a post's markup. `・` and `ー` stay in it.
_CANDIDATE = re.compile(
    rf"(https?:)//(?:{_IN_A_TITLE}|"
    r"(?!\[\[|\*\*|~~)[^\s\x00-\x1f<>\"`|\\«»≪≫‘’“”―‥…"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u2069、-〄〈-〠！-／：-＠［-｀｛-､]){1,2000}"
)
# In `https://example.comを見て` the Japanese is no part of the host.
_HOST_BEFORE_PROSE = re.compile(r"https?://[\w@-]+[.:][\w.:@-]*[A-Za-z0-9](?=[^\x00-\x7f])", re.ASCII)
# A particle after a file's name or a query's value is prose, and so is を. Not the の of `/wiki/Aの悲劇`.
_PATH_BEFORE_PROSE = re.compile(
    r"[!-~]+(?:\.[A-Za-z]\w{1,4}(?:#[\w-]++)?|[?&][\w.-]++=[\w%+.-]++)(?=[にでのはがともへや]|から|まで|より|って)"
    r"|[!-~]++(?<!=)(?=を)",
    re.ASCII,
)
_INNERMOST_PARENTHESES = re.compile(r"\([^()]*\)")
_linkify = LinkifyIt()


def quote_mark_end(line: str) -> int:
    """Return where the quoted words begin, or 0 if the line is no quotation. `>>12` is a reply, and `＞＜` a face."""
    match = None if _ANCHOR.match(line) else _QUOTE.match(line)
    return match.end() if match and not _FRAMED.fullmatch(line) else 0


def fenced_blocks(lines: Sequence[str]) -> Iterator[Span]:
    """Yield the first and last line of each block between two rows of backticks. An unclosed row is plain text."""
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


def link_at(text: str, start: int = 0, end: int | None = None) -> str:
    """Return the `http` or `https` address that begins at `start` and ends by `end`, or "" if none begins there.

    It keeps its Japanese and its balanced parentheses, and leaves out the punctuation of the sentence around it.
    """
    candidate = _CANDIDATE.match(text, start, len(text) if end is None else end)
    if candidate is None:
        return ""
    # A wiki's title may be anything: /wiki/Node.jsの歴史.
    in_path = "/wiki/" not in candidate[0] and _PATH_BEFORE_PROSE.match(candidate[0])
    before_prose = _HOST_BEFORE_PROSE.match(candidate[0]) or in_path
    scheme, address = candidate[1], (before_prose or candidate)[0]
    # linkify pairs one level of parentheses, so the inner one of two is masked.
    masked = _INNERMOST_PARENTHESES.sub(lambda pair: "/" * len(pair[0]), address) if "/" in address[8:] else address
    length = _linkify.test_schema_at(re.sub("[＝〜～（）]", "/", masked), scheme, len(scheme))
    closing_emphasis = "_" if text.endswith("_", 0, start) else ""
    return address[: len(scheme) + length].rstrip(f".,;:!?*~'・{closing_emphasis}") if length else ""
