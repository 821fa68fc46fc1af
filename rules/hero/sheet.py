"""A character's card and styles, and their form."""

from dataclasses import dataclass

from rules.cards import JOKER, SUITS, Card
from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.table import Answers, Ask, Choice, Flag, One, Text, card_choice
from rules.table.common_moves import need

IMAGE_CHARACTERS = 400


class Style(Term):
    ATTACK = "attack", gettext_noop("Attack style (攻撃型)")
    DEFENCE = "defence", gettext_noop("Defence style (防御型)")
    SOCIAL = "social", gettext_noop("Social style (社会型)")
    SPECIAL = "special", gettext_noop("Special style (特殊型)")


GIFTS = {
    Style.ATTACK: gettext_noop("Criticals in attack and defence; covers allies; attacks several at once"),
    Style.DEFENCE: gettext_noop("Criticals in defence; heals, revives, raises barriers and wards"),
    Style.SOCIAL: gettext_noop("Criticals in social checks; grants impossible wishes; holds six cards"),
    Style.SPECIAL: gettext_noop("With the ace of their suit: +3 on every check, and a borrowed style"),
}
ROLES = {
    "K": gettext_noop("The lead, a ruler, an elder brother"),
    "Q": gettext_noop("The second lead, a heroine, an elder sister"),
    "J": gettext_noop("A lead in the making, a prince or princess, a younger brother"),
}


@dataclass(frozen=True)
class Sheet:
    card: Card
    # The card's own suit, or the one that the Master names for a Joker.
    suit: str
    styles: tuple[Style, ...]
    image: str = ""
    # A Joker that was given the finishing blow.
    finished: bool = False


def style_choice(style: Style) -> Choice:
    return Choice(style, style.label, _(GIFTS[style]))


def sheet_asks(sheet: Sheet | None, *, npc: bool) -> list[Ask]:
    cards = [card_choice(Card(suit + rank), _(role)) for rank, role in ROLES.items() for suit in SUITS]
    cards += [card_choice(JOKER, _("A dark hero or an arch-villain"))] * npc
    styles = [style_choice(style) for style in Style]
    asks: list[Ask] = [
        One(name="card", label=_("Character card"), choices=cards, default=sheet.card if sheet else None),
        One(name="style", label=_("Character style"), choices=styles, default=sheet.styles[0] if sheet else None),
    ]
    if npc:
        asks += _joker_asks(sheet if sheet and sheet.card == JOKER else None, styles)
    image = sheet.image if sheet else ""
    asks.append(Text(name="image", label=_("Who they are"), required=False, default=image, longest=IMAGE_CHARACTERS))
    if sheet and sheet.finished:
        asks.append(Flag(name="finished", label=_("Finished for good"), default=True))
    return asks


def _joker_asks(joker: Sheet | None, styles: list[Choice]) -> list[Ask]:
    others = [*(joker.styles[1:] if joker else ()), None, None]
    suits, suit = [Choice(suit, suit) for suit in SUITS], joker.suit if joker else None
    # A default would fill a blank answer, so dropping the third style needs a choice of its own.
    third = [*styles, Choice("none", _("No third style"))]
    return [
        One(name="style_2", label=_("A Joker's second style"), choices=styles, required=False, default=others[0]),
        One(name="style_3", label=_("A Joker's third style"), choices=third, required=False, default=others[1]),
        One(name="suit", label=_("A Joker's suit"), choices=suits, required=False, default=suit),
    ]


def make_sheet(answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
    card, finished = Card(answers["card"]), answers.get("finished", False)
    if card.suit:
        return Sheet(card, card.suit, (Style(answers["style"]),), answers["image"])
    named = (answers["style"], answers["style_2"], answers["style_3"])
    styles = tuple(dict.fromkeys(Style(each) for each in named if each not in (None, "none")))
    need(len(styles) >= 2, "joker_styles", _("A Joker has two or three different styles."))
    need(answers["suit"], "joker_suit", _("Name the suit that gives this Joker its criticals."))
    return Sheet(card, answers["suit"], styles, answers["image"], finished)
