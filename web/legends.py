"""What the figures and terms of each kind of page mean, for the legend that stands beside them."""

from dataclasses import dataclass

from django.utils.translation import gettext_noop as _


@dataclass(frozen=True)
class Legend:
    # The page of docs/ that has the whole rule.
    guide: str
    # Each term as the page shows it, and what it means. Both are translated when the legend is drawn.
    lines: tuple[tuple[str, str], ...]


_POWER = _("Power (戦力)"), _("A unit's strength. It adds to attacks, and to that unit's own defence.")
_DICE = _("Dice such as 2D6"), _("How many dice, and their sides: 2D6 is two six-sided dice.")
_NPC = _("NPC"), _("A character that the Master plays. A player's own is a PC.")
_HAND = _("The number by the card backs"), _("How many cards are in that hand.")

# A side game's legend has the game's key.
LEGENDS = {
    "items": Legend(
        "rules",
        (
            _POWER,
            (_("Bonuses such as Culture+1"), _("Added to that base value in checks, if you take the item along.")),
            (_("Required crew"), _("The people that it takes to run the unit. Too few, and it is disabled.")),
            (_("Equipment slots"), _("How many pieces of equipment the unit can carry.")),
            (_("Riches, Relics and the like"), _("A find's category. The market sometimes pays more for one.")),
            (_("The number by the coin"), _("Its price, in assets.")),
        ),
    ),
    "sheet": Legend(
        "rules",
        (
            (_("Assets (資産)"), _("The fleet's money.")),
            (_("People (人員)"), _("Everyone who can crew a unit. Each point of damage kills one.")),
            (_("DSP"), _("Points for growth, earned by voyages. In port, each raises a base value by 1.")),
            (_("Fuel (燃料)"), _("Sailing burns none. Only a cost or something that happens changes it.")),
            (_("Base values (基盤値)"), _("The fleet's five abilities. Each check adds up two of them.")),
            (_("Checks"), _("What the fleet submits in each check. The units that it takes along add to these.")),
        ),
    ),
    "check": Legend(
        "rules",
        (
            (_("Value"), _("What the fleet brings to this check: its base values and its items' bonuses.")),
            (_("Target"), _("The number to reach. A higher one is harder, and brings more.")),
            (_("DS die"), _("One die that is added if the value falls short. A 1 always fails.")),
            (_("Danger (危険度)"), _("How hard a place is, from 1 to 5. A new fleet is at home in 1 and 2.")),
        ),
    ),
    "battle": Legend(
        "world",
        (
            (_("Attack"), _("The unit's value when it attacks alone. It is set against the other's defence.")),
            (_("Defence"), _("The unit's value when it is attacked. It is set against the other's attack.")),
            _POWER,
            (_("Required crew"), _("The people that it takes to run the unit. Too few, and it is disabled.")),
        ),
    ),
    "hero": Legend(
        "games/hero",
        (
            (_("The value of a card"), _("A is 1, J is 11, Q is 12, K is 13 and a Joker is 14.")),
            (_("A critical"), _("A card in your character's suit adds the character card. Your style says when.")),
            (_("Wounds 1/4"), _("One wound taken, of the four that kill.")),
            (_("★ Hero points"), _("Spend one to change the card that you play into any other.")),
            _HAND,
            _NPC,
        ),
    ),
    "pool": Legend(
        "games/pool",
        (
            (_("Dice such as 5D10"), _("How many ten-sided dice are rolled: 5D10 is five.")),
            (_("Difficulty (難易度)"), _("Each die that shows this or more is a success.")),
            (_("The result"), _("The successes, less the 1s (fumbles). A result of 1 or more succeeds.")),
            (_("Critical value"), _("How many 10s were rolled. Each adds a die.")),
            (_("Fatigue (消耗)"), _("Each reroll costs 1. At 10, a check decides whether you stay in the scene.")),
            (_("Resolves left (決意)"), _("Put one into a check to earn experience, or to save it by an obsession.")),
            _NPC,
        ),
    ),
    "contest": Legend(
        "games/contest",
        (
            (_("The number under an ability"), _("Its level. It is not added, but sets what J, Q, K and A count.")),
            (_("The suit by an ability"), _("The suit to play for it. A card of another suit counts 1.")),
            (_("Attribute (属性)"), _("Something that the character is good at. If it fits, its level is added.")),
            (_("The result"), _("The card's value plus the attribute.")),
            _NPC,
        ),
    ),
    "rounds": Legend(
        "games/rounds",
        (
            (_("HP"), _("Hit points: what is left, and the most. At 0 the character is down.")),
            (_("Stamina (スタミナ)"), _("The cards in the hand. Their number stands by the card backs.")),
            (_("A round"), _("The number of your card. Low acts first, and a check must roll it or more.")),
            (_("Guard and armour"), _("Both come off damage: guard if you guard, and armour if you do not.")),
            _DICE,
            _NPC,
        ),
    ),
}
