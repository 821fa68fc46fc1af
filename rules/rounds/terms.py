"""The words of the card-round game."""

from rules.i18n import Term, gettext_noop


class Side(Term):
    PARTY = "party", gettext_noop("Party (味方側)")
    FOES = "foes", gettext_noop("Foes (敵側)")


class Row(Term):
    FRONT = "front", gettext_noop("Front row (前列)")
    BACK = "back", gettext_noop("Back row (後列)")


class Stat(Term):
    MAX_HP = "max_hp", gettext_noop("Full HP")
    ATTACK = "attack", gettext_noop("Attack power (攻撃力)")
    PHYSICAL_GUARD = "physical_guard", gettext_noop("Physical guard (物理防御)")
    MAGIC_GUARD = "magic_guard", gettext_noop("Magic guard (魔法防御)")
    PHYSICAL_ARMOUR = "physical_armour", gettext_noop("Physical armour (物理軽減)")
    MAGIC_ARMOUR = "magic_armour", gettext_noop("Magic armour (魔法軽減)")
    CHAIN_BONUS = "chain_bonus", gettext_noop("Chain bonus (チェインボーナス)")


class Gauge(Term):
    """What runs down during a fight."""

    HP = "hp", gettext_noop("HP")
    STAMINA = "stamina", gettext_noop("Stamina (スタミナ)")


class SkillKind(Term):
    PHYSICAL_ATTACK = "physical_attack", gettext_noop("Physical attack (物理攻撃)")
    MAGIC_ATTACK = "magic_attack", gettext_noop("Magic attack (魔法攻撃)")
    OTHER = "other", gettext_noop("Other skill")
    OTHER_MAGIC = "other_magic", gettext_noop("Other magic")


class SkillNumber(Term):
    """Each value is a field of a skill."""

    ATTACK = "attack", gettext_noop("Attack power (攻撃力)")
    CHAIN_BONUS = "chain_bonus", gettext_noop("Chain bonus (チェインボーナス)")
    DICE = "dice", gettext_noop("Damage dice")
    COST = "cost", gettext_noop("Stamina cost")


class Tempo(Term):
    """The book names these only to bar them from an all-out action."""

    SLOW = "slow", gettext_noop("Slow (スロウ)")
    INSTANT = "instant", gettext_noop("Instant (刹那)")
    HASTE = "haste", gettext_noop("Haste (ヘイスト)")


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
    DEFENCE = "defence", gettext_noop("Answering an attack")
    CHAIN = "chain", gettext_noop("Declaring chains")
