"""Judges whether the words before and after a retreat or a pick leave it plain and unconditional.

What may come before one is an allow-list, so unknown wording fires nothing. Reasons and neighbouring sentences can
hold any words, and are searched for signs of doubt. Everything here takes folded text.
"""

import re
from collections.abc import Iterator

from logbook.parser.words import EMPHASIS, NOUN_ENDING, STAT, any_of, is_stats_or_dice, joining_forms

# Text longer than this is never a plain declaration, which also bounds the work of every pattern here.
LONGEST_PLAIN = 300
# Nor is one that follows more fillers and reasons than this. Each of them costs a scan of the sentence.
_MOST_PREAMBLES = 20
# Stands for a finished declaration or speech earlier in the sentence.
EARLIER_PHRASE = "§"
PAUSE = r"[\s、,.・~〜―—*_-]"

OWN_CREW = (
    "(?:(?:我が|わが|我らが|うちの|自分の|味方の?)?"
    + any_of(
        "全軍 全艦 全船 全隊 全部隊 全艦隊 全船団 全員 総員 各員 各艦 一同 部隊 艦隊 船団 隊 軍 兵 部下 乗員 "
        "自軍 本艦 本船 本隊 当艦 当方 上陸部隊 上陸隊 派遣部隊 探索隊 調査隊 我々 われわれ 我ら われら 我 私 わたし "
        "僕 俺 自分 こちら みんな 皆 みな 皆さん 野郎ども 野郎共 者ども お前ら おまえら お前 諸君 乗組員 船員 隊員"
    )
    + "(?:たち|達|ら|一同)?)"
)
OTHER_PARTY = re.compile(
    "敵|賊|相手|先方|向こう|彼|奴|やつら|あいつ|連中|住民|島民|族|魔物|怪物|商船|商人|友軍|npc|某"
    r"|\b(?:enem|pirate|foe|they|he\b|she\b|native|raider)"
)
_CONDITION = (
    "(?:(?:状況|戦況|結果|天候|出目|展開|必要|判定)により|"
    "(?<!さよう)(?<!さよ)なら(?!な|ず|ぬ)ば?|[たっ]ら(?!し)|んだら|[えけげせてねべめれ]ば|なきゃ|場合|ばあい|次第"
    "|しだい"
    "|際|とき|時点|[のたるい]時|(?:失敗|成功|遭遇|発見|敗北|被弾|緊急|危険|不利)時|限り|以[上下]で|未満で|よって"
    "|応じて|ようで)"
)
_TENTATIVE = (
    "もし|仮に|万一|万が一|いざ|かも|だろう|でしょう|らしい|そうだ|予定|つもり|検討|候補|保留|未定"
    "|いったん|一旦|一時|ふり|フリ|偽装|見せかけ|冗談|嘘|うそ|ウソ|明日|あした|次回|前回|昨日|来週|いずれ|いつか|あとで|後で"
    "|次の?(?:ターン|手番)|最悪|予備"
    "|と言|って言|と書|って書|と聞|とのこと"
)
_DOUBT = re.compile(
    rf"{_CONDITION}|{_TENTATIVE}|\?|\b(?:if|unless|when(?:ever)?|once|until|should|in case|provided|otherwise|else"
    r"|maybe|perhaps|might|may|would|could|suppose|pretend|feign|later|tomorrow|example|said|says?)\b"
)
_QUALIFIES_NEXT = re.compile(
    rf"(?:{_CONDITION}(?:に?は|に|で|のみ|だけ|の(?:行動|方針|対応))?(?:以下|次|下記)?(?:の通り|のとおり|を行う|です)?"
    r"|[うくすつるい]と|さもなくば|または|もしくは|あるいは|それとも|(?<![例])例|例文|書き方|見本|条件"
    r"|(?:どれ|どちら|いずれ)か(?:です)?|以下はしません|選択肢|候補|(?:案|予定)(?:です|だ)?|はこう(?:です|だ)"
    r"|前回(?:の\w{1,6})?|仮に|もし|ように(?:書|入力)\w{1,8}"
    r"|\b(?:or|otherwise|else|example|e\.g|options?|plan [a-c]|last time|not|never|don't|won't))$"
    r"|^(?:もしも?(?!もし)|仮に|万一|万が一|例えば|たとえば|(?:if|unless|in case|should|suppose|for example)\b)"
    r"|^条件|^(?:when|once|on (?:a )?(?:failure|success))\b"
)
_OTHERS_HEADING = re.compile(r"[^ぁ-ん\s]{0,6}(?:敵|賊|艦隊|船団|軍|艦|船|側)")
_SUBJECT_LAST = re.compile(r"(?:[はがも]|の(?:行動|宣言|番)|\bwill)$")

