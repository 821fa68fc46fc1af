"""Whether the words after a retreat or a pick leave it standing. Everything here takes folded text."""

import re

from logbook.parser.clauses import OTHER_PARTY, OWN_CREW, hangs, is_doubtful, is_lead, trimmed
from logbook.parser.labels import STAT, is_record
from logbook.parser.verbs import DO, EMPHASIS

SENTENCE_END = re.compile(r"[。!?\n]++|(?<!\.)\.(?:\s|$)")

_COURTESY = (
    "お疲|おつかれ|おつ|乙|ありがと|有難|有り難|どうも|よろしく|宜しく|お願い|おねがい|お世話|お先|また|以上|失礼"
    "|さらば|さよ"
    r"|すみません|ごめん|今回は|今日は|本日は|楽し|w++(?![a-z])|orz"
    r"|(?:thanks?|gg|good|bye|see you|please|sorry|well played)\b"
)
_GESTURE = re.compile(
    rf"(?:{_COURTESY}).*|.{{0,3}}[笑泣涙汗]|涙目|敬礼|急げ|急ぐぞ|ため息|溜息|確定|決定|本気|撤退|retreat|sigh|salutes?"
    rf"|.*(?:つつ|ながら)"
    r"|[ωдノシ゚m_\W]*+"
)
_REASON = re.compile(
    rf"(?:.*(?:ので|ため|為|から|につき|ゆえ|切れ|不足|完了|達成)(?:です)?|{OWN_CREW}|(?:out of|low on) .*)\W*+"
)
_DOUBTING_SIGN = re.compile("[×✕✖❌❎❓❔🚫🙅🤔←↑](?![0-9])")
_UNSETTLED = re.compile(r"\W*+(?!(?:we|i|the|that was|it was) )[a-z]|.*(?:(?<!が)ない|ません|無理|\bnot\b|n't)")
_FIGURE = re.compile(rf"{STAT}|提出|ダイス|成功率|確率|判定|\bds\b")
_ASIDE = re.compile(r"\s*+(?:\(([^()\n]*+)\)?|※([^\n]*+))")
_AFFIRMATION = re.compile(
    rf"\s*+(?:(?:こと[にと](?:します|する|した|しました)|{DO}){EMPHASIS}w*+(?!\w)"
    r"|(?:now|it is|then|at once|immediately)\b(?! *+[a-z]))"
)
_NEXT_DECLARATION = re.compile(
    r"[\s、,→]*+(?:して|し、|そして|それから|その後|そのあと|and|then)?[\s、,]*+【[^【】]*+】"
)
_SPEECH = re.compile('「[^「」]*+」|『[^『』]*+』|"[^"\n]*+"|“[^“”]*+”')
_STARTS_AFRESH = re.compile(rf"$|\W|{_COURTESY}")
# The start of something that can only be the rest of the declaration's own sentence.
_CARRIES_ON = re.compile(
    "は(?!い|っ|じ|ぁ|あ|や)|が(?!ん)|を|に(?![ぎげこやん])|の(?![んどこ])|か(?![えくんっわ]|なり)|って|なんて|など"
    "|なら|だ(?:っ|と|ろ|なん)|でした|でしょ|ですか"
    "|で(?:は(?![、, ま])|も(?![、, ])|いい|良|よ[いろ]|大丈夫|合|あっ|き)|じゃ(?:な|あり)"
    "|と(?!りあえず|もかく|にかく|ても|いうわけで|いうことで)"
    "|し(?:ない|ま[せすし]|な[くけ]|た|て|よう|ちゃ)|す[るべ]|せず|さ[せれ]|も(?![うっど]|し[よ良])|や(?:め|ら)|べき"
    "|みたい|っぽ|以外|禁止|不可|準備|前に"
    r"|(?:is|was|isn't|would|might|may|could|should|means|ends|does|or|only|as soon|after|before|not|next|later|soon)\b"
)
_TAKEN_BACK = re.compile(
    "嘘|うそ(?![うく])|ウソ|冗談|なんちゃって|なんてね|なーんて|取り?消|撤回|キャンセル|訂正|誤爆|間違[えい](?!な)"
    "|保留|未定|検討中|迷[っいう]"
    "|悩[んみむ]|どちら(?![のも])|どっち(?![のも])|どれ[にが]|やっぱり?[、, ]?(?:やめ|止め|[なナ無][しシ]|続)"
    "|ただし|但し|仮の|例です|書き方|と書[くけい]|まだ(?:しな|しませ|決|先)"
    "|(?:場合|とき|時|たら|なら)(?:のみ|だけ|に限|の話|です)|(?:撤退|退却|選択|それ)は?し(?:ない|ません)"
    "|という(?:のは|手|案)|(?:今|いま|さっき|上)の[は、 ]?[なナ無][しシ]|(?:わけ|訳)が?(?:ある|あり|な[いか]|無い|ねえ)"
    "|やっぱり?.{0,12}(?:続[け行]|残[るり]|進[むみ])|最後の手段|[頭裏]を(?:よぎ|過ぎ|かすめ)|首を(?:横に)?振"
    "|(?:思い|踏み)(?:とど|留|止)ま|思い直"
    r"|\b(?:kidding|jk|joking|never ?mind|scratch that|cancel|on second thought|not (?:yet|really|now)|only (?:if|when)"
    r"|which|unless)\b"
)
_SECOND_THOUGHT = re.compile(
    r"(?:いや|いえ|なし|無し|だめ|ダメ|待[って]|ちょっと待|どうしよう|(?:no|nope|wait|maybe|perhaps|right)\W*+$)"
    "|(?:これ|それ|そんな|わけ|訳).{0,8}(?:ない|ません|ねえ|ねー)"
    "|(?:これ|それ)?で?(?:いい|良い|よい|よろしい|大丈夫|可能|あり|でき|出来).{0,6}(?:か|の|かな)$"
    "|.{0,8}(?:予定|つもり|かも)(?:です|だ)?$"
    "|(?:だが|しかし|でも|断じて|もちろん)?[、, ]?(?:お?断[るり]|却下|論外|拒否|あり[え得][なんま]"
    "|(?:否|まさか|嫌だ|イヤだ)$)"
    "|誰が.{0,8}か|.{0,8}(?:もの|もん|てたまる)か"
)


