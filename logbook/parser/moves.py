"""Recognises a retreat or a pick, the two declarations that take effect with no Master. It takes folded text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from logbook.parser.doubt import (
    LONGEST_PLAIN,
    OTHER_PARTY,
    OWN_CREW,
    PAUSE,
    SENTENCE_END,
    is_doubtful,
    is_harmless_aside,
    is_plain_ending,
    preamble_ends,
    qualifies_next,
)
from logbook.parser.words import (
    EMPHASIS,
    NOUN_ENDING,
    NUMBER,
    any_of,
    declaring_forms,
    joining_forms,
    read_number,
    te_form,
)
from rules.voyage.terms import ActionKind


@dataclass(frozen=True, slots=True)
class RetreatOrPick:
    kind: ActionKind
    target: int | None = None
    # Its words may also mean something smaller, such as leaving a cave or hauling a chest up.
    is_ambiguous: bool = False


_END = rf"{EMPHASIS}(?:(?<![a-z])w++)?(?![\w?])"
_NAME = r"[^\s、,。!?()「」:をがはもにでと敵]{0,12}"
_HOME = "(?:(?:母港|港|本拠地|本国|故郷)(?:へと?|に|まで))"
_SCENE = rf"(?:{_NAME}{any_of('島 海域 戦域 戦場 戦線 戦闘 現場 ここ この場 この地')})"
_PLACE = (
    rf"(?:{_SCENE}|{_NAME}(?:[跡窟穴森林村町街港浜岸海湾礁山谷沼地所場城塔殿墟坑砦船艦某]|入り?江|ダンジョン|エリア))"
)
_ADVERB = any_of("全速で 全速力で 全力で 直ちに ただちに すぐに 速やかに 急いで 全員 全て すべて")
_HOW = rf"(?:{PAUSE}*+{_ADVERB}?)"
_MANNER = any_of("緊急 即時 全面 完全 総 戦略的 戦術的 戦略的に 全速 自主 無事に")
_RETREAT = any_of("撤\\s?退 退\\s?却 撤兵 てったい たいきゃく テッタイ タイキャク リトリート")
# These also mean smaller things, such as leaving a whirlpool, so they take fewer companions.
_LEAVE = any_of("撤収 帰還 帰投 帰港 帰航 離脱 退散 てっしゅう")
_GO_HOME = (
    "引き上げる 引き揚げる 引上げる 引揚げる ひきあげる 引きあげる 帰る かえる 逃げ帰る ずらかる 引き払う 帰路につく "
    "帰途につく"
)
_ORDER = (
    f"(?:を{declaring_forms('命じる 指示する 命令する 下令する 告げる')}|を命ずる?|の?(?:命令|指示"
    f"|号令)を{declaring_forms('出す 下す かける')})"
)
_RETREAT_NOUN = (
    rf"(?:(?:{_PLACE}(?:から|より)|{_SCENE}を){_HOW}{_HOME}?{_MANNER}?{_RETREAT}"
    rf"|(?:{_SCENE}(?:から|より|を)?)?{_HOW}{_HOME}?{_HOW}{_MANNER}?(?:{_RETREAT}|{_LEAVE}))"
)
_JAPANESE_RETREAT = (
    rf"{_RETREAT_NOUN}(?:{NOUN_ENDING}|{_ORDER}|の時間だ|あるのみ"
    rf"|して(?:{declaring_forms('終わる 終える 帰る 帰還する 終了する')}))?"
    rf"|{OWN_CREW}{PAUSE}*+{_RETREAT_NOUN}して(?:ください|下さい|くれ)"
    rf"|{OWN_CREW}[をに]{PAUSE}*+{_RETREAT_NOUN}(?:{declaring_forms('させる')}|{_ORDER})"
    rf"|(?:{OWN_CREW}を)?(?:{_SCENE}(?:から|より))?{_HOW}{_HOME}?(?:{declaring_forms(_GO_HOME)}|引き[上揚]げ(?:だ|です)?)"
    rf"|(?:母港|本拠地|本国)[へに]{declaring_forms('戻る もどる 引き返す')}|{OWN_CREW}を{declaring_forms('退く')}"
    rf"|(?:今回の|この)?(?:航海|ゲーム)を?(?:終了(?:{NOUN_ENDING})?|{declaring_forms('終える 切り上げる')})"
)
_ENGLISH_RETREAT = (
    r"(?:(?:(?:i|we)(?:'re|'m| are| am) )(?:retreating|withdrawing|pulling out|heading home|going home)"
    r"|(?:(?:order|sound|call|declare|begin|signal|beat) (?:an? |the )?)?"
    r"(?:(?:full|general|immediate|tactical|strategic|hasty|orderly) )?(?:retreat|withdrawal)"
    r"|(?:order|tell) (?:the|our|my) (?:crew|fleet|men|party|ships) to (?:retreat|withdraw)"
    r"|withdraw(?: (?:the|our|my|all) (?:crew|fleet|men|party|ships|forces|troops))?|(?<= )(?:retreats|withdraws)"
    r"|retreating|fall back|pull out|(?:head|go|sail|return) (?:back )?home"
    r"|(?:head|go|sail|return) (?:back )?to (?:port|base)"
    r"|end (?:the|this|our) voyage)"
    r"(?>,? (?:now|right now|at once|immediately|for today|here|home|all hands|everyone|men|at full speed"
    r"|in good order|from (?:here|(?:the|this) (?:island|battle|area|field|fight|sea|waters|ruins|cave))"
    r"|to (?:the |our )?(?:port|harbou?r)"
    r"|with (?:the|our) (?:loot|treasure|wounded|cargo)))*+"
)
_RETREATS = f"(?:{_JAPANESE_RETREAT}|{_ENGLISH_RETREAT}){_END}"
_SMALLER = re.compile("引き?[上揚]げ|ひきあげ|引きあげ|離脱|退散|から|より|fall back|from")
_WHOLE = re.compile(rf"{_SCENE}(?:から|より|を|離脱)|{_HOME}|{OWN_CREW}[をは、 ]?引")
_RETREAT_PREAMBLE = re.compile(rf"{_NAME}(?:艇|船|艦|ボート|某)で|{_RETREAT}(?={PAUSE})")

_TARGET_WORD = "(?:達成値|目標値?|難易度|たっせいち)"
_VALUE = rf"[\s:=「『\"(]*+(?P<target>{NUMBER})[」』\")]?\s*+"
_WHICH = r"(?:\([^()?]{1,20}\))?(?:の(?:方|ほう|探索|解析|攻撃|防御|交渉|判定|選択肢|もの|やつ|段階|達成値))?[\s、,]*+"
_CHOOSE_NOUN = "(?:選択|挑戦|チャレンジ|トライ|チョイス|せんたく|ちょうせん)"
_CHOOSE_VERBS = "選ぶ えらぶ 挑む いどむ"
_ATTEMPT_VERBS = "狙う ねらう 試す 試みる 目指す 取る とる 受ける 振る 行く いく 賭ける 決める やる"
_AND_ROLL = (
    f"(?:(?:{joining_forms('する')}|{joining_forms(_CHOOSE_VERBS)}){PAUSE}*+"
    f"(?:(?:ds)?(?:ダイス)?[をで]?{declaring_forms('振る 振り足す 使う 使用する')}|(?:判定|挑戦|宣言)(?:{NOUN_ENDING})?"
    f"|{declaring_forms('挑む')}))"
)
_CHOOSE = (
    f"(?:{_CHOOSE_NOUN}(?:{NOUN_ENDING}|して{declaring_forms('みる')}|{_AND_ROLL})?|{declaring_forms(_CHOOSE_VERBS)}|{_AND_ROLL}"
    f"|{te_form(_CHOOSE_VERBS)}{declaring_forms('みる')}|選ばせて{declaring_forms('もらう いただく')})"
)
_ATTEMPT = (
    f"(?:(?:判定|勝負|採用|指定|決定|宣言|ロール)(?:{NOUN_ENDING})?|{declaring_forms(_ATTEMPT_VERBS)}"
    f"|{te_form(_ATTEMPT_VERBS)}{declaring_forms('みる')}"
    f"|(?<=に)(?:{declaring_forms('する しとく しておく')}|決めた|決めました)"
    "|(?<=[でを])(?:お願い|おねがい)(?:します|いたします|致します)"
    f"|(?:ds)?ダイスを{declaring_forms('振る')})"
)
_ENGLISH_CHOOSE = (
    r"(?:pick|choose|select|attempt|try(?: for)?|go (?:for|with)|aim for|opt for|roll (?:for|against)"
    r"|(?:i|we)(?:'m|'re| am| are) (?:picking|choosing|attempting|going (?:for|with))|take(?= (?:the )?t))"
)
_PICKS = [
    pick + _END
    for pick in (
        rf"{_TARGET_WORD}[はを]?{_VALUE}{_WHICH}[をにでへ]?{PAUSE}*+(?:{_CHOOSE}|{_ATTEMPT})",
        rf"(?!\()(?<!\(){_VALUE}{_WHICH}[をにで]\s*+{_CHOOSE}",
        rf"{_VALUE}の{_TARGET_WORD}[をにで]{_ATTEMPT}",
        rf"{_TARGET_WORD}?{_CHOOSE_NOUN}\s*+:?\s*+{_TARGET_WORD}?{_VALUE}",
        rf"{_ENGLISH_CHOOSE}:? ?(?:the |a )?(?:(?:target|tier|difficulty)(?: number| value| of)?)?{_VALUE}"
        r"(?:target|tier)?(?:,? ?(?:please|now|and roll))?(?=\s*+(?:$|[.!(]))(?!\.[0-9])",
    )
]
_PICK_PREAMBLE = re.compile(
    any_of("探索 解析 研究 開発 偵察 攻撃 防御 交渉 基準 この 今回の")
    + "(?:判定)?(?:の|は|では|で|:)?|判定は|提示された"
    "|(?:一番|いちばん|最も)?(?:高い|低い|難しい|簡単な|安全な|確実な)(?:方の|ほうの)?|真ん中の|最高の|最低の|確実に"
    "|安全策で" + r"|提出値?[はが:]? ?[0-9]{1,9}で?|(?:ds)?ダイス(?:込み)?で|\w{0,12}(?:艇|船|艦|某)で"
)
_MENTIONS_RETREAT = re.compile(
    f"{_RETREAT}|{_LEAVE}|引き?[上揚]げ|引き返|後退|退避|逃げ|逃走|帰[るりろ]"
    r"|\b(?:retreat|withdr[ae]w|fall back|pull out|flee|run away)"
)
_MENTIONS_PICK = re.compile(
    rf"{_TARGET_WORD}\W?[はを]?{NUMBER}|[0-9][をに](?:選|挑)|\b(?:pick|choose|target)\W{{1,2}}[0-9]"
)
_ENGLISH_REASON = re.compile(r",? (?:because|since|as we|due to)\b[^.!\n]*+")
_GLOSS = re.compile(r"\s*+:(.*)")
# A declaration that needs more than these is not plain.
_MOST_SENTENCES = 12
_MOST_CANDIDATES = 6
_MOST_PLACES = 3


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """On first use: these patterns are so long that compiling them would slow the start of every command."""
    return re.compile(pattern)


def read_move(said: str) -> RetreatOrPick | None:
    """The retreat or pick that a declaration plainly makes, judged without the words outside its bracket."""
    if len(said) > LONGEST_PLAIN:
        return None
    said = said.replace("’", "'")
    for match in islice(_candidates(said), _MOST_CANDIDATES):
        is_retreat = match.re.pattern == _RETREATS
        if not _ends_plainly(said[match.end() :], is_retreat=is_retreat):
            continue
        if not is_retreat:
            target = read_number(match["target"])
            # 【2を選択】 more likely means the second. The page proposes that, and asks.
            is_a_place = (target or 0) <= _MOST_PLACES and not re.search(f"{_TARGET_WORD}|target", said)
            return RetreatOrPick(ActionKind.PICK, target) if target and not is_a_place else None
        is_ambiguous = bool(_SMALLER.search(match[0])) and not _WHOLE.search(said)
        # With something else named before it, 引き上げる hauls that up.
        hauls = is_ambiguous and re.match("引|ひき", match[0]) and re.search("[をが]", said[: match.start()])
        return None if hauls else RetreatOrPick(ActionKind.RETREAT, is_ambiguous=is_ambiguous)
    return None


def _candidates(said: str) -> Iterator[re.Match[str]]:
    """Each retreat or pick with nothing but a plain preamble before it."""
    for start, end in islice(_sentences(said), _MOST_SENTENCES):
        for preamble, moves in ((_RETREAT_PREAMBLE, [_RETREATS]), (_PICK_PREAMBLE, _PICKS)):
            for offset in preamble_ends(said[start:end], preamble):
                yield from filter(None, (_compiled(move).match(said, start + offset) for move in moves))


def mentioned_move(said: str) -> ActionKind | None:
    """The move that a writer may have been trying to make."""
    if _MENTIONS_PICK.search(said[:LONGEST_PLAIN]):
        return ActionKind.PICK
    return ActionKind.RETREAT if _MENTIONS_RETREAT.search(said) else None


def _sentences(said: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, up to the first that puts doubt on what follows."""
    start = 0
    for end in SENTENCE_END.finditer(said):
        yield start, end.start()
        sentence = said[start : end.end()]
        if is_doubtful(sentence) or qualifies_next(sentence) or "「" in sentence or "(" in sentence:
            return
        if OTHER_PARTY.search(sentence) and re.search("告|勧|命|叫|要求|呼びかけ|ども|め!", sentence):
            return
        start = end.end()
    yield start, len(said)


def _ends_plainly(rest: str, *, is_retreat: bool) -> bool:
    if gloss := _GLOSS.fullmatch(rest):
        return is_harmless_aside(gloss[1])
    if reason := _ENGLISH_REASON.match(rest):
        return not is_doubtful(rest) and is_plain_ending(rest[reason.end() :], is_retreat=is_retreat)
    if is_doubtful(rest) or "\ufffc" in rest:
        return False
    # After a mere pause the sentence goes on, and only known words may follow: 撤退 準備 is no retreat.
    same_sentence = re.split(r"[(「]", SENTENCE_END.split(rest, maxsplit=1)[0], maxsplit=1)[0].strip(" 、,.")
    repeated = _compiled(_RETREATS).fullmatch(same_sentence.split("、")[-1].strip())
    is_known = repeated or is_harmless_aside(same_sentence) or re.fullmatch(NOUN_ENDING, same_sentence)
    return bool(is_known) and is_plain_ending(rest, is_retreat=is_retreat)