_TIME = "ここ 今 いま 今回 今日 本日 今夜 今宵 今度 この場"
_FILLER = any_of(
    "では それでは じゃあ じゃ それじゃあ それじゃ よし よーし さあ さて ええい はい うん ええ うむ まあ あー うーん "
    "くっ くそ ちっ おい えっと ん ということで というわけで そんなわけで だから ですから よって "
    "したがって 従って ゆえに 以上 以上で これで これにて これより ここで ここらで ここいらで この辺で このへんで "
    "この辺りで ここまで ここまでで ここまでにして 現時点で 現時刻をもって ただちに 直ちに すぐ すぐに 今すぐ "
    "いますぐ 今から 即 即時 即刻 即座に 至急 速やかに すみやかに 急いで 急ぎ さっさと とっとと 早く 早々に もう "
    "そろそろ ひとまず とりあえず 取り敢えず 素直に おとなしく 大人しく 潔く 無難に "
    "堅実に 安全に 慎重に 思い切って あえて 敢えて 迷わず もちろん 当然 やはり やっぱり やっぱ 改めて あらためて "
    "このまま そのまま 予定通り 予定どおり やむなく やむを得ず やむをえず 仕方なく しかたなく 仕方ない しかたない "
    "しょうがない やむを得ない 無念 残念 無理せず 無理をせず 無理はせず 深追いせず 欲張らず "
    "そして それから その後 そのあと そのあとで その後で その上で 最後に 次に 続いて 了解 了解です 了解しました 承知 "
    "承知しました わかりました 分かりました すみません ごめんなさい ありがとうございます ありがとうございました "
    "お疲れさまでした お疲れ様でした お疲れさまです お疲れ様です 全力で 全速で 全速力で 今のうちに 無事 満場一致で "
    "強気に 欲張って 頑張って ダメ元で ダメもとで 一か八か マスター master gm "
    "安全第一で やむを得ん"
)
_ENGLISH_FILLER = (
    r"(?:ok(?:ay)?|all ?right|right|well|very well|fine|yes|understood|got it|thanks|thank you|so|then|and|now|please"
    r"|finally|after that|enough|sadly|reluctantly|quickly|immediately|hereby|just"
    r"|(?:i|we)(?:'ll| (?:choose|decide) to)?|will|shall"
    r"|let'?s|let us|(?:it's )?time to|all(?: (?:hands|ships|units|forces))?|everyone|everybody|men|crew"
    r"|(?:the|our|my) (?:fleet|crew|party|ships))\b"
)
_WINDING_UP = joining_forms(
    "持つ 連れる 抱える 担ぐ 積む 積み込む 乗せる 載せる 乗る 乗り込む まとめる 諦める あきらめる 切り上げる 終える "
    "打ち切る 離れる 戻る 使う やめる 止める 捨てる 引く 張る 上げる 揚げる 畳む 返す 告げる 決める 取る とる 信じる "
    "賭ける 考える 収容する 回収する 中止する 中断する 終了する 断念する 放棄する 反転する 回頭する 転進する 満足する "
    "判断する 優先する 考慮する 撤収する"
)
_NOUN = r"[^\s、,。!?()「」:をがはも§]"
_FIXED_PREAMBLES = [
    re.compile(lead)
    for lead in (
        rf"{PAUSE}++|\(|[→⇒]|{_FILLER}|{_ENGLISH_FILLER}",
        rf"{any_of(_TIME)}(?:のところ)?は",
        rf"{OWN_CREW}(?:に告ぐ|に通達|[はもで]|そろって|揃って)?",
        rf"{EARLIER_PHRASE}(?:を?し(?:て(?:から)?|ます|た(?:後|あと|上|うえ)で?)?|の(?:後|あと)[にで]?)?",
        r"(?:行動宣言|行動|宣言|航海日誌|選択|action|declaration)\s*+(?::|は)",
    )
]
_REASON_PREAMBLES = [
    re.compile(lead)
    for lead in (
        r".+?(?:ので|んで(?=[、, ])|(?:だ|です|ます|ません|[たいる])から|ために?|の為|につき|により|ゆえに?"
        r"|と判断して?|と見て)",
        r".+?(?:ですが|だが|ますが|いが|たが|けれども?|けど|(?:[たいだ]|です)し(?![ぁ-ん])|つつ|ながら)",
        r".+?(?:です|ます|ました|ません|(?<!ま)だ|い|った|した|無理|限界|十分|充分|完了|終了|達成|切れ|危険)(?:ね|な"
        r"|よ)?(?=[、, .])",
        rf"(?:{_NOUN}{{1,6}}(?:切れ|不足)|これ以上は?(?:無理|危険))で?",
        rf"(?:{_NOUN}{{1,12}}[をにはと]){{0,2}}{_WINDING_UP}",
        r".+?[ ,](?:so|therefore)\b",
        r"(?:out of|low on|no more|too|we're|we are|we have|it's|it is|that's|this is|since|because)\b[^,;]++[,;]",
    )
]
# The topic of a reason is also the subject of what follows it: in 敵は弾切れなので撤退 it is they who go.
_TOPIC = re.compile("は(?![っやじずいぐ])")
_HARMLESS_TOPIC = re.compile(
    f"(?:{OWN_CREW}|"
    + any_of(
        f"{_TIME} 以上 これ それ 続行 継続 探索 調査 戦闘 交渉 目的 目標 任務 用 用事 宝 成果 収穫 勝ち目 弾 "
        "弾薬 燃料 食料 損害 被害 状況 深追い 長居 無理 危険 値 失敗 で に て と の"
    )
    + ")$"
)
_THREAT = re.compile("強|多|来|迫|近|増|現|優勢|手ごわ|いな|いる|硬|堅|倒|撃破|見つか|追っ|去っ|退し|逃げた")
_ACTS = re.compile(r"[がも]|:")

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
    rf"\s*+(?:(?:こと[にと](?:します|する|した|しました)|{NOUN_ENDING}){EMPHASIS}w*+(?!\w)"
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
# A condition with no action of its own applies to the retreat or pick: 海図が使えたらお願いします, 無理なら8で.
_NO_DEED = re.compile("(?:お願い\\w*|おねがい\\w*|ですが|けど|発動|[0-9]で)$")
_FRAGMENT = re.compile(r"[^ぁ-んa-z]*[一-鿿0-9]|.*の[一-鿿]{1,4}")


