"""The state of a scene, as it is stored. Whatever has an order is a list, since a database may reorder a mapping."""

from dataclasses import dataclass, field

from rules.cards import Card, Deck
from rules.i18n import Term, gettext_noop
from rules.rounds.sheet import BASIC_ATTACK, BattleRow, Sheet, Skill, Stat, Tempo
from rules.table import MASTER, Seated, State


class Side(Term):
    PARTY = "party", gettext_noop("Party (味方側)")
    FOES = "foes", gettext_noop("Foes (敵側)")


class Gauge(Term):
    """The numbers that run down during a fight."""

    HP = "hp", gettext_noop("HP")
    STAMINA = "stamina", gettext_noop("Stamina (スタミナ)")


class SkillNumber(Term):
    """The numbers of a skill that the Master can overrule. Each value is the name of a field of `Skill`."""

    ATTACK = "attack", gettext_noop("Attack power (攻撃力)")
    CHAIN_BONUS = "chain_bonus", gettext_noop("Chain bonus (チェインボーナス)")
    DICE = "dice", gettext_noop("Damage dice")
    COST = "cost", gettext_noop("Stamina cost")


class Stance(Term):
    GUARD = "guard", gettext_noop("Guard (防御)")
    FULL_GUARD = "full_guard", gettext_noop("Full guard (全力防御)")
    DODGE = "dodge", gettext_noop("Dodge (回避)")


class Boost(Term):
    FOCUS = "focus", gettext_noop("Focus (集中)")
    CHANT = "chant", gettext_noop("Chant (詠唱)")


class Reaction(Term):
    ASK = "ask", gettext_noop("Ask me each time")
    PASS = "pass", gettext_noop("Let it through (通し)")
    GUARD = "guard", gettext_noop("Guard (防御)")
    DODGE = "dodge", gettext_noop("Dodge (回避)")


class Phase(Term):
    SEALING = "sealing", gettext_noop("Declaring rounds")
    ROUNDS = "rounds", gettext_noop("Playing the rounds")
    TURN_END = "turn_end", gettext_noop("Turn end (ターンエンド)")
    LULL = "lull", gettext_noop("The fighting has stopped")


class Window(Term):
    """A question that is put to several fighters at once."""

    DEFENCE = "defence", gettext_noop("Answering an attack")
    CHAIN = "chain", gettext_noop("Declaring chains")


@dataclass
class Strike:
    """An attack that is declared and not yet rolled. `pay` stays in the hand until it starts."""

    skill: Skill
    target: str
    all_out: bool = False
    pay: list[Card] = field(default_factory=list)


@dataclass
class Plan:
    """A secret order to attack when the round comes."""

    skill: Skill
    target: str
    chain: bool = True


@dataclass
class Turn:
    """A fighter's part in this turn."""

    # A sealed card stays in the hand, so that the count does not tell it from a charge.
    ready: bool = False
    sealed: Card | None = None
    card: Card | None = None
    plan: Plan | None = None
    acted: bool = False
    attacked: bool = False
    delaying: bool = False
    passing: bool = False
    stance: Stance | None = None
    dodges_all_out: bool = False
    ward: str | None = None
    strike: Strike | None = None
    boost: Boost | None = None
    next_boost: Boost | None = None


@dataclass
class Orders:
    """Standing reactions, which outlast the turn."""

    reaction: Reaction = Reaction.ASK
    ask_cover: bool = True
    ask_chain: bool = True


