"""Tells declarations from the other things that people put in 【】: headings, stats, dice and names."""

import re

from logbook.parser.verbs import any_of

STAT = "(?:武力|文化|機転|技術|情報|戦力|燃料|資産|人員|dsp|power|arms|culture|wit|craft|intel)"
LIST_MARKER = (
    r"(?:[(（\[［]\d{1,3}[)）\]］]|\d{1,3}[.．、)）:：](?!\d)|[①-⑳㉑-㉟⑴-⒛❶-➓⓵-⓾]"
    r"|[・･•●○◯◎■□◆◇▼▽▲△▶▷★☆→⇒*＊+＋#＃－‐―—-]++(?!\d))"
)

_DAY = (
    r"(?:第?[\d一二三四五六七八九十]{1,4}(?:日目|回目?|ターン目?|手目|頁目?)|その[\d一二三四五六七八九十]{1,3}"
    r"|day \d{1,4})"
)
_LOG = r"(?:航海日誌|航海日記|(?:(?:ship|captain)['’]s )?log(?:book)?(?=\s*+(?:$|[:：(（\d])))"
_HEADING = re.compile(
    rf"(?:{_DAY}\s*+)?【?(?:[^\s:：、。をでに【】]{{1,20}}の|第[^\s:：]{{1,4}})?{_LOG}】?\s*+"
    rf"(?:[(（][^()（）]{{0,20}}[)）]|[・･]?(?:{_DAY}|続き|つづき|追記)|(?:no\.|[#＃])?\d{{1,4}}(?=\s|$|[:：]))?"
    rf"(?:\s*+[:：・･/／、―—－-]++|(?<=[\s】)）])|(?=\s|$|「))"
    rf"|{_DAY}(?:\s*+[:：]|(?=\s|$))|(?:行動宣言|行動|宣言|action)\s*+[:：]",
    re.IGNORECASE,
)
_MARKER = re.compile(rf"\s*+(?:{LIST_MARKER}|\d{{1,2}}(?=\s++[^\sをにで]))?\s*+")
_FIGURES = re.compile(
    rf"(?>{STAT}|基盤値|基準判定|提出値?|合計|計|判定|修正|ダメージ|ds|ダイス|出目|結果|自動|成功|失敗|[0-9]++"
    rf"|[\W_d])++"
)
_DICE = re.compile(
    r"(?:[^\s:]{1,12} ?: ?|ds ?|ダイス ?)?[(\[]{0,2}s?(?:[0-9]{0,3}d[0-9(]|[0-9]{1,3}b[0-9]|choice[\[(])"
)
_FIELD = re.compile(
    any_of(
        "場所 時刻 時間 舞台 天候 日付 結果 出目 名前 艦名 旗艦 統率者 船団名 艦隊名 所持品 pl pc ooc place time result"
    )
    + r"\s*+:"
)
_CASE_PARTICLE = re.compile("を|(?<=[^ぁ-ん])(?:[にへでとがはも]|から|まで)(?![ぁ-ん]*+$)")
_VERB_ENDING = re.compile(
    "(?:[うくぐすつぬぶむる]|ない|たい|ません|さい|せよ|しろ|[^ぁ-ん][たてだけせめれろえべげ]|[っしいん][たてだで]|ろ"
    "|ぞ|ぜ|よ|ね)$"
)
_CLEAR_VERB_ENDING = re.compile(
    "(?:する|ます|ません|しよう|せよ|しない|したい|てみる|[一-鿿][うくぐすつぶむる]|[一-鿿][えけげせべめれ]る)$"
)
_DOES_SOMETHING = re.compile(f"を|(?<=[0-9])で[^0-9]|{_CLEAR_VERB_ENDING.pattern}")
_PERSON = re.compile("(?:さん|ちゃん|くん|さま|たち)$")
_JAPANESE = re.compile("[ぁ-んァ-ヶ一-鿿]")
_WORDS_ONLY = re.compile(r"(.*\w)", re.DOTALL)
_TRAILING_ASIDE = re.compile(r"\([^()]*+\)?$")
_ENGLISH_VERB = re.compile(
    any_of(
        "i we let's wait rest land sail go move talk ask greet follow hide sleep listen look watch climb swim dive "
        "enter leave open take eat drink sing pray fish camp anchor advance run repair do don't set"
    )
    + r"\b"
)
_KEYWORDS_WITHOUT_A_CHECK = ("日常", "修理")
_LONGEST_LABEL = 40


def heading_length(line: str) -> int:
    """How much of a line, as typed, is a list marker or a heading such as 航海日誌：."""
    end = _marker_end(line, 0)
    for _ in range(2):
        if heading := _HEADING.match(line, end):
            end = _marker_end(line, heading.end())
    return end


def _marker_end(line: str, start: int) -> int:
    marker = _MARKER.match(line, start)
    return marker.end() if marker else start


def is_record(said: str) -> bool:
    """Stats, sums, dice results, ruled lines and fields such as 場所：無人島. Takes folded text."""
    if _FIGURES.fullmatch(said):
        return True
    return bool(_FIELD.match(said) or _DICE.match(said)) and not _DOES_SOMETHING.search(_words(said))


def is_clearly_sentence(said: str) -> bool:
    """Strict enough to pass over names that end like verbs, such as あきつまる."""
    words = _words(said)
    if not _JAPANESE.search(words):
        return bool(_ENGLISH_VERB.match(words) and " " in words) or words.count(" ") >= 5
    return bool(_CLEAR_VERB_ENDING.search(words) or (_CASE_PARTICLE.search(words) and _VERB_ENDING.search(words)))


def is_bare_noun(said: str) -> bool:
    words = _words(said)
    if len(said) > _LONGEST_LABEL or words in _KEYWORDS_WITHOUT_A_CHECK or is_clearly_sentence(said):
        return False
    if not _JAPANESE.search(words):
        return not _ENGLISH_VERB.match(words) and words.count(" ") < 2
    if _PERSON.search(words) and "を" not in words:
        return True
    return not (_CASE_PARTICLE.search(words) or _VERB_ENDING.search(words) or said.endswith(("!", "。")))


def _words(said: str) -> str:
    """The end of the text, without its closing punctuation or aside."""
    words = _WORDS_ONLY.match(_TRAILING_ASIDE.sub("", said[-200:]))
    return words[1] if words else ""