def is_doubtful(text: str) -> bool:
    return bool(_DOUBT.search(text))


def qualifies_next(sentence: str) -> bool:
    """Whether a sentence makes what comes next a consequence, an example or someone else's deed."""
    words = _trimmed(sentence[-LONGEST_PLAIN:])
    if _QUALIFIES_NEXT.search(words):
        return True
    subject_last = _SUBJECT_LAST.search(words) or _OTHERS_HEADING.fullmatch(words) or sentence.rstrip().endswith(":")
    return bool(subject_last and OTHER_PARTY.search(words))


def _trimmed(text: str) -> str:
    """The text without the punctuation and space at its ends."""
    words = re.search(r"\w(?:.*\w)?", text, re.DOTALL)
    return words[0] if words else ""


def preamble_ends(sentence: str, extra: re.Pattern[str] | None = None) -> Iterator[int]:
    """Every offset up to which the sentence holds only what may come before a plain declaration."""
    plain_leads = [*_FIXED_PREAMBLES, extra] if extra else _FIXED_PREAMBLES
    waiting, seen = [0], {0}
    while waiting:
        start = waiting.pop()
        yield start
        if len(seen) > _MOST_PREAMBLES:
            continue
        ends = {match.end() for lead in plain_leads if (match := lead.match(sentence, start))}
        ends |= {
            match.end() for lead in _REASON_PREAMBLES if (match := lead.match(sentence, start)) and _is_fact(match[0])
        }
        waiting += ends - seen
        seen |= ends


