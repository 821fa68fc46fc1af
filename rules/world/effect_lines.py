"""An outcome as a Master types it: prose, and a line that begins with ＋ for each effect.

    崖の上で古い鍵を拾った。
    ＋入手 灯台守の鍵
    ＋資産 20

The words of both languages are always read. `docs/world.md` lists them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules import Refusal
from rules.i18n import Term, gettext_noop, listed
from rules.i18n import gettext as _
from rules.text import fold
from rules.typed import checked_text
from rules.voyage.items import ItemSpec
from rules.voyage.prices import require_item_limit
from rules.voyage.terms import Check, Stat
from rules.world.effects import (
    FREE,
    MEANS,
    MOST_EFFECTS,
    Cost,
    Effect,
    EffectKind,
    Owned,
    Refit,
    checked_cost,
    checked_effect,
    checked_effects,
)
from rules.world.item_lines import (
    COUNT,
    NUMBER,
    Catalog,
    Detail,
    Figure,
    nearest,
    number_in,
    numbers_for,
    parts_of,
    pattern_for,
    split_name,
    words_for,
)
from rules.world.marks import MarkRules

LONGEST_LINE = 2000


class Word(Term):
    """The words of a line that are not the name of an effect."""

    COST = "cost", gettext_noop("Cost (費用)")
    SECRET = "secret", gettext_noop("Secret (秘密)")
    SHARED = "shared", gettext_noop("Shared (全体)")
    VOYAGES = "voyages", gettext_noop("Voyages (航海)")
    EVERYONE = "everyone", gettext_noop("Everyone (全員)")
    DANGER = "danger", gettext_noop("Danger (危険度)")


_OTHER_WORDS: dict[Term, tuple[str, ...]] = {
    EffectKind.GIVE: ("獲得", "戦利品"),
    EffectKind.DAMAGE: ("ダメージ",),
    EffectKind.TAKE: ("没収",),
    EffectKind.REFIT: ("改造",),
    EffectKind.MARK: ("状態", "関係"),
    EffectKind.CLAIM: ("占領",),
    EffectKind.FOE: ("敵",),
    EffectKind.FLEE: ("逃走",),
    Word.COST: ("コスト",),
}
# After a word, hiragana is the rest of a sentence, as in ＋称号を得た.
_HEADS: dict[Term, re.Pattern[str]] = {
    head: re.compile(pattern_for(head, *_OTHER_WORDS.get(head, ())) + "(?![ぁ-ゖ])")
    for head in (*EffectKind, Word.COST)
}
_LONGEST_HEAD = 16
_SIGNED_LINE = re.compile(r"\s*+([+＋]\s*+|[-－−])(.*)")
_ESCAPE = re.compile(r"^(\s*)\\(?=[+＋\-－−])")
_ARROW = re.compile(r"→|⇒|[-=－＝][>＞]|\s正体[はが:：\s]")
_COLON = re.compile("[:：]")
_DICE = re.compile(r"((?:[0-9]*d[0-9]*(?![a-z])|[0-9]+)(?:\s*[*×+-]\s*[0-9]+)*)[\s:点]*(.*)")
_LEVEL = re.compile(r"([0-9]?)[\s:]*(.*)")
_AMOUNT = Detail("amount", f"({NUMBER})")
_MARK_DETAILS = [
    _AMOUNT,
    Detail("lasts", rf"([0-9]{{1,9}})\s*{pattern_for(Word.VOYAGES, 'voyage')}"),
    *(Detail(word.value, pattern_for(word), True) for word in (Word.SECRET, Word.SHARED)),
    *words_for("check", Check),
]
_REFIT_WORDS: list[Term] = [*Stat, Figure.CREW, Figure.SLOTS, Figure.PRICE]
_FOR_ALL = Detail("for_all", pattern_for(Word.EVERYONE), True)


@dataclass(frozen=True)
class Written:
    text: str = ""
    effects: tuple[Effect, ...] = ()
    cost: Cost = FREE


def read_outcome(typed: str, catalog: Catalog) -> Written:
    """Split what a Master typed into its prose, its effects and its cost. A refusal quotes the line at fault."""
    prose, effects, cost, read = [], [], Cost(), 0
    for line in checked_text(typed).splitlines():
        try:
            head, rest = _head_of(line)
            if head is None:
                prose.append(_ESCAPE.sub(r"\1", line))
            elif (read := read + 1) > MOST_EFFECTS or len(line) > LONGEST_LINE:
                message = _("An outcome has at most %(limit)s effects, of %(length)s characters each.")
                raise Refusal("too_many_effects", message, limit=MOST_EFFECTS, length=LONGEST_LINE)
            elif isinstance(head, EffectKind):
                effects.append(checked_effect(Effect(head, **_fields_of(head, rest, catalog))))
            else:
                cost = checked_cost(cost + _read_cost(rest))
        except Refusal as refusal:
            quoted = line.strip()[:60]
            raise Refusal(refusal.code, _("“%(line)s”: %(why)s"), line=quoted, why=refusal.message) from None
    return Written("\n".join(prose).strip("\n"), checked_effects(effects), cost)


def _head_of(line: str) -> tuple[Term | None, str]:
    """Return the word that begins an effect's line, and the rest. For prose the word is None."""
    signed = _SIGNED_LINE.fullmatch(line)
    if signed is None:
        return None, ""
    sign, rest = fold(signed[1]), signed[2]
    for end in range(min(len(rest), _LONGEST_HEAD), 0, -1):
        for head, pattern in _HEADS.items():
            if (match := pattern.match(fold(rest[: end + 1]))) and match[0] == fold(rest[:end]):
                after = rest[end:].lstrip(" \t\u3000:：").rstrip()
                if sign != "-":
                    return head, after
                # －資産 10 is a loss. Any other line with a minus is a list or a sum.
                return (head, f"-{after}") if head in MEANS and after[:1].isdigit() else (None, "")
    if sign == "+" and rest[:1].isalpha():
        message = _("There is no such effect. Nearest: %(near)s. If the line is prose, put \\ before it.")
        raise Refusal("unknown_effect", message, near=nearest(rest.split()[0], (head.short for head in _HEADS)))
    return None, ""


