"""Recognises kinds of words: numbers, Japanese verb forms, headings, stats, dice, names and sentences.

Word lists are written in dictionary form, between spaces. A parameter named `said` is folded text.
"""

import re

from rules.limits import LARGEST_NUMBER

# Covers each character of a quotation, of code or of struck text.
HIDDEN = "\ufffc"
NUMBER = r"(?:[0-9]{1,3}(?>,[0-9]{3})++(?![0-9])|[0-9]++|[〇零一二三四五六七八九十百千万]++)"

_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789", ",")
_BY_PLACE = re.compile(r"(?:([1-9]?)(千))?(?:([1-9]?)(百))?(?:([1-9]?)(十))?([1-9]?)")
_LONGEST_NUMBER = 20


def read_number(text: str) -> int | None:
    """The value of something that matched `NUMBER`; None if it is malformed or past the limit."""
    if len(text) > _LONGEST_NUMBER:
        return None
    digits = text.translate(_DIGITS)
    if digits.isdecimal():
        return int(digits) if int(digits) <= LARGEST_NUMBER else None
    myriads, has_myriads, rest = digits.rpartition("万")
    high, low = _below_a_myriad(myriads or "1") if has_myriads else 0, _below_a_myriad(rest)
    return None if high is None or low is None else high * 10_000 + low


def _below_a_myriad(digits: str) -> int | None:
    if not (match := _BY_PLACE.fullmatch(digits)):
        return None
    places = ((1, 1000), (3, 100), (5, 10))
    return sum(int(match[group] or 1) * value for group, value in places if match[group + 1]) + int(match[7] or 0)


# The i, e, o and te forms of a five-step verb, by its last kana.
_FIVE_STEP = {
    "う": ("い", "え", "お", "って"),
    "く": ("き", "け", "こ", "いて"),
    "ぐ": ("ぎ", "げ", "ご", "いで"),
    "す": ("し", "せ", "そ", "して"),
    "つ": ("ち", "て", "と", "って"),
    "ぶ": ("び", "べ", "ぼ", "んで"),
    "む": ("み", "め", "も", "んで"),
    "る": ("り", "れ", "ろ", "って"),
}
_BEFORE_ONE_STEP_RU = "いきじちびみりえけげせてでねべめれ見出"
_FIVE_STEP_DESPITE_LOOKS = ("かえる", "ずらかる")
_DECIDE = "(?:こと)?[にと](?:する|します|しよう|しましょう|いたします|致します)|こと[にと](?:した|しました)"


def any_of(words: str) -> str:
    """A pattern for any of the words. The longest come first, so that none is cut short by its own beginning."""
    return "(?:" + "|".join(sorted(words.split(), key=len, reverse=True)) + ")"


def _forms(verb: str) -> tuple[str, str, str, str]:
    """The stem, the imperative, the volitional and the te form."""
    root = verb[:-1]
    if verb.endswith("する"):
        root = verb[:-2]
        return f"{root}(?:し|いたし|致し)", f"{root}(?:せよ|しろ)", f"{root}しよう", f"{root}して"
    if verb[-1] == "る" and root[-1] in _BEFORE_ONE_STEP_RU and verb not in _FIVE_STEP_DESPITE_LOOKS:
        return root, f"{root}[ろよ]", f"{root}よう", f"{root}て"
    stem, imperative, volitional, te = _FIVE_STEP[verb[-1]]
    te = "って" if verb.endswith(("行く", "いく")) else te
    return root + stem, root + imperative, f"{root}{volitional}う", root + te


def declaring_forms(verbs: str) -> str:
    """The forms that say "I do this now", plainly, politely or as an order. No past, wish or negation."""
    patterns = []
    for verb in verbs.split():
        stem, imperative, volitional, _ = _forms(verb)
        patterns.append(
            f"{verb}(?:{_DECIDE}|(?:と|ことを)宣言(?:する|します)?)?|{stem}ま(?:[ー~〜]?す|しょう?)"
            f"|{imperative}|{volitional}"
        )
    return "(?:" + "|".join(patterns) + ")"


def stem_form(verbs: str) -> str:
    return "(?:" + "|".join(_forms(verb)[0] for verb in verbs.split()) + ")"


def te_form(verbs: str) -> str:
    return "(?:" + "|".join(_forms(verb)[3] for verb in verbs.split()) + ")"


def joining_forms(verbs: str) -> str:
    """The forms that lead on to another clause: "do this, and"."""
    return f"(?:{te_form(verbs)}|{stem_form(verbs)})"