def is_harmless_aside(aside: str) -> bool:
    """A gesture, a courtesy, a reason or a sum, as in 撤退（弾切れのため）."""
    aside = aside.strip()
    if is_doubtful(aside) or _TAKEN_BACK.search(aside) or _DOUBTING_SIGN.search(aside):
        return False
    if _GESTURE.fullmatch(aside) or is_record(aside) or (_REASON.fullmatch(aside) and is_lead(f"{aside} ")):
        return True
    return bool(_FIGURE.search(aside)) and not OTHER_PARTY.search(aside)


def leaves_standing(after: str) -> bool:
    """`after` runs from the end of the declaration through the next few lines."""
    rest, _, below = after.partition("\n")
    while step := _AFFIRMATION.match(rest) or _ASIDE.match(rest) or _NEXT_DECLARATION.match(rest):
        if step.re is _ASIDE and not is_harmless_aside(step[1] or step[2] or ""):
            return False
        if step.re is _NEXT_DECLARATION and _takes_back(step[0].partition("【")[2]):
            return False
        rest = rest[step.end() :]
    if not _STARTS_AFRESH.match(rest) or re.match(r"[\s.!、,*_]*+[?/|=:]", rest):
        return False
    end = SENTENCE_END.search(unquoted := _SPEECH.sub("。", rest))
    if not _is_settled(unquoted[: end.end() if end else None]):
        return False
    following = [words for part in SENTENCE_END.split(_SPEECH.sub("。", f"{rest}\n{below}")) if (words := part.strip())]
    if following and (_CARRIES_ON.match(trimmed(following[0])) or (following[0][0] in "(※" and hangs(following[0]))):
        return False
    if following and "【" not in after and len(following) == 1 and hangs(following[0]) and not _is_polite(following[0]):
        return False
    return not any(_takes_back(sentence) for sentence in following[:4])


def _is_settled(tail: str) -> bool:
    """What is left of the declaration's sentence after a pause. In English, only a new subject starts afresh."""
    if re.match(rf"\W*+(?:{_COURTESY})", tail) or is_record(tail) or re.match(r"\s*+\+", tail):
        return True
    return not (is_doubtful(tail) or _DOUBTING_SIGN.search(tail) or _UNSETTLED.match(tail))


def _takes_back(sentence: str) -> bool:
    if sentence.startswith(("↑", "←")):
        return True
    return bool(_TAKEN_BACK.search(sentence) or _SECOND_THOUGHT.match(trimmed(sentence)))


def _is_polite(sentence: str) -> bool:
    return bool(re.search("お願い|よろしく|ありがと|よければ|良ければ|thank", sentence))
