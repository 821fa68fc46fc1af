"""An outcome as a Master types it: prose, and a line that begins with ＋ for each effect.

    崖の上で古い鍵を拾った。
    ＋入手 灯台守の鍵
    ＋資産 20

The words of both languages are always read. `docs/world.md` lists them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules import Refusal
from rules.i18n import Term, gettext_noop, listed
from rules.i18n import gettext as _
from rules.typed import checked_name, checked_text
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
    specs_in,
)
from rules.world.item_lines import COUNT, Catalog, Figure, count_in, nearest, numbers_for, words_for
from rules.world.lines import (
    ARROW,
    COLON,
    NUMBER,
    Detail,
    details_in,
    escaped,
    is_escaped,
    name_in,
    number_in,
    pattern_for,
    plain,
    quoting,
    require_short,
    rest_after,
    split_name,
    unescaped,
    written_name,
)
from rules.world.marks import MarkRules
from rules.world.places import checked_danger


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
_HEADS: dict[str, Term] = {head.value: head for head in (*EffectKind, Word.COST)}
# 敵 is tried last, as it begins 敵逃走. After a word, hiragana is the rest of a sentence, as in ＋称号を得た.
_HEAD = "(?:{})(?![ぁ-ゖ])".format(
    "|".join(
        f"(?P<{name}>{pattern_for(head, *_OTHER_WORDS.get(head, ()))})"
        for name, head in sorted(_HEADS.items(), key=lambda pair: pair[1] is EffectKind.FOE)
    )
)
_MEANS_WORD = "|".join(map(pattern_for, MEANS))
_EFFECT = re.compile(rf"\s*+\+\s*+{_HEAD}[\s:]*")
_LOSS = re.compile(rf"\s*+-{_HEAD}(?:[\s:]*+-?(?=[0-9])|[\s:]+)")
# With a space after it, a minus may as well be the bullet of a list.
_LOSS_OR_BULLET = re.compile(rf"\s*+-\s++(?:{_MEANS_WORD})[\s:]*+{NUMBER}\s*")
_AMOUNT_FIRST = re.compile(rf"\s*+(?=\+|-[0-9])({NUMBER})\s*+{_HEAD}\s*")
_NO_EFFECT = re.compile(r"\s*+\+[\s+(「]*+([^\W\d_]+)")
_EFFECT_WITHIN = re.compile(rf"\+{_HEAD}[\s:0-9-]")
_ENDS_IN_MEANS = re.compile(rf"(?:^|[,、\s])(?:{_MEANS_WORD})$")
# All that looks like arithmetic, so that `read_amount` refuses it whole if it cannot be rolled.
_DICE = re.compile(
    r"((?>[0-9]|d(?![a-z])|[.,](?=[0-9])|\s*+[*×/+-]\s*+(?=[0-9]|d[0-9]))++)(?:\s*[点人名](?!\w))?[\s:,、。]*"
)
_LEVEL = re.compile(r"([0-9]{1,9})[\s:,、]*")
_AMOUNT = Detail("amount", f"({NUMBER})")
_MARK_DETAILS = [
    _AMOUNT,
    Detail("lasts", rf"([0-9]{{1,9}})\s*(?:回の)?{pattern_for(Word.VOYAGES, 'voyage')}間?"),
    Detail("secret", pattern_for(Word.SECRET, "ひみつ", "非公開"), True),
    Detail("shared", pattern_for(Word.SHARED), True),
    *words_for("check", Check),
]
_REFIT_WORDS: list[Term] = [*Stat, Figure.CREW, Figure.SLOTS, Figure.PRICE]
_REFIT_DETAILS = numbers_for(_REFIT_WORDS)
_FOR_ALL = Detail("for_all", pattern_for(Word.EVERYONE), True)
# What may follow the name, for each kind of effect that is a name and its details.
_DETAILS = {
    EffectKind.TAKE: [COUNT],
    EffectKind.REFIT: _REFIT_DETAILS,
    EffectKind.MARK: _MARK_DETAILS,
    EffectKind.PROGRESS: [_AMOUNT],
    EffectKind.DISCOVER: [_FOR_ALL],
    EffectKind.PLACE: numbers_for([Word.DANGER]),
}
# `燃料5`, `5 fuel` or `3人`. A number alone is assets.
_MEANS_DETAILS = [
    *numbers_for(MEANS),
    *(Detail(kind.value, rf"({NUMBER})\s*{pattern_for(kind)}$") for kind in MEANS),
    Detail("people", rf"(?:{pattern_for(EffectKind.PEOPLE)}[\s:]*)?({NUMBER})\s*[人名]"),
    Detail("assets", f"({NUMBER})"),
]


@dataclass(frozen=True)
class Written:
    text: str = ""
    effects: tuple[Effect, ...] = ()
    cost: Cost = FREE


def read_outcome(typed: str, catalog: Catalog) -> Written:
    """Split what a Master typed into its prose, its effects and its cost. A refusal quotes the line at fault."""
    prose, effects, cost, read = [], [], Cost(), 0
    for line in checked_text(typed).splitlines():
        with quoting(line):
            head, rest = _head_of(line)
            if head is None:
                prose.append(unescaped(line, looks_like_an_effect) if line.strip() else "")
                continue
            require_short(line)
            if (read := read + 1) > MOST_EFFECTS:
                raise Refusal("too_many_effects", _("An outcome has at most %(limit)s effects."), limit=MOST_EFFECTS)
            if head is not EffectKind.PROMISE:
                _require_no_effect_within(plain(catalog.masked(rest)))
            if isinstance(head, EffectKind):
                effects.append(checked_effect(Effect(head, **_fields_of(head, rest, catalog))))
                require_item_limit(len(specs_in(effects)))
            else:
                cost = checked_cost(cost + _read_cost(rest, catalog))
    return Written("\n".join(prose).strip("\n"), tuple(effects), cost)


def _head_of(line: str) -> tuple[Term | None, str]:
    """Return the word that begins an effect's line, and the rest. For prose the word is None."""
    if is_escaped(line):
        return None, ""
    said = plain(line.strip())
    if begun := _EFFECT.match(said):
        return _head_in(begun), rest_after(begun, line.strip())
    if (begun := _AMOUNT_FIRST.fullmatch(said)) and _head_in(begun) in (*MEANS, EffectKind.DSP):
        return _head_in(begun), begun[1]
    if (begun := _LOSS.match(said)) and _head_in(begun) in MEANS and said[begun.end() :][:1].isdigit():
        return _head_in(begun), f"-{rest_after(begun, line.strip())}"
    if _LOSS.match(said) or _LOSS_OR_BULLET.fullmatch(said):
        message = _("An effect begins with ＋, as in “＋Assets -10”. If the line is prose, put \\ before it.")
        raise Refusal("effect_needs_plus", message)
    if begun := _NO_EFFECT.match(said):
        message = _("There is no such effect. Nearest: %(near)s. If the line is prose, put \\ before it.")
        raise Refusal("unknown_effect", message, near=nearest(begun[1], (head.short for head in _HEADS.values())))
    _require_no_effect_within(said)
    return None, ""


