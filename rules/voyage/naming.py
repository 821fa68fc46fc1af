"""Which of the fleet's items a declaration names, and what role each has in it.

【砲艇2隻で海賊船を攻撃する】 names two gunboats to act, and 【敵の砲艇を攻撃する】 names none.
The answer is a default: the Master sees it while ruling, and can change it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.names import respell
from rules.text import fold
from rules.voyage.formation import Slot
from rules.voyage.terms import ActionKind, Kind

FLAGSHIP_WORDS = ("旗艦", "flagship")
DEALINGS = (ActionKind.SELL, ActionKind.BUY)


class Role(Enum):
    # 砲艇で, 砲艇を出す, "with the gunboat".
    MEANS = auto()
    # 砲艇が, or a name that stands alone.
    SUBJECT = auto()
    # 旗艦以外, "without the flagship".
    STAYS_OUT = auto()
    # A target, or something of another party's.
    OTHER = auto()


@dataclass(frozen=True)
class Mention:
    """A name in a declaration. It means those of `candidates` that have its `numbers`, or `count` of them, or all."""

    candidates: tuple[Slot, ...]
    numbers: tuple[int, ...]
    count: int | None
    start: int
    end: int
    role: Role = Role.OTHER

    @property
    def acts(self) -> bool:
        return self.role in (Role.MEANS, Role.SUBJECT)

    @property
    def meant(self) -> list[Slot]:
        return [slot for slot in self.candidates if not self.numbers or (slot.number or 1) in self.numbers]


_KANJI = dict(zip("一二三四五六七八九十", range(1, 11), strict=True))
_WORDS = dict(zip("one two three four five six seven eight nine ten".split(), range(1, 11), strict=True))  # noqa: SIM905
_VALUES = _KANJI | _WORDS | {"a": 1, "an": 1}
_DIGITS = "[0-9]{1,4}(?![0-9])"
_NUMBER = rf"(?:{_DIGITS}|[{''.join(_KANJI)}])"
_COUNTER = "[隻艘台機両輌個門基本枚つ丁挺体名人]"
_ORDINAL = "(?:号|番)[艦艇機車船]?"
# A number with one of these after it counts something else: 2回, 3方向, 2d6.
_OWN_NUMBER = (
    rf"(?:(?:#|no\.?)\s*)?\(?{_DIGITS}\)?(?!{_COUNTER}|[回度発方手日時分d])(?:{_ORDINAL})?|{_NUMBER}{_ORDINAL}"
)
_NUMBERS_AFTER = re.compile(rf"\s*(?:{_OWN_NUMBER})(?:\s*(?:[と、,・&]|and)\s*(?:{_OWN_NUMBER}))*")
_COUNT_AFTER = re.compile(
    rf"(?:のうち|の中から|の)?\s*\(?(?:[×x*]\s*({_NUMBER}){_COUNTER}?|({_NUMBER}){_COUNTER}|全[艦隻艇機車部])\)?"
)
_COUNT_AFTER_PARTICLE = re.compile(rf"[をは]\s*({_NUMBER}){_COUNTER}")
_BEFORE = re.compile(
    rf"(?:(?P<count>{_NUMBER}){_COUNTER}の?|(?P<number>{_NUMBER}){_ORDINAL}の?"
    rf"|(?<![a-z0-9])(?P<english>{_DIGITS}|{'|'.join(_WORDS)}|an?)(?: of (?:the|our|my))? )[「『【]?$"
)
_DECORATION = re.compile(r"(?:号|部?隊|たち|達|のみ|だけ|とも(?!に)|単[独艦]|[」』】\"”])*")
_JOINED = re.compile(r"[\s「『【]*(?:[とや、,・+&]|及び|および|,? ?and)?\s*(?:(?:the|our|my) )?[「『【]?")
_CARRYING = re.compile(r"を?(?:積んだ|載せた|乗せた|つけた|付けた|付き|つき|(?:搭載|装備)(?:した)?)の?")
_THEIRS = re.compile(
    r"(?:敵|相手|海賊|賊|先方|向こう|あちら|彼ら|奴ら|やつら)(?:[軍側方船団艦隊国]{0,2})の?[「『【]?$"
    r"|(?:\b(?:enemy|enemies|their|his|her|pirate|hostile|rival|that|those)|['’]s) $"
)
_EVERYONE = re.compile(
    r"全[艦軍隊員]|全部隊|全戦力|総[員力]|(?:残り|他|ほか)(?:の[^をにがではも]{1,4})?[でがは]|本隊[でがは]"
    r"|\b(?:all (?:ships|units|hands)|every(?:one|thing)|whole fleet|the (?:rest|others))\b"
)
_KEPT_BACK = "残[しす]|温存|待機|下[げが]|置い|休ま|外[しす]|除|後方|留守|控え"
_NOT_SENT = "(?:使わ|使用[せし]|用い|出さ|頼ら|参加(?:させ|し|せ)|動かさ)(?:ず|な[いく])|(?:使い|出し|使用し)ません"
_STAYS_OUT = re.compile(rf"以外|抜き|[な無]しで|ではなく|[はをもに][^をで]{{0,6}}?(?:{_KEPT_BACK}|{_NOT_SENT})")
_PUT_TO_WORK = (
    "使|用い|利用|(?<![しちきり])出[しす撃動]|繰り出|送|派遣|向かわ|差し向|させ|[まらかわ]せ|率い|連れ|投入|飛ば[しす]|[降下]ろ"
    "|進め|回[しす]|ぶつけ|動員|並べ|先頭|もって|以て|寄せ|展開|駆っ|頼[りっる]|(?:もと|元|基)に|参考|手[が掛]かり|[広ひ]ろ?げ|開[いく]"
    "|見[てな]|たど|辿"
)
_MEANS = re.compile(
    rf"で|にて|によ[るっり]|から(?![降下離逃]|$)|の[^をにが]{{1,12}}で|の?(?:通|とお|どお)り|を[^を]{{0,10}}?(?:{_PUT_TO_WORK})"
    r"|に(?:乗|分乗|搭乗|従|したが|沿|任せ|命じ|頼)|に.{0,12}?(?:させ|[まらかわた]せ|命[じ令]|指示)"
)
# In 短艇が沈んだ海域を探す the name only says which place is meant.
_DESCRIBES = re.compile(r"が[^、をでに]{1,8}?[ぁ-ん][ただ][^ぁ-ん]{1,8}[をにへで]")
_TARGET = re.compile(r"[をにへの]|から|と(?!共|とも|一緒|連携|協力)| (?:on|the|an?)\b")
_DETERMINER = r" (?:(?:the|our|my|both|all|only|just) )*$"
_ENGLISH_STAYS_OUT = re.compile(
    r"(?:\b(?:without(?: using)?|except|but|leave|leaving|keep|keeping)"
    rf"|(?:\bnot|n['’]t) (?:use|using|send)){_DETERMINER}"
)
_ENGLISH_MEANS = re.compile(
    r"\b(?:with|by|from|aboard|in|via|us(?:e|ing)|tak(?:e|ing)|have|let"
    rf"|(?:send|launch|deploy|order|follow|consult)(?:ing)?){_DETERMINER}"
)
_ENGLISH_SUBJECT = re.compile(rf"(?:^|[,.:;]|\b(?:while|then|as)){_DETERMINER}")
_ENGLISH = re.compile(r"[a-z] $")
_CLAUSE_END = re.compile(r"[、。,.!?;\n]")
# How far to either side of a name its role is looked for.
_NEARBY = 40
# A name shorter than this is recognised only as it is spelled, and not in the other kana.
_SHORTEST_RESPELLED = 3


def units_named(actions: Iterable[tuple[ActionKind, str]], slots: Sequence[Slot]) -> set[int]:
    """Return the ids of the units that take part in these actions.

    An action that names none to act uses them all, unless it only uses, sells or buys something.
    """
    units = {slot.item_id for slot in slots if slot.is_unit}
    each = [(kind, _units_in(text, slots, units)) for kind, text in actions]
    named = [ids for kind, ids in each if ids != units or kind not in (ActionKind.USE, *DEALINGS)]
    return set().union(*named) if named else units


def charts_named(actions: Iterable[tuple[ActionKind, str]], slots: Sequence[Slot]) -> set[int]:
    """Return the ids of the charts that these actions use. A name with no count is one chart."""
    charts = {slot.item_id for slot in slots if slot.spec.kind is Kind.CHART}
    used: set[int] = set()
    for kind, text in actions:
        roles = () if kind in DEALINGS else (Role.MEANS, Role.SUBJECT) if kind is ActionKind.USE else (Role.MEANS,)
        for each in mentions(text, slots):
            if each.role in roles:
                used |= _chosen([each if each.numbers else replace(each, count=each.count or 1)], charts)
    return used


def _units_in(text: str, slots: Sequence[Slot], units: set[int]) -> set[int]:
    found = mentions(text, slots)
    free = units - _chosen([each for each in found if each.role is Role.STAYS_OUT], units)
    acting = [each for each in found if each.acts and any(slot.is_unit for slot in each.candidates)]
    said = _normalized(text, slots)
    everyone = (word.start() for word in _EVERYONE.finditer(said))
    if not acting or any(not any(each.start <= at < each.end for each in found) for at in everyone):
        return free
    return _chosen(acting, free)


def _chosen(found: Sequence[Mention], among: set[int]) -> set[int]:
    """Return the ids that the mentions mean. A count takes units not yet taken: working ones, lowest number first."""
    chosen: set[int] = set()
    for each in sorted(found, key=lambda each: each.count is not None):
        meant = sorted(each.meant, key=lambda slot: (slot.disabled, slot.number))
        chosen.update([slot.item_id for slot in meant if slot.item_id in among - chosen][: each.count])
    return chosen


def mentions(text: str, slots: Sequence[Slot]) -> list[Mention]:
    """Find every name of one of `slots` in the text, in order. The longest name wins: 短艇の設計図 is no 短艇."""
    said = _normalized(text, slots)
    lists: list[list[Mention]] = []
    for each in _names_in(said, slots):
        last = lists[-1][-1] if lists else None
        if last and _JOINED.fullmatch(said, last.end, each.start):
            lists[-1].append(each)
        elif last and _CARRYING.fullmatch(said, last.end, each.start):
            carriers = {slot.parent_id for slot in last.meant}
            loaded = tuple(slot for slot in each.candidates if slot.item_id in carriers)
            lists[-1][-1] = replace(each, candidates=loaded or each.candidates, start=last.start)
        else:
            lists.append([each])

    found = []
    for row, names in enumerate(lists):
        start, end = names[0].start, names[-1].end
        # In 砲艇の照準器で the particle comes only after the next name.
        limit = lists[row + 1][0].start if row + 1 < len(lists) and said[end] != "の" else len(said)
        before = said[max(0, start - _NEARBY) : start]
        after = _CLAUSE_END.split(said[end : min(limit, end + _NEARBY)])[0]
        found += [replace(each, role=_role(before, after)) for each in names]
    return found


def _normalized(text: str, slots: Sequence[Slot]) -> str:
    return respell(fold(text), map(fold, {slot.spec.name for slot in slots}), shortest=_SHORTEST_RESPELLED)


def _names_in(said: str, slots: Sequence[Slot]) -> Iterator[Mention]:
    by_name: dict[str, list[Slot]] = {}
    for slot in slots:
        by_name.setdefault(" ".join(fold(slot.spec.name).split()), []).append(slot)
    for word in FLAGSHIP_WORDS:
        by_name.setdefault(word, [slot for slot in slots if slot.is_flagship])
    names = sorted((name for name in by_name if name and name.split()[0] in said), key=len, reverse=True)
    if not names:
        return
    done = 0
    for match in re.finditer("|".join(f"({_pattern_of(name)})" for name in names), said):
        if match.start() >= done and match.lastindex:
            mention = _with_numbers(said, match, done, by_name[names[match.lastindex - 1]])
            done = mention.end
            yield mention


def _pattern_of(name: str) -> str:
    """Return the pattern for a name. An English one matches a whole word or its plural: "spy" is not in "spyglass"."""
    pattern = r"\s*".join(map(re.escape, name.split()))
    return rf"(?<![a-z]){pattern}(?:e?s)?(?![a-wyz]|x(?!\s*[0-9]))" if name.isascii() else pattern


def _with_numbers(said: str, name: re.Match[str], floor: int, candidates: Sequence[Slot]) -> Mention:
    """Read a name together with the numbers or the count written around it, looking no further back than `floor`."""
    start, end = name.start(), _past_decoration(said, name.end())
    numbers: list[str] = []
    count = None
    if before := _BEFORE.search(said, max(floor, start - _NEARBY), start):
        start, count = before.start(), before["count"] or before["english"]
        numbers = [before["number"]] if before["number"] else []
    if after := _COUNT_AFTER.match(said, end):
        count, end = after[1] or after[2], after.end()
    elif after := _NUMBERS_AFTER.match(said, end):
        numbers, end = re.findall(_NUMBER, after[0]), after.end()
    elif after := _COUNT_AFTER_PARTICLE.match(said, end):
        count = after[1]
    values = tuple(map(_value, numbers))
    return Mention(tuple(candidates), values, _value(count) if count else None, start, _past_decoration(said, end))


def _past_decoration(said: str, at: int) -> int:
    return match.end() if (match := _DECORATION.match(said, at)) else at


def _value(number: str) -> int:
    return _VALUES.get(number) or int(number)


def _role(before: str, after: str) -> Role:
    """Return the part that a name plays, going by the English word before it or the Japanese particle after it."""
    if _THEIRS.search(before):
        return Role.OTHER
    if _ENGLISH.search(before):
        if _ENGLISH_STAYS_OUT.search(before):
            return Role.STAYS_OUT
        if _ENGLISH_MEANS.search(before):
            return Role.MEANS
        return Role.SUBJECT if _ENGLISH_SUBJECT.search(f" {before}") else Role.OTHER
    if _STAYS_OUT.match(after.lstrip()):
        return Role.STAYS_OUT
    if _DESCRIBES.match(after):
        return Role.OTHER
    if _MEANS.match(after.lstrip()):
        return Role.MEANS
    return Role.OTHER if _TARGET.match(after) or _TARGET.match(after.lstrip()) else Role.SUBJECT


def split_number(name: str) -> Iterator[tuple[str, int]]:
    """Yield each way to read a folded name as a name and a number: 砲艇12 may be 砲艇 12, or the second 砲艇1."""
    for cut in range(max(1, len(name) - _NEARBY), len(name)):
        if re.fullmatch(_OWN_NUMBER, name[cut:]):
            yield name[:cut], _value(re.findall(_NUMBER, name[cut:])[0])
