"""Suggests the check for a declaration, from its main verb: the last in Japanese, the first in English."""

import re
from collections.abc import Callable

from logbook.parser.words import EMPHASIS, NOUN_ENDING, any_of, declaring_forms, joining_forms, stem_form, te_form
from rules.voyage.terms import ActionKind

# For each kind: Japanese verbal nouns, Japanese verbs, English verbs.
_WORDS = {
    ActionKind.SEARCH: (
        "探索 探査 捜索 調査 探検 探険 踏査 物色 発掘 採取 採集 採掘 たんさく サーチ",
        "探す 捜す さがす 探る 調べる しらべる 探し出す 探し回る 見つける 見付ける 漁る 見て回る",
        "search explore investigate seek find hunt.for look.for look.around comb scour survey excavate forage inspect",
    ),
    ActionKind.RESEARCH: (
        "解析 研究 分析 解読 鑑定 解明 検証 翻訳 かいせき けんきゅう",
        "読み解く 解き明かす",
        "research analy[sz]e study decipher decode appraise examine translate identify",
    ),
    ActionKind.DEVELOP: (
        "開発 改造 製造 改良 改修 改装 建造 製作 制作 作成 作製 試作 設計 量産 強化 かいはつ",
        "作る 造る つくる 組み立てる",
        "develop build craft modify upgrade refit manufacture construct invent improve design remodel",
    ),
    ActionKind.SCOUT: (
        "偵察 索敵 斥候 哨戒 監視 偵知 ていさつ",
        "見張る (?:様子|動向|戦力|敵情|陣容)を(?:探|測|計|量)る (?:様子|動向)を(?:窺|伺|うかが)う 戦力を調べる "
        "(?:斥候|偵察[機隊艇]?)を(?:出|飛ば)す (?:斥候|偵察[機隊艇]?)を送る 斥候を放つ",
        "scout reconnoit(?:er|re) recon spy.on patrol observe size.up",
    ),
    ActionKind.ATTACK: (
        "攻撃 砲撃 射撃 銃撃 雷撃 爆撃 突撃 迎撃 反撃 追撃 襲撃 狙撃 奇襲 強襲 急襲 夜襲 撃破 撃沈 撃墜 撃退 斉射 "
        "掃射 発射 発砲 交戦 応戦 戦闘 殲滅 討伐 拿捕 鹵獲 制圧 白兵戦 接舷 体当たり こうげき アタック",
        "撃つ 討つ 戦う 闘う 攻める 襲う 倒す 殴る 斬る 沈める 撃ち込む 撃ち落とす 斬りかかる 切りかかる 斬り込む "
        "襲いかかる 攻め込む ぶっ放す 叩き込む (?:魚雷|矢|砲弾|主砲)を放つ",
        "attack fire open.fire shoot strike assault bombard shell charge fight engage ram torpedo ambush raid sink "
        "counterattack capture",
    ),
    ActionKind.DEFEND: (
        "防御 防禦 防衛 防戦 守備 回避 護衛 死守 ガード ぼうぎょ",
        "守る 護る まもる 防ぐ ふせぐ 避ける よける かわす 躱す 耐える 凌ぐ しのぐ 庇う かばう 受け止める 受け流す "
        "身構える (?:撃|襲|敵)に備える (?:撃|襲|敵)にそなえる (?:守り|守備|防御|防備)を固める (?:守り|防御)を強化する "
        "防御(?:態勢|体勢|姿勢|陣形)を[と取]る 盾を構える",
        "defend guard protect block dodge evade parry brace shield take.cover fortify hold.the.line "
        "prepare.for.(?:an?.|the.)?(?:enemy.)?attack",
    ),
    ActionKind.NEGOTIATE: (
        "交渉 説得 商談 談判 折衝 取引 取り引き 会談 会見 懐柔 こうしょう",
        "値切る 話し合う 掛け合う 説き伏せる 話をつける",
        "negotiate persuade bargain haggle parley convince barter trade",
    ),
    ActionKind.USE: ("使用 利用 発動 起動", "使う つかう 用いる", "use activate apply consume"),
    ActionKind.SELL: (
        "売却 販売 換金 ばいきゃく",
        "(?<!喧嘩を)(?<!恩を)売る 売り払う 売りに出す 売り渡す 売り飛ばす 売りさばく 買い取ってもらう",
        "sell",
    ),
    ActionKind.BUY: (
        "購入 買い物 こうにゅう",
        "(?<!喧嘩を)買う 買い取る 買い付ける 買い込む 買い足す 買い求める 仕入れる",
        "buy purchase",
    ),
}

