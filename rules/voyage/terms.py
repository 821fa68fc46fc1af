"""The words of the fleet voyage game, and its tables of places and times. English labels keep the book's own term."""

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _


class MainAction(Term):
    EXPLORE = "explore", gettext_noop("Explore (探索)")
    COMBAT = "combat", gettext_noop("Combat (戦闘)")
    AUDIENCE = "audience", gettext_noop("Audience (会見)")
    TRADE = "trade", gettext_noop("Trade (取引)")
    DAILY = "daily", gettext_noop("Daily life (日常)")


class Stat(Term):
    POWER = "power", gettext_noop("Power (戦力)")
    ARMS = "arms", gettext_noop("Arms (武力)")
    CULTURE = "culture", gettext_noop("Culture (文化)")
    WIT = "wit", gettext_noop("Wit (機転)")
    CRAFT = "craft", gettext_noop("Craft (技術)")
    INTEL = "intel", gettext_noop("Intel (情報)")


BASE_VALUES = (Stat.ARMS, Stat.CULTURE, Stat.WIT, Stat.CRAFT, Stat.INTEL)


class Kind(Term):
    ARMAMENT = "armament", gettext_noop("Armament (兵装)")
    VEHICLE = "vehicle", gettext_noop("Vehicle (車両)")
    SHIP = "ship", gettext_noop("Ship (船舶)")
    WEAPON = "weapon", gettext_noop("Weapon (兵器)")
    EXTENSION = "extension", gettext_noop("Extension (増層)")
    FLAGSHIP = "flagship", gettext_noop("Flagship (旗艦)")
    EQUIPMENT = "equipment", gettext_noop("Equipment (装備)")
    INDIVIDUAL = "individual", gettext_noop("Individual (個人戦力)")
    TREASURE = "treasure", gettext_noop("Treasure (宝)")
    WORLD_ITEM = "world_item", gettext_noop("World item (世界品)")
    CHART = "chart", gettext_noop("Chart (海図)")


UNITS = frozenset({Kind.ARMAMENT, Kind.VEHICLE, Kind.SHIP, Kind.WEAPON, Kind.EXTENSION, Kind.FLAGSHIP})
CARRY_RIDERS = frozenset({Kind.VEHICLE, Kind.SHIP, Kind.WEAPON, Kind.FLAGSHIP})


class Category(Term):
    """In the order of the price die's faces."""

    NATURE = "nature", gettext_noop("Nature (自然)")
    CROP = "crop", gettext_noop("Crops (作物)")
    RELIC = "relic", gettext_noop("Relics (遺物)")
    RICHES = "riches", gettext_noop("Riches (財宝)")
    WONDER = "wonder", gettext_noop("Wonders (不思議なもの)")
    OOPART = "oopart", gettext_noop("Ooparts (オーパーツ)")
    SPECIALTY = "specialty", gettext_noop("Specialties (特産品)")
    LEGEND = "legend", gettext_noop("Legends (伝説の○○)")
    CURSED = "cursed", gettext_noop("Cursed things (呪われたもの)")


class Check(Term):
    STANDARD = "standard", gettext_noop("Standard check (基準判定)")
    RESEARCH = "research", gettext_noop("Research check (研究判定)")
    DEVELOPMENT = "development", gettext_noop("Development check (開発判定)")
    SCOUTING = "scouting", gettext_noop("Scouting check (偵察判定)")
    ATTACK = "attack", gettext_noop("Attack check (攻撃判定)")
    DEFENCE = "defence", gettext_noop("Defence check (防御判定)")


class ActionKind(Term):
    SEARCH = "search", gettext_noop("Search")
    RESEARCH = "research", gettext_noop("Research")
    DEVELOP = "develop", gettext_noop("Develop")
    SCOUT = "scout", gettext_noop("Scout")
    ATTACK = "attack", gettext_noop("Attack")
    DEFEND = "defend", gettext_noop("Defend")
    NEGOTIATE = "negotiate", gettext_noop("Negotiate")
    USE = "use", gettext_noop("Use")
    SELL = "sell", gettext_noop("Sell")
    BUY = "buy", gettext_noop("Buy")
    PICK = "pick", gettext_noop("Pick a target")
    RETREAT = "retreat", gettext_noop("Retreat (撤退)")
    FREE = "free", gettext_noop("Free action")


# As printed, with the same island in rows 6 and 8.
PLACES = {
    0: gettext_noop("The Master's choice (Masterの任意)"),
    1: gettext_noop("Dark waters (暗黒海域)"),
    2: gettext_noop("A fearsome island (怖い島)"),
    3: gettext_noop("Fearsome waters (怖い海域)"),
    4: gettext_noop("A desert island (無人島)"),
    5: gettext_noop("Empty waters (無人の海域)"),
    6: gettext_noop("An ordinary island (平凡な島)"),
    7: gettext_noop("Ordinary waters (平凡な海域)"),
    8: gettext_noop("An ordinary island (平凡な島)"),
    9: gettext_noop("Unknown waters (未知の海域)"),
    10: gettext_noop("An unknown island (未知の島)"),
    11: gettext_noop("Strange waters (不思議な海域)"),
    12: gettext_noop("A strange island (不思議な島)"),
    13: gettext_noop("An island in dark waters (暗黒海域の島)"),
}
TIMES = {
    2: gettext_noop("Dawn (早朝)"),
    3: gettext_noop("Morning (朝)"),
    4: gettext_noop("Morning (朝)"),
    5: gettext_noop("Forenoon (午前)"),
    6: gettext_noop("Forenoon (午前)"),
    7: gettext_noop("Noon (正午)"),
    8: gettext_noop("Afternoon (午後)"),
    9: gettext_noop("Afternoon (午後)"),
    10: gettext_noop("Evening (夕方)"),
    11: gettext_noop("Night (夜)"),
    12: gettext_noop("Dead of night (深夜)"),
}


def place_label(row: int) -> str:
    return _(PLACES[row])


def time_label(row: int) -> str:
    return _(TIMES[row])
