"""Japanese verb forms, as regular expressions. Word lists are written in dictionary form, between spaces."""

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
    """Longest first, so that a word is never cut short by its own beginning."""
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


def declared(verbs: str) -> str:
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


def joining(verbs: str) -> str:
    """The forms that lead on to another clause: "do this, and"."""
    return f"(?:{te_form(verbs)}|{stem_form(verbs)})"


# What may follow a verbal noun such as 撤退 when it is declared.
DO = (
    f"(?:を?(?:{declared('する')}|いたす|致す|すっぞ|す|して{declared('おく')}|し{declared('とく ちゃう')}"
    f"|させて(?:{declared('もらう いただく 頂く')}))"
    f"|(?:を|の)?(?:宣言|開始|実行|決行|決定|決断|決意|選択|実施|敢行)(?:{declared('する')}|だ|です)?"
    f"|を{declared('行う 行なう おこなう 始める はじめる 選ぶ 決める')}|[にと]{declared('する')}"
    f"|に{declared('移る 入る 決める')}|[でと]{declared('行く いく')}|に決定|[にを]決め(?:た|ました)"
    "|(?:ということで|で|を)?(?:お願い|おねがい)(?:します|いたします|致します)|ということで|で"
    "|だ|です|である|であります|でござる|でございます|じゃあ?|や|っす)"
)
# Sentence-final particles that add only emphasis. か, かな, な and っけ are not among them.
EMPHASIS = "(?:ぞ|ぜ|よ|わよ?|ね|で|のだ|んだ|のじゃ|のです|であります|でござる|っす)?[ーっッぁぃぅぇぉ~〜]*+"