_GO_ON = "みる おく いく 行く しまう やる くる 回る"
_SET_ABOUT = "試みる 続ける 仕掛ける しかける かける 加える 進める 浴びせる 持ちかける 申し込む 頼む 命じる 行う"
_SET_OUT = "向かう 出る 行く いく 出かける 挑む 臨む 徹する 専念する 挑戦する 取り掛かる かかる 着手する"
_WISH = "たい(?:です|と思います|と思う)?"
_AFTER_TE = f"(?:{declaring_forms(_GO_ON)}|み{_WISH}|ください|下さい|くれ|{declaring_forms('もらう')})"
_AFTER_STEM = (
    f"(?:{_WISH}|に{declaring_forms('行く いく 向かう')}|{declaring_forms('続ける 始める 直す まくる')}|た|ました)"
)
_AFTER_NOUN = (
    f"(?:判定|行動|活動)?(?:{NOUN_ENDING}|を?して{_AFTER_TE}|を?し{_AFTER_STEM}|を{declaring_forms(_SET_ABOUT)}|させ(?:る|ます)"
    f"|[にへ]{declaring_forms(_SET_OUT)}|を?(?:続行|再開|継続|希望)(?:{NOUN_ENDING})?|しようと{declaring_forms('する')})?"
)
_CLAUSE_END = r"(?=\s*+(?:$|[^\w\s・])|\s)"


def _by_kind(name: str, form: Callable[[str, str], str]) -> str:
    """A group for each kind, so that the long endings after it are compiled once and not for every kind."""
    groups = (f"(?P<{kind}_{name}>{form(nouns, verbs)})" for kind, (nouns, verbs, _) in _WORDS.items())
    return f"(?:{'|'.join(groups)})"


def _main_verb() -> re.Pattern[str]:
    """A pattern for a verb that ends a clause. The longer wins: 戦力を探る is scouting, though 探る is searching."""
    forms = (
        _by_kind("noun", lambda nouns, _: any_of(nouns)) + _AFTER_NOUN,
        _by_kind("declared", lambda _, verbs: declaring_forms(verbs)),
        _by_kind("te", lambda _, verbs: te_form(verbs)) + f"{_AFTER_TE}?",
        _by_kind("stem", lambda _, verbs: stem_form(verbs)) + f"{_AFTER_STEM}?",
    )
    return re.compile(f"(?:{'|'.join(forms)}){EMPHASIS}{_CLAUSE_END}")


def _earlier_verb() -> re.Pattern[str]:
    """A pattern for a verb that leads on to another clause, as in 探索して… or 探索し、…."""
    clause = _by_kind(
        "joining", lambda nouns, verbs: f"{any_of(nouns)}を?{joining_forms('する 行う')}|{joining_forms(verbs)}"
    )
    return re.compile(f"{clause}(?:(?<=[てで])(?![きくいも])|つつ|ながら|(?=[、,]))")


_MAIN_VERB, _EARLIER_VERB = _main_verb(), _earlier_verb()
_ENGLISH = "|".join(f"(?P<{kind}>{any_of(english)})" for kind, (_, _, english) in _WORDS.items())
_ENGLISH_LEAD = (
    r"(?:(?:i|we|let'?s|let us|will|shall|(?:i|we)'ll|now|then|first|next|please|all hands|go|try to|attempt to"
    r"|(?:want|would like|am going|are going) to|[a-z]{2,20}ly)[ ,]++){0,5}"
)
_ENGLISH_FIRST = re.compile(rf"{_ENGLISH_LEAD}(?:{_ENGLISH})(?:s|ing)?\b")
_ENGLISH_LATER = re.compile(rf"(?:\b(?:and|then|to)|[,.]) {_ENGLISH_LEAD}(?:{_ENGLISH})\b")
_ENGLISH_NEGATION = re.compile(r"\b(?:not|never|refuse)\b|n't\b")
_PREFIX = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{any_of(f'{n} {e}')})" for kind, (n, _, e) in _WORDS.items()) + r")(?:判定)?\s*+:"
)
_ASIDE = re.compile(r"\([^()]*+\)?|「[^「」]*+」")
_LONGEST_READ = 400


def prefixed_kind(said: str) -> ActionKind | None:
    """The kind that a prefix such as 探索： names. Like all that follows, it takes folded text."""
    return _kind_of(_PREFIX.match(said))


def suggested_kind(said: str) -> ActionKind:
    head, tail = said[:_LONGEST_READ], _ASIDE.sub(" ", said[-_LONGEST_READ:])
    return _english_kind(head) or _japanese_kind(tail) or ActionKind.FREE


def _kind_of(match: re.Match[str] | None) -> ActionKind | None:
    return ActionKind(match.lastgroup.partition("_")[0]) if match and match.lastgroup else None


def _english_kind(said: str) -> ActionKind | None:
    first = _kind_of(_ENGLISH_FIRST.match(said))
    if first not in (None, ActionKind.USE) or _ENGLISH_NEGATION.search(said):
        return first
    return _kind_of(_ENGLISH_LATER.search(said)) or first


def _japanese_kind(said: str) -> ActionKind | None:
    main = [_kind_of(match) for match in _MAIN_VERB.finditer(said)]
    # In 縄を使って崖を登る the rope is only a means.
    kinds = main or [kind for kind in map(_kind_of, _EARLIER_VERB.finditer(said)) if kind is not ActionKind.USE]
    return kinds[-1] if kinds else None
