"""The state of a scene, as it is stored. Whatever has an order is a list, since a database may reorder a mapping."""

from dataclasses import dataclass, field

from rules.cards import Card, Deck
from rules.contest.sheet import Ability, Attribute, Sheet
from rules.i18n import Term, gettext_noop
from rules.table import Seat, Seated, State


class Kind(Term):
    # A player asked for it, and the Master has yet to say whether it has a target.
    REQUESTED = "requested", gettext_noop("Requested check")
    TARGET = "target", gettext_noop("Target check (目標値判定)")
    DEGREE = "degree", gettext_noop("Degree check (達成値判定)")
    OPPOSED = "opposed", gettext_noop("Opposed check (対抗判定)")


class Fit(Term):
    FITTING = "fitting", gettext_noop("fitting (適合)")
    NEAR = "near", gettext_noop("near (近似)")
    NONE = "none", gettext_noop("not applied")


@dataclass
class Character(Seated):
    sheet: Sheet
    # The original sheet, which the character keeps. It is set when the Master changes a level for this scene only.
    own_sheet: Sheet | None = None


@dataclass
class Hand:
    """The cards of one seat. The Master plays every NPC from a single hand."""

    seat: Seat
    cards: list[Card] = field(default_factory=list)


@dataclass
class Entry:
    """One character's part in a check."""

    character: str
    ability: Ability | None = None
    attribute: Attribute | None = None
    # The abilities that the Master has refused for it.
    refused: list[Ability] = field(default_factory=list)
    # None until the Master has ruled.
    fit: Fit | None = None
    bonus: int = 0
    # Face down while the check is open: the ability card, then any court card added to it. [] is giving up.
    cards: list[Card] | None = None
    result: int | None = None

    @property
    def unruled(self) -> bool:
        return self.ability is not None and self.fit is None


@dataclass
class Check:
    number: int
    kind: Kind
    about: str
    entries: list[Entry]
    target: int | None = None
    target_shown: bool = False
    # Whatever ability and attribute the players choose is accepted without a ruling.
    trusted: bool = False
    # The Master has given the signal to turn the cards of an opposed check.
    signalled: bool = False

    @property
    def all_down(self) -> bool:
        return all(each.cards is not None for each in self.entries)


@dataclass
class Scene(State):
    deck: Deck = field(default_factory=Deck)
    hands: list[Hand] = field(default_factory=list)
    characters: list[Character] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    # Oldest first. Their cards are a record; the cards themselves were discarded.
    decided: list[Check] = field(default_factory=list)
    last_number: int = 0

    def who(self, key: str) -> Character:
        return next(each for each in self.characters if each.key == key)

    def hand_of(self, key: str) -> list[Card]:
        seat = self.who(key).seat
        return next(each.cards for each in self.hands if each.seat == seat)

    def entries(self) -> list[tuple[Check, Entry]]:
        return [(check, entry) for check in self.checks for entry in check.entries]

    def is_free(self, key: str) -> bool:
        return all(entry.character != key for _check, entry in self.entries())

    def open_check(self, kind: Kind, about: str, keys: list[str]) -> Check:
        self.last_number += 1
        self.checks.append(Check(self.last_number, kind, about, [Entry(key) for key in keys]))
        return self.checks[-1]
