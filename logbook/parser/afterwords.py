"""Whether the words after a retreat or a pick leave it standing. Everything here takes folded text.

They do not if they carry its sentence on, or if a later sentence points back at it. Both are told by grammar.
"""

import re

from logbook.parser.clauses import OTHER_PARTY, OWN_CREW, hangs, is_doubtful, is_lead, trimmed
from logbook.parser.labels import STAT, is_record
from logbook.parser.verbs import DO, EMPHASIS

SENTENCE_END = re.compile(r"[。!?\n]++|(?<!\.)\.(?:\s|$)")

_COURTESY = (
    "お疲|おつ|乙|ありがと|有難|有り難|どうも|よろしく|宜しく|お願い|おねがい|お世話|お先|また|以上|失礼|さらば|さよ"
    r"|すみません|ごめん|今回は|今日は|本日は|楽し|w++(?![a-z])|orz|ノシ|m\(_"
    r"|(?:thanks?|gg|good|bye|see you|please|sorry|well played)\b"
)
_POLITE = re.compile(rf"\W*+(?:{_COURTESY})|.*(?:お願い|よろしく|ありがと|お疲|thank)")
_GESTURE = re.compile(
    rf"(?:{_COURTESY}).*|.{{0,3}}[笑泣涙汗]|涙目|敬礼|急げ|急ぐぞ|ため息|確定|撤退|retreat|sigh|salutes?"
    r"|.*(?:つつ|ながら)|[ωдノシ゚m_\W]*+"
)
_REASON = re.compile(
    rf"(?:.*(?:ので|ため|為|から|につき|ゆえ|切れ|不足|完了|達成|限界)(?:です)?|{OWN_CREW}|(?:out of|low on) .*)\W*+"
)
_DOUBTING_SIGN = re.compile("[×✕✖❌❎❓❔🚫🙅🤔←↑△](?![0-9])")
_UNSETTLED = re.compile(r"\W*+(?!(?:we|i|the|that was|it was) )[a-z]|.*(?:(?<!が)ない|ません|無理|\bnot\b|n't)")
_FIGURE = re.compile(rf"{STAT}|提出|ダイス|成功率|確率|判定|\bds\b")
_ASIDE = re.compile(r"\s*+(?:\(([^()\n]*+)\)?|※([^\n]*+))")
_AFFIRMATION = re.compile(
    rf"\s*+(?:(?:こと[にと](?:します|する|した|しました)|{DO}){EMPHASIS}w*+(?!\w)"
    r"|(?:now|it is|then|at once|immediately)\b(?! *+[a-z]))"
)
_SPEECH = re.compile('「[^「」]*+」|『[^『』]*+』|"[^"\n]*+"|“[^“”]*+”')
_STARTS_AFRESH = re.compile(rf"$|(?![\s.!、,*_]*+(?:[?/|=:`]|~~))\W|{_COURTESY}")
# A particle or an inflection, with which no new sentence begins.
_CARRIES_ON = re.compile(
    "は(?!い|っ|じ|ぁ|あ|や)|が(?!ん)|を|に(?![ぎげこやん])|の(?![んどこ])|か(?![えくんっわ]|なり)|って|なんて|など"
    "|な[らわ]|だ(?:っ|と|ろ|なん)|でした|でしょ|ですか"
    "|で(?:は(?![、, ま])|いい|良|よ[いろ]|大丈夫|合|あっ|き)|じゃ(?:な|あり)"
    "|と(?!りあえず|もかく|にかく|ても|いうわけで|いうことで)"
    "|し(?:ない|ま[せすし]|な[くけ]|た|て|よう|ちゃ)|す[るべ]|せず|さ[せれ]|も(?![うっど]|し[よ良])|や(?:め|ら)|べき"
    "|みたい|っぽ"
    r"|(?:is|was|isn't|would|might|may|could|should|means|ends|does|or|only|as soon|after|before|not|next|later|soon)\b"
)
# A "but", a "that", or a bare question or denial, which has nothing else to be about.
_POINTS_BACK = re.compile(
    "[↑←]|先に|その前|だが|しかし|でも|けど|いや|いえ|やっぱ|やはり|ただし|但し|そんな|それ(?!で|じゃ|から|にし)|その(?!まま|後|あと)"
    "|これ(?!で|以上|にて|より|から)|.*(?:今|いま|さっき)の(?![とう])"
    "|[^はがもを]*(?:ない|ません|ねえ|かな?)$|.*(?<![すんう])か$|.*(?:撤退|退却|選択)は?し(?:ない|ません)"
    r"|(?:but|no|nope|wait|actually|maybe|perhaps|unless|only)\b"
)
_TAKEN_BACK = re.compile(
    "嘘|ウソ|冗談|なんちゃって|なんてね|なーんて|取り?消|撤回|キャンセル|訂正|誤爆|間違[えい](?!な)|保留|迷[っいう]て|悩[んみむ]"
    r"|どちら(?![のも])|どっち(?![のも])|\b(?:kidding|jk|joking|never ?mind|scratch that|cancel|on second thought)\b"
)
# After a retreat, whatever the writer goes on to do is more play, unless it is done at home or is a farewell.
_WILL_DO = re.compile(
    "(?:[^がは]|[私俺僕々らちにで回日度次]は)*(?:ます|[^ぁ-ん][ぁ-ん]?[うくぐすつぶむる])(?<!です)[ねよぞぜ]?|.*作戦です"
)
_AT_HOME = re.compile("港|帰|家|故郷|修理|売|市場|バザール|報告|リザルト|次[回の]|今度|また[遊よ]|思いま|助かり|ござい")
# The writer means to come back, or what follows is a value in a form, such as 損害3以上.
_PLAYS_ON = re.compile(r"再(?!会)|もう一度|続[け行]|.[0-9][人名割%]?(?:以[上下]|未満)|\b(?:again|regroup|resume)")
# A condition with no deed of its own hangs on the move: 海図が使えたらお願いします, 無理なら8で.
_NO_DEED = re.compile("(?:お願い\\w*|おねがい\\w*|ですが|けど|発動|[0-9]で)$")
_FRAGMENT = re.compile(r"[^ぁ-んa-z]*[一-鿿0-9]|.*の[一-鿿]{1,4}")