def _head_in(match: re.Match[str]) -> Term:
    return _HEADS[match.lastgroup or ""]


def _require_no_effect_within(said: str) -> None:
    if _EFFECT_WITHIN.search(said):
        message = _("Each effect needs a line of its own. If the line is prose, put \\ before it.")
        raise Refusal("effect_within_line", message)


def looks_like_an_effect(line: str) -> bool:
    try:
        return _head_of(line)[0] is not None
    except Refusal:
        return True


def _fields_of(kind: EffectKind, text: str, catalog: Catalog) -> dict[str, Any]:
    match kind:
        case EffectKind.ASSETS | EffectKind.PEOPLE | EffectKind.FUEL | EffectKind.DSP:
            return {"amount": _read_number(text)}
        case EffectKind.DAMAGE | EffectKind.RIVAL_DAMAGE:
            dice = _DICE.match(plain(text))
            return {"dice": dice[1], "name": name_in(rest_after(dice, text))} if dice else {"dice": text}
        case EffectKind.GIVE:
            before, after = _around_arrow(text, catalog)
            return {"specs": catalog.read(before), "true_form": _one_item(after, catalog)}
        case EffectKind.IDENTIFY:
            before, after = _around_arrow(text, catalog)
            return {"name": name_in(before), "true_form": _one_item(after, catalog)}
        case EffectKind.TAKE:
            name, details = split_name(text, _DETAILS[kind], catalog.named)
            if count_in(details) > 1:
                raise Refusal("bad_count", _("Write a line for each item, with its number if the fleet has several."))
            return {"name": name}
        case EffectKind.REFIT:
            return _read_refit(*_around_arrow(text, catalog), catalog)
        case EffectKind.DEAL:
            return _read_deal(*_around_arrow(text, catalog), catalog)
        case EffectKind.MARK:
            name, rules = split_name(text, _DETAILS[kind], catalog.is_entry)
            amount, mark = rules.pop("amount", 1), MarkRules(**rules)
            return {"name": name, "amount": amount, "mark": None if mark == MarkRules() else mark}
        case EffectKind.PROGRESS:
            name, details = split_name(text, _DETAILS[kind], catalog.is_entry)
            return {"name": name, "amount": 1, **details}
        case EffectKind.DISCOVER:
            name, details = split_name(text, _DETAILS[kind], catalog.is_entry)
            return {"name": name, **details}
        case EffectKind.PLACE:
            name, details = split_name(text, _DETAILS[kind], catalog.is_entry)
            return {"name": name, "amount": checked_danger(details["danger"]) if details else 0}
        case EffectKind.FOE:
            name, *units = [text] if catalog.is_entry(text) else catalog.split(COLON, text, most=1)
            return {"name": name_in(name), "specs": catalog.read("".join(units))}
        case EffectKind.SCOUT:
            if level := _LEVEL.match(plain(text)):
                return {"amount": int(level[1]), "name": name_in(rest_after(level, text))}
            name, details = split_name(text, [_AMOUNT])
            return {"name": name, "amount": 1, **details}
        case EffectKind.FLEE if text:
            raise Refusal("bad_effect", _("Write nothing after “%(effect)s”."), effect=kind.short)
        case EffectKind.PROMISE:
            return {"name": text}
        case _:
            return {"name": name_in(text)}


