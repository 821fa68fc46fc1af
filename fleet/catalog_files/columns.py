"""The columns of a catalogue file, and the words that may stand in them."""

import re
from typing import TypeVar

from rules.i18n import Term
from rules.text import fold_name
from rules.voyage.terms import Category, Check, Kind

T = TypeVar("T", bound=Term)

# Keyed by the fields of ItemSpec, which are also the English headings, in the order in which they are written.
JAPANESE_HEADINGS = {
    "name": "名称",
    "kind": "種別",
    "price": "価格",
    "purchasable": "購入可",
    "crew": "必要人数",
    "slots": "装備枠",
    "power": "戦力",
    "arms": "武力",
    "culture": "文化",
    "wit": "機転",
    "craft": "技術",
    "intel": "情報",
    "category": "宝種別",
    "only_for": "適用判定",
    "chart_shift": "場所修正",
    "chart_place": "指定場所",
    "reusable": "再使用可",
    "description": "説明",
}
REQUIRED = ("name", "kind", "price")

_OTHER_HEADINGS = {
    "name": ["名前", "品名", "アイテム名", "item name"],
    "kind": ["種類"],
    "price": ["値段"],
    "purchasable": ["購入可能", "購入可否"],
    "crew": ["必要人員", "required crew"],
    "slots": ["装備枠数", "equipment slots"],
    "reusable": ["再使用可能", "再利用可"],
    "description": ["説明文", "解説"],
}
# Headings that stand for a field only in a table that has no column of its own for it.
_STAND_INS = {
    "name": ["アイテム", "item"],
    "kind": ["分類", "区分", "type"],
    "price": ["購入価格", "買値", "cost"],
    "description": ["備考", "備考欄", "メモ", "コメント", "注記", "remarks", "notes", "note", "comments", "comment"],
}
# What may follow a heading without changing what its numbers mean. `(千円)` would, so it is not here.
_HEADING_NOTE = re.compile(r"(?:[(\[](?:円|資産|g|人|名|枠|個|必須|任意|required|optional)[)\]]|[*※:]|補正|ボーナス)$")
_OTHER_WORDS: dict[Term, list[str]] = {
    Kind.VEHICLE: ["車輌", "車輛"],
    Kind.EQUIPMENT: ["装備品"],
    Category.WONDER: ["不思議な物"],
    Category.LEGEND: ["伝説", "伝説の〇〇", "伝説の◯◯"],
    Category.CURSED: ["呪われた物"],
    Check.DEFENCE: ["defense", "defense check"],
}


def word_key(text: str) -> str:
    """The form in which headings and terms are compared: `World item`, `world_item` and `WORLD-ITEM` are equal."""
    return re.sub("[-_]", "", fold_name(text))


def _label_parts(term: Term) -> tuple[str, str]:
    # The untranslated label, because a file's language is not the language of whoever is reading the page.
    english, _, japanese = term._message.removesuffix(")").partition(" (")
    return english, japanese


def japanese_word(term: Term) -> str:
    return _label_parts(term)[1]


def _spellings(terms: type[T]) -> dict[str, T]:
    spellings: dict[str, T] = {}
    for term in terms:
        english, japanese = _label_parts(term)
        words = [term.value, english, japanese, japanese.removesuffix("判定"), f"{english} ({japanese})"]
        spellings |= {word_key(word): term for word in words + _OTHER_WORDS.get(term, [])}
    return spellings


KINDS = _spellings(Kind)
CATEGORIES = _spellings(Category)
CHECKS = _spellings(Check)

_FIELDS = {
    word_key(heading): field
    for field, japanese in JAPANESE_HEADINGS.items()
    for heading in [field, japanese, f"{field} ({japanese})", f"{japanese} ({field})", *_OTHER_HEADINGS.get(field, [])]
}


def field_named(heading: str) -> str | None:
    key = word_key(heading)
    return _FIELDS.get(key) or _FIELDS.get(_HEADING_NOTE.sub("", key))


def field_stood_in_for(heading: str) -> str | None:
    key = word_key(heading)
    return next((field for field, headings in _STAND_INS.items() if key in headings), None)
