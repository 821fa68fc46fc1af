"""Finding a bare web address in prose, which in Japanese has no spaces to end one."""

import re

from linkify_it import LinkifyIt

# Japanese signs that are part of a title: ジャン＝バール, 波〜号, ブリッグ_（船）.
_IN_A_TITLE = r"(?<=\w)＝(?=\w)|(?<=[^\W\x00-\x7f])[〜～](?=\w)|(?<=_)（[\w・＝〜～-]{1,50}+）"
# Up to a space, Japanese punctuation, an invisible mark, or a post's markup. `・` and `ー` are parts of words.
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


def link_at(text: str, start: int = 0, end: int | None = None) -> str:
    """The `http` or `https` address that begins at `start` and ends by `end`, or "" if none begins there.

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
