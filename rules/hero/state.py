"""The state of a scene, as it is stored. Whatever has an order is a list, since a database may reorder a mapping."""

from dataclasses import dataclass, field

from rules.cards import Card, Deck
from rules.hero.sheet import Sheet, Style
from rules.i18n import Term, gettext_noop
from rules.table import Seated, State

PLAYERS_SIDE, MASTERS_SIDE = 1, 2


class Kind(Term):
    ATTACK = "attack", gettext_noop("attack check")
    DEFENCE = "defence", gettext_noop("defence check")
    SOCIAL = "social", gettext_noop("social check")
    GENERAL = "general", gettext_noop("general check")


class Status(Term):
    STANDING = "standing", gettext_noop("In the scene")
    DEAD = "dead", gettext_noop("Dead (死亡)")
    LEFT = "left", gettext_noop("Out of the scene (退場)")
    FINISHED = "finished", gettext_noop("Finished for good")


class Defence(Term):
    ASK = "ask", gettext_noop("Ask me each time")
    CHEAPEST = "cheapest", gettext_noop("Play my lowest card that holds, or else none")
    NEVER = "never", gettext_noop("Never play a card")


class Aid(Term):
    ASK = "ask", gettext_noop("Ask me each time")
    NEVER = "never", gettext_noop("Do not wait for me")
    GUARD = "guard", gettext_noop("Cover my leader from any attack that would wound")


class EffectKind(Term):
    BARRIER = "barrier", gettext_noop("Barrier (障壁)")
    WARD = "ward", gettext_noop("Ward (結界)")
    PARTNER = "partner", gettext_noop("Partner (相棒)")
    SUSTAINED = "sustained", gettext_noop("Sustained action (持続行動)")


@dataclass
class Orders:
    """Standing reactions, which only their owner sees."""

    defence: Defence = Defence.ASK
    aid: Aid = Aid.ASK
    passes: bool = False


@dataclass
class Wound:
    value: int
    # A follower attacks without a card, so its wound has none.
    card: Card | None = None


@dataclass
class Character(Seated):
    card: Card
    side: int
    # None for a minor NPC: a follower, or an extra from the deck.
    sheet: Sheet | None = None
    # The character whose hand a follower came from. None for one from the Master's hand, and for an extra.
    leader: str | None = None
    extra: bool = False
    hand: list[Card] = field(default_factory=list)
    wounds: list[Wound] = field(default_factory=list)
    hero_points: int = 0
    status: Status = Status.STANDING
    acted: bool = False
    orders: Orders = field(default_factory=Orders)
    # Whom its player wants to have the next shared hero point.
    backs: str | None = None
    # The result of its last unopposed check.
    last_result: int | None = None

    @property
    def minor(self) -> bool:
        return self.sheet is None

    @property
    def standing(self) -> bool:
        return self.status is Status.STANDING


@dataclass
class Play:
    """A played card and its result. `value` is the card's number, or that of the card that a hero point made of it."""

    result: int = 0
    value: int = 0
    card: Card | None = None
    critical: bool = False

    @property
    def cards(self) -> list[Card]:
        return [self.card] if self.card else []


@dataclass
class Clash:
    """An attack or another opposed check, from its first card until all who may react have done so."""

    number: int
    kind: Kind
    by: str
    target: str
    play: Play
    about: str = ""
    answer: Play | None = None
    covered: bool = False
    passed: list[str] = field(default_factory=list)
    # Who is to be asked about a hero point before losing.
    second_chances: list[str] = field(default_factory=list)


@dataclass
class Effect:
    """Something that lasts: a barrier, a ward, a partner or a sustained action."""

    number: int
    kind: EffectKind
    owner: str
    # A barrier's or a sustained action's result, a ward's radius in km, a partner's bonus.
    amount: int
    about: str = ""
    card: Card | None = None
    style: Style | None = None
    centre: str = ""


@dataclass
class Call:
    """A check that the Master has asked for."""

    character: str
    kind: Kind
    needed: int
    about: str


@dataclass
class Question:
    """A wish, or a finishing blow on the Joker `target`, that waits for the Master's ruling."""

    number: int
    by: str
    about: str
    target: str | None = None


@dataclass
class Revival:
    healer: str
    target: str


@dataclass
class Scene(State):
    deck: Deck = field(default_factory=Deck)
    master_hand: list[Card] = field(default_factory=list)
    characters: list[Character] = field(default_factory=list)
    # The number of the combat turn, or 0 outside combat.
    turn: int = 0
    # The combat has lost all but one of its sides, and nobody has attacked since.
    unopposed: bool = False
    clashes: list[Clash] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    revivals: list[Revival] = field(default_factory=list)
    shared_points: int = 0
    points_granted: int = 0
    last_number: int = 0

    def who(self, key: str) -> Character:
        return next(each for each in self.characters if each.key == key)

    def standing(self) -> list[Character]:
        return [each for each in self.characters if each.standing]

    def on_the_board(self) -> list[Character]:
        """Return everyone but the minor NPCs who have died or left."""
        return [each for each in self.characters if each.standing or not each.minor]

    def sides(self) -> set[int]:
        return {each.side for each in self.standing()}

    def effects_of(self, owner: Character, kind: EffectKind) -> list[Effect]:
        return [each for each in self.effects if each.owner == owner.key and each.kind is kind]

    def styles_of(self, character: Character) -> list[Style]:
        borrowed = [each.style for each in self.effects if each.owner == character.key and each.style]
        return [*character.sheet.styles, *borrowed] if character.sheet else []

    def call_for(self, character: Character) -> Call | None:
        return next((each for each in self.calls if each.character == character.key), None)

    def revival_by(self, healer: Character) -> Revival | None:
        return next((each for each in self.revivals if each.healer == healer.key), None)

    def next_number(self) -> int:
        self.last_number += 1
        return self.last_number