def _around_arrow(text: str, catalog: Catalog) -> tuple[str, str]:
    before, *after = catalog.split(ARROW, text, most=1)
    if after == [""]:
        raise Refusal("incomplete_effect", _("Something is missing after the arrow."))
    return before, "".join(after)


def _read_number(text: str) -> int:
    number = re.fullmatch(rf"({NUMBER})\s*[人名点]?[。.]?", plain(text).strip())
    if number is None:
        raise Refusal("bad_amount", _("Give one whole number, such as 10 or -5."))
    return number_in(number[1])


def _one_item(text: str, catalog: Catalog) -> ItemSpec | None:
    specs = catalog.read(text)
    if len(specs) > 1:
        raise Refusal("bad_effect", _("An unidentified find has one true form."))
    return specs[0] if specs else None


def _read_refit(item: str, result: str, catalog: Catalog) -> dict[str, Any]:
    name, changes = split_name(item, _REFIT_DETAILS, catalog.named)
    new_name, more = split_name(result, _REFIT_DETAILS)
    # 戦力6→9 would otherwise add 6, and name the item "9".
    if changes.keys() & more.keys() or details_in(plain(result), [_AMOUNT, *_REFIT_DETAILS]):
        message = _("Write what a refit adds, as in “Power+3”, once for each number. After → comes a new name.")
        raise Refusal("bad_effect", message)
    return {"name": name, "refit": Refit(new_name, **changes, **more)}