def _fields_of(kind: EffectKind, text: str, catalog: Catalog) -> dict[str, Any]:
    before, after = _around(_ARROW, text)
    match kind:
        case EffectKind.ASSETS | EffectKind.PEOPLE | EffectKind.FUEL | EffectKind.DSP:
            return {"amount": _read_number(text)}
        case EffectKind.DAMAGE | EffectKind.RIVAL_DAMAGE:
            dice = _DICE.fullmatch(fold(text))
            return {"dice": dice[1], "name": dice[2]} if dice else {"dice": text}
        case EffectKind.GIVE:
            return {"specs": catalog.read(before), "true_form": _one_item(after, catalog)}
        case EffectKind.IDENTIFY:
            return {"name": before, "true_form": _one_item(after, catalog)}
        case EffectKind.REFIT:
            name, changes = split_name(before, numbers_for(_REFIT_WORDS))
            return {"name": name, "refit": Refit(after, **changes)}
        case EffectKind.DEAL:
            return _read_deal(before, after, catalog)
        case EffectKind.MARK:
            name, rules = split_name(text, _MARK_DETAILS)
            return {"name": name, "amount": rules.pop("amount", 1), "mark": MarkRules(**rules) if rules else None}
        case EffectKind.PROGRESS:
            name, details = split_name(text, [_AMOUNT])
            return {"name": name, "amount": 1, **details}
        case EffectKind.DISCOVER:
            name, details = split_name(text, [_FOR_ALL])
            return {"name": name, **details}
        case EffectKind.PLACE:
            name, details = split_name(text, numbers_for([Word.DANGER]))
            return {"name": name, "amount": details.get("danger", 0)}
        case EffectKind.FOE:
            name, units = _around(_COLON, text)
            return {"name": name, "specs": catalog.read(units)}
        case EffectKind.SCOUT:
            level = _LEVEL.fullmatch(fold(text))
            return {"amount": int(level[1] or 1), "name": level[2]} if level else {}
        case _:
            return {"name": text}


def _around(divider: re.Pattern[str], text: str) -> tuple[str, str]:
    before, *after = divider.split(text, maxsplit=1)
    return before.strip(), "".join(after).strip()


def _read_number(text: str) -> int:
    number = re.fullmatch(f"({NUMBER})[人名点]?", fold(text).strip())
    if number is None:
        raise Refusal("bad_amount", _("Give one whole number, such as 10 or -5."))
    return number_in(number[1])


def _one_item(text: str, catalog: Catalog) -> ItemSpec | None:
    specs = catalog.read(text)
    if len(specs) > 1:
        raise Refusal("bad_effect", _("An unidentified find has one true form."))
    return specs[0] if specs else None


def _means_in(part: str) -> Cost | None:
    """Read `10`, `燃料5` or `2 people`. A number alone is assets."""
    for kind in MEANS:
        word = f"(?:{pattern_for(kind)})" + "?" * (kind is EffectKind.ASSETS)
        if found := re.fullmatch(rf"{word}[\s:]*({NUMBER})[人名]?|({NUMBER})\s*{pattern_for(kind)}", fold(part)):
            amount: dict[str, Any] = {kind.value: number_in(found[1] or found[2])}
            return Cost(**amount)
    return None