# What may follow a verbal noun such as 撤退 when it is declared.
NOUN_ENDING = (
    f"(?:を?(?:{declaring_forms('する')}|いたす|致す|すっぞ|す"
    f"|して{declaring_forms('おく')}|し{declaring_forms('とく ちゃう')}"
    f"|させて(?:{declaring_forms('もらう いただく 頂く')}))"
    f"|(?:を|の)?(?:宣言|開始|実行|決行|決定|決断|決意|選択|実施|敢行)(?:{declaring_forms('する')}|だ|です)?"
    f"|を{declaring_forms('行う 行なう おこなう 始める はじめる 選ぶ 決める')}|[にと]{declaring_forms('する')}"
    f"|に{declaring_forms('移る 入る 決める')}|[でと]{declaring_forms('行く いく')}|に決定|[にを]決め(?:た|ました)"
    "|(?:ということで|で|を)?(?:お願い|おねがい)(?:します|いたします|致します)|ということで|で"
    "|だ|です|である|であります|でござる|でございます|じゃあ?|や|っす)"
)
# Sentence-final particles that add only emphasis. か, かな, な and っけ are not among them.
EMPHASIS = "(?:ぞ|ぜ|よ|わよ?|ね|で|のだ|んだ|のじゃ|のです|であります|でござる|っす)?[ーっッぁぃぅぇぉ~〜]*+"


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
# In 【②】 and 【②を選択】 the number is what is said.
_MARKER = re.compile(rf"\s*+(?:(?:{LIST_MARKER}|\d{{1,2}}(?=\s))(?!\s*+(?:$|[をにでのが番](?![んど])))\s*+)?")
_SECTION = re.compile(
    any_of(
        "(?:部隊)?編成表? 結果報告 修正データ リザルト 行動 目的 方針 状況 現状 備考 補足 追記 追伸 メモ 所持品 "
        "感想 雑談 余談 本文 pl(?:発言|より)? ooc formation report notes? ps"
    )
)
_FIGURES = re.compile(
    rf"(?!(?:{STAT})?判定\W*+$)(?>{STAT}|基盤値|基準判定(?=.)|提出値?|合計|計|判定|修正|ダメージ|ds|ダイス|出目|結果|自動|成功|失敗|[0-9]++"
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
_PERSON = re.compile(
    ".*(?:さん|ちゃん|くん|さま|様|たち|[長士手員官者人兵姫王主医師男女娘声]|提督|司令|見張り|[大中少][将佐尉])[a-z0-9]?"
    "|斥候|護衛|一同|[a-z ]*(?:mate|captain|officer|man)"
)
_ITEM_NAME = re.compile(
    ".*(?:[艇船艦舟艀筏車機砲銃兵隊号丸器図手士員型級]|ボート|カッター|カヌー|ヨット|boat|ship|launch|craft|cutter)"
    r"[\s(]*+(?:改|[a-z0-9])?\)?"
)
_JAPANESE = re.compile("[ぁ-んァ-ヶ一-鿿]")
_WORDS_ONLY = re.compile(r"(.*\w)", re.DOTALL)
_TRAILING_ASIDE = re.compile(r"\([^()]*+\)?$")
_ACTION_NOUN = re.compile(
    ".+[陸航錨進営泊伏港走始避給憩息助出入査撃戦集収岸嚇]|.*(?:待機|[乗下]船|修理|追跡|[転面取]舵|合図|信号|祝砲|握手|[派徴]兵|増員)"
)
_LONGEST_NAME = 40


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


def is_stats_or_dice(said: str) -> bool:
    """Whether text is stats, a sum, a dice result, a ruled line or a field such as 場所：無人島."""
    if _FIGURES.fullmatch(said):
        return True
    return bool(_FIELD.match(said) or _DICE.match(said)) and not _DOES_SOMETHING.search(_words(said))


def is_heading(said: str) -> bool:
    return bool(_SECTION.fullmatch(said))


def is_person(said: str) -> bool:
    return len(said) <= _LONGEST_NAME and bool(_PERSON.fullmatch(said)) and not is_action_noun(said)


def is_item_name(said: str) -> bool:
    """Whether a name ends as those of boats, guns and crew do, unlike 上陸 or 野営."""
    return len(said) <= _LONGEST_NAME and bool(_ITEM_NAME.fullmatch(said)) and not is_action_noun(said)


def is_action_noun(said: str) -> bool:
    """Whether a noun ends as 上陸, 投錨 and 前進 do, and as names do not."""
    return len(said) <= _LONGEST_NAME and bool(_ACTION_NOUN.fullmatch(said))


def is_clearly_sentence(said: str) -> bool:
    """Whether text is certainly a sentence. A name that ends like a verb, such as あきつまる, is not."""
    words = _words(said)
    if not _JAPANESE.search(words):
        return bool(re.search(r"^(?:i|we|let's) | (?:the|an?|for|with|at|to|our|my|it) ", f"{words} "))
    return bool(_CLEAR_VERB_ENDING.search(words) or (_CASE_PARTICLE.search(words) and _VERB_ENDING.search(words)))


def is_bare_noun(said: str) -> bool:
    words = _words(said)
    if len(said) > _LONGEST_NAME or is_clearly_sentence(said):
        return False
    return not (_CASE_PARTICLE.search(words) or _VERB_ENDING.search(words) or said.endswith(("!", "。")))


def _words(said: str) -> str:
    """The end of the text, without its closing punctuation or aside."""
    words = _WORDS_ONLY.match(_TRAILING_ASIDE.sub("", said[-200:]))
    return words[1] if words else ""