def _means_in(part: str, catalog: Catalog) -> Cost | None:
    means = {} if catalog.named(part) else details_in(plain(part), _MEANS_DETAILS)
    return checked_cost(Cost(**means)) if means else None


def _read_cost(text: str, catalog: Catalog) -> Cost:
    cost = Cost()
    for part in catalog.parts_of(text):
        if (means := _means_in(part, catalog)) is not None:
            cost += means
        else:
            name, details = split_name(part, [COUNT], catalog.named)
            cost = checked_cost(cost + Cost(items=(Owned(checked_name(name)),) * count_in(details)))
    if not cost:
        raise Refusal("incomplete_effect", _("“%(effect)s” needs to say what, or how much."), effect=Word.COST.short)
    return cost


def _read_deal(hands_over: str, gets: str, catalog: Catalog) -> dict[str, Any]:
    if not (hands_over and gets):
        raise Refusal("incomplete_effect", _("Write what the fleet hands over, then →, then what it gets."))
    partner, *wares = catalog.split(COLON, hands_over, most=1)
    if not wares or (_ENDS_IN_MEANS.search(plain(partner)) and wares[0][:1].isdigit()):
        partner, wares = "", [hands_over]
    amount = 0
    specs: list[ItemSpec] = []
    for part in catalog.parts_of(gets):
        means = _means_in(part, catalog)
        if means is None:
            specs.extend(catalog.read(part))
            require_item_limit(len(specs))
        elif means.people or means.fuel:
            raise Refusal("bad_effect", _("A deal brings assets and items. Give people or fuel a line of their own."))
        else:
            amount += means.assets
    return {"name": name_in(partner), "cost": _read_cost(wares[0], catalog), "amount": amount, "specs": tuple(specs)}


def write_outcome(written: Written, catalog: Catalog) -> str:
    """Return the text that `read_outcome` turns back into this outcome, in the reader's language."""
    lines = [escaped(line, looks_like_an_effect) for line in written.text.splitlines()]
    lines += [f"＋{Word.COST.short} {_write_cost(written.cost)}"] * bool(written.cost)
    return "\n".join([*lines, *(f"＋{line_of(effect, catalog)}" for effect in written.effects)])


def _write_cost(cost: Cost) -> str:
    items = (Owned(written_name(each.name, [COUNT, *_MEANS_DETAILS])) for each in cost.items)
    return replace(cost, items=tuple(items)).text


def line_of(effect: Effect, catalog: Catalog | None = None) -> str:
    """Return an effect's line without its ＋. With no catalogue, items are given by their names alone."""
    catalog = catalog or Catalog(filter(None, [*effect.specs, effect.true_form]))
    name, items = written_name(effect.name, _DETAILS.get(effect.kind, ())), catalog.write(effect.specs)
    true_form = f"→ {catalog.write([effect.true_form])}" if effect.true_form else ""
    parts: list[object]
    match effect.kind:
        case EffectKind.ASSETS | EffectKind.PEOPLE | EffectKind.FUEL | EffectKind.DSP | EffectKind.SCOUT:
            parts = [effect.amount, name]
        case EffectKind.PROMISE:
            parts = list(effect.name.splitlines())
        case EffectKind.REFIT if effect.refit:
            new_name = written_name(effect.refit.name, [*_REFIT_DETAILS, _AMOUNT])
            parts = [name, refit_text(replace(effect.refit, name=new_name))]
        case EffectKind.DEAL:
            gets = listed(filter(None, [items, f"{EffectKind.ASSETS.short} {effect.amount}" * bool(effect.amount)]))
            parts = [name and f"{name}:", _write_cost(effect.cost), "→", gets]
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