@dataclass
class Fighter(Seated):
    sheet: Sheet
    stats: dict[Stat, int]
    hp: int
    side: Side
    row: BattleRow
    hand: list[Card] = field(default_factory=list)
    tempo: Tempo | None = None
    withdrawn: bool = False
    turn: Turn = field(default_factory=Turn)
    orders: Orders = field(default_factory=Orders)
    # Skills whose numbers the Master has changed for this scene, by name.
    overruled: dict[str, Skill] = field(default_factory=dict)

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not self.withdrawn

    @property
    def round(self) -> int:
        return self.turn.card.number if self.turn.card else 0

    @property
    def free(self) -> bool:
        """Whether the fighter still has this turn's one action."""
        return self.standing and self.turn.card is not None and not self.turn.acted

    @property
    def skills(self) -> tuple[Skill, ...]:
        return tuple(self.overruled.get(each.name, each) for each in (BASIC_ATTACK, *self.sheet.skills))

    def attack_of(self, skill: Skill) -> int:
        return self.stats[Stat.ATTACK] if skill.attack is None else skill.attack

    def chain_bonus_of(self, skill: Skill) -> int:
        return self.stats[Stat.CHAIN_BONUS] if skill.chain_bonus is None else skill.chain_bonus

    def reaches(self, target: "Fighter", skill: Skill) -> bool:
        in_range = skill.ranged or self.row is target.row is BattleRow.FRONT
        return target.standing and target.side is not self.side and in_range


@dataclass
class Hit:
    attacker: str
    skill: Skill
    victim: str
    reduction: int


@dataclass
class Chain:
    """Hits whose damage is held, and the `links` who have declared to follow, in the order of their rounds."""

    target: str
    hits: list[Hit] = field(default_factory=list)
    links: list[str] = field(default_factory=list)


@dataclass
class Ruling:
    """An action that waits for the Master to say what it does."""

    actor: str
    what: str
    target: str | None = None


@dataclass
class Fight(State):
    fighters: dict[str, Fighter] = field(default_factory=dict)
    # The keys of `fighters` in the order of entry, which a database may not keep.
    roster: list[str] = field(default_factory=list)
    deck: Deck = field(default_factory=Deck)
    packs: int = 0
    turn: int = 0
    round: int = 0
    phase: Phase = Phase.LULL
    # A defence window is about the strike of `striker`; a chain window is about the last of `chains`.
    window: Window | None = None
    asked: list[str] = field(default_factory=list)
    striker: str | None = None
    chains: list[Chain] = field(default_factory=list)
    ruling: Ruling | None = None

    @property
    def everyone(self) -> list[Fighter]:
        return [self.fighters[key] for key in self.roster]

    @property
    def standing(self) -> list[Fighter]:
        return [each for each in self.everyone if each.standing]

    @property
    def contested(self) -> bool:
        return len({each.side for each in self.standing}) == len(Side)

    @property
    def in_order(self) -> list[Fighter]:
        """The fighters who have a round, lowest round first, and PCs first on a tie."""
        playing = (each for each in self.standing if each.turn.card)
        return sorted(playing, key=lambda each: (each.round, each.seat == MASTER))

    @property
    def due(self) -> Fighter | None:
        return next(
            (each for each in self.in_order if each.turn.strike or (each.free and not each.turn.delaying)), None
        )

    @property
    def awaited(self) -> list[Fighter]:
        if self.over or self.ruling or self.phase is Phase.LULL:
            return []
        if self.phase is Phase.SEALING:
            return [each for each in self.standing if not each.turn.ready]
        if self.window:
            return [self.fighters[key] for key in self.asked]
        if self.phase is Phase.TURN_END:
            return [each for each in self.standing if each.free]
        return [due] if (due := self.due) else []

    def awaits(self, key: str) -> bool:
        return any(each.key == key for each in self.awaited)

    def chain_of(self, link: str) -> Chain | None:
        return next((chain for chain in self.chains if link in chain.links), None)

    def last_round(self, chain: Chain) -> int:
        return self.fighters[chain.hits[-1].attacker].round

    def breakable(self, fighter: Fighter) -> list[Chain]:
        """The enemy's chains that have a link on each side of this fighter's round."""
        return [
            chain
            for chain in self.chains
            if chain.links
            and (link := self.fighters[chain.links[0]]).side is not fighter.side
            and self.last_round(chain) < fighter.round < link.round
        ]