def _read_cost(text: str) -> Cost:
    cost = Cost()
    for part in parts_of(text):
        name, details = split_name(part, [COUNT])
        means = _means_in(part)
        cost += Cost(items=(Owned(name),) * details.get("count", 1)) if means is None else means
        require_item_limit(len(cost.items))
    if not cost:
        raise Refusal("incomplete_effect", _("“%(effect)s” needs to say what, or how much."), effect=Word.COST.short)
    return cost


def _read_deal(hands_over: str, gets: str, catalog: Catalog) -> dict[str, Any]:
    if not (hands_over and gets):
        raise Refusal("incomplete_effect", _("Write what the fleet hands over, then →, then what it gets."))
    partner, wares = _around(_COLON, hands_over)
    if not wares or _means_in(hands_over):
        partner, wares = "", hands_over
    amount = 0
    specs: list[ItemSpec] = []
    for part in parts_of(gets):
        means = _means_in(part)
        if means is not None and means == Cost(assets=means.assets):
            amount += means.assets
        else:
            specs.extend(catalog.read(part))
    return {"name": partner, "cost": _read_cost(wares), "amount": amount, "specs": tuple(specs)}


def write_outcome(written: Written, catalog: Catalog) -> str:
    """Return the text that `read_outcome` turns back into this outcome, in the reader's language."""
    lines = [rf"\{line.lstrip()}" if _looks_like_an_effect(line) else line for line in written.text.splitlines()]
    lines += [f"＋{Word.COST.short} {written.cost.text}"] * bool(written.cost)
    return "\n".join([*lines, *(f"＋{line_of(effect, catalog)}" for effect in written.effects)])


def _looks_like_an_effect(line: str) -> bool:
    try:
        return _head_of(line)[0] is not None
    except Refusal:
        return True


def line_of(effect: Effect, catalog: Catalog | None = None) -> str:
    """Return an effect's line without its ＋. With no catalogue, items are given by their names alone."""
    catalog = catalog or Catalog(filter(None, [*effect.specs, effect.true_form]))
    name, items = " ".join(effect.name.split()), catalog.write(effect.specs)
    true_form = f"→ {catalog.write([effect.true_form])}" if effect.true_form else ""
    parts: list[object]
    match effect.kind:
        case EffectKind.ASSETS | EffectKind.PEOPLE | EffectKind.FUEL | EffectKind.DSP | EffectKind.SCOUT:
            parts = [effect.amount, name]
        case EffectKind.REFIT if effect.refit:
            parts = [name, refit_text(effect.refit)]
        case EffectKind.DEAL:
            gets = listed(filter(None, [items, f"{EffectKind.ASSETS.short} {effect.amount}" * bool(effect.amount)]))
            parts = [name and f"{name}:", effect.cost.text, "→", gets]
        case EffectKind.MARK | EffectKind.PROGRESS:
            parts = [name, _bracketed([f"{effect.amount:+}", *_mark_words(effect.mark or MarkRules())])]
        case EffectKind.DISCOVER:
            parts = [name, effect.for_all and _bracketed([Word.EVERYONE.short])]
        case EffectKind.PLACE:
            parts = [name, effect.amount and _bracketed([f"{Word.DANGER.short} {effect.amount}"])]
        case EffectKind.FOE:
            parts = [f"{name}: {items}" if items else name]
        case _:
            parts = [effect.dice, name, items, true_form]
    return " ".join(str(part) for part in (effect.kind.short, *parts) if part)


def refit_text(refit: Refit) -> str:
    changes = [f"{word.short}{refit.changes[word]:+}" for word in _REFIT_WORDS if word in refit.changes]
    return " ".join([*changes, *[f"→ {refit.name}"] * bool(refit.name)])


def _mark_words(mark: MarkRules) -> list[str]:
    words = [_("%(count)s voyages") % {"count": mark.lasts}] * bool(mark.lasts)
    words += [word.short for word in (Word.SECRET, Word.SHARED) if getattr(mark, word)]
    return words + ([mark.check.short] if mark.check else [])


def _bracketed(words: Iterable[str]) -> str:
    return f"({' '.join(words)})"


def without_cost(written: Written) -> Written:
    """Refuse a cost where no one is asked to pay it."""
    if written.cost:
        raise Refusal("cost_not_possible", _("A cost goes with a check or a narration. Here, write a loss instead."))
    return written