def is_harmless_aside(aside: str) -> bool:
    """A gesture, a courtesy, a reason or a sum, as in 撤退（弾切れのため）."""
    aside = aside.strip()
    if is_doubtful(aside) or _TAKEN_BACK.search(aside) or _DOUBTING_SIGN.search(aside):
        return False
    if _GESTURE.fullmatch(aside) or is_record(aside) or (_REASON.fullmatch(aside) and is_lead(f"{aside} ")):
        return True
    return bool(_FIGURE.search(aside)) and not OTHER_PARTY.search(aside)


def leaves_standing(after: str, *, is_retreat: bool) -> bool:
    """`after` runs from the end of the declaration through the next few lines."""
    rest, _, below = after.partition("\n")
    while step := _AFFIRMATION.match(rest) or _ASIDE.match(rest):
        if step.re is _ASIDE and not is_harmless_aside(step[1] or step[2] or ""):
            return False
        rest = rest[step.end() :]
    end = SENTENCE_END.search(unquoted := _SPEECH.sub("。", rest))
    if not _STARTS_AFRESH.match(rest) or not _is_settled(unquoted[: end.end() if end else None]):
        return False
    following = sentences_in(f"{rest}\n{below}")[:4]
    if following and _CARRIES_ON.match(trimmed(following[0])):
        return False
    return not any(_casts_doubt(sentence, is_retreat=is_retreat) for sentence in following)


def sentences_in(prose: str) -> list[str]:
    """What the writer says, leaving out what characters say."""
    return [words for part in SENTENCE_END.split(_SPEECH.sub("。", prose)) if (words := part.strip())]


def is_small_talk(sentence: str) -> bool:
    """A courtesy, a gesture, a reason or a sum: nothing that the fleet does."""
    return bool(_POLITE.match(sentence)) or is_harmless_aside(trimmed(sentence))


def _is_settled(tail: str) -> bool:
    """What is left of the declaration's sentence after a pause. In English, only a new subject starts afresh."""
    if re.match(rf"\W*+(?:{_COURTESY})", tail) or re.match(r"\s*+\+", tail):
        return True
    return not _DOUBTING_SIGN.search(tail) and (is_record(tail) or not (is_doubtful(tail) or _UNSETTLED.match(tail)))


def _casts_doubt(sentence: str, *, is_retreat: bool) -> bool:
    words = trimmed(sentence)
    if sentence.startswith(("↑", "←")) or sentence.count("【") > sentence.count("】") or _TAKEN_BACK.search(words):
        return True
    if is_retreat and _PLAYS_ON.search(words):
        return True
    if is_doubtful(words) and _NO_DEED.search(words) and not _AT_HOME.search(words):
        return True
    if is_small_talk(sentence) and "今の" not in words:
        return False
    if is_retreat and _WILL_DO.fullmatch(words) and not _AT_HOME.search(words):
        return True
    return bool(_POINTS_BACK.match(words) or (is_retreat and _FRAGMENT.fullmatch(words))) or hangs(sentence)