def is_plain_preamble(text: str, extra: re.Pattern[str] | None = None) -> bool:
    return len(text) in preamble_ends(text, extra)


def _is_fact(clause: str) -> bool:
    """Whether a reason or a side action is certain, and leaves the writer as the one who acts."""
    if is_doubtful(clause) or any(mark in clause for mark in "【】「」\ufffc"):
        return False
    if not all(_HARMLESS_TOPIC.search(clause, 0, topic.start()) for topic in _TOPIC.finditer(clause)):
        return False
    party = OTHER_PARTY.search(clause)
    return not (party and _ACTS.search(clause, party.end())) or bool(_THREAT.search(clause))


def is_harmless_aside(aside: str) -> bool:
    """Whether an aside is only a gesture, a courtesy, a reason or a sum, as in 撤退（弾切れのため）."""
    aside = aside.strip()
    if is_doubtful(aside) or _TAKEN_BACK.search(aside) or _DOUBTING_SIGN.search(aside):
        return False
    if (
        _GESTURE.fullmatch(aside)
        or is_stats_or_dice(aside)
        or (_REASON.fullmatch(aside) and is_plain_preamble(f"{aside} "))
    ):
        return True
    return bool(_FIGURE.search(aside)) and not OTHER_PARTY.search(aside)


def is_plain_ending(after: str, *, is_retreat: bool) -> bool:
    """Whether the words after a retreat or a pick neither carry its sentence on nor cast doubt on it.

    `after` runs from the end of the declaration through the next few lines.
    """
    rest, _, below = after.partition("\n")
    while step := _AFFIRMATION.match(rest) or _ASIDE.match(rest):
        if step.re is _ASIDE and not is_harmless_aside(step[1] or step[2] or ""):
            return False
        rest = rest[step.end() :]
    end = SENTENCE_END.search(unquoted := _SPEECH.sub("。", rest))
    if not _STARTS_AFRESH.match(rest) or not _is_plain_sentence_end(unquoted[: end.end() if end else None]):
        return False
    following = sentences_in(f"{rest}\n{below}")[:4]
    if following and _CARRIES_ON.match(_trimmed(following[0])):
        return False
    return not any(_casts_doubt(sentence, is_retreat=is_retreat) for sentence in following)


def sentences_in(prose: str) -> list[str]:
    """The sentences of a text, without quoted speech."""
    return [words for part in SENTENCE_END.split(_SPEECH.sub("。", prose)) if (words := part.strip())]


def is_small_talk(sentence: str) -> bool:
    """Whether a sentence is a courtesy, a gesture, a reason or a sum, and so nothing that the fleet does."""
    return bool(_POLITE.match(sentence)) or is_harmless_aside(_trimmed(sentence))


def _is_plain_sentence_end(tail: str) -> bool:
    """Whether the rest of the declaration's sentence raises no doubt. In English, it must begin with a new subject."""
    if re.match(rf"\W*+(?:{_COURTESY})", tail) or re.match(r"\s*+\+", tail):
        return True
    return not _DOUBTING_SIGN.search(tail) and (
        is_stats_or_dice(tail) or not (is_doubtful(tail) or _UNSETTLED.match(tail))
    )


def _casts_doubt(sentence: str, *, is_retreat: bool) -> bool:
    words = _trimmed(sentence)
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
    return bool(_POINTS_BACK.match(words) or (is_retreat and _FRAGMENT.fullmatch(words))) or qualifies_next(sentence)
