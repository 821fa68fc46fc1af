"""The house rules that no setting changes. They are listed so that nobody takes them for the book's."""

from rules.i18n import gettext_noop

FIXED_RULES = {
    gettext_noop("Fleets and items"): (
        gettext_noop("Each player runs one fleet and one voyage at a time."),
        gettext_noop("A point of a base value costs 1 DSP. It is spent in port, and for good."),
        gettext_noop("The number of people of a flagship's class is its crew. It has two slots and no price."),
        gettext_noop("Nothing burns fuel by itself; only a Master changes it."),
        gettext_noop("The whole starter catalogue is ours. The book lists no items."),
    ),
    gettext_noop("Stage and formation"): (
        gettext_noop("A player's choice covers rows 2 to 12, before any roll. Other rows take a chart or a Master."),
        gettext_noop("A chart moves the place roll or names the place, once unless it is reusable."),
        gettext_noop("A cancelled voyage hands its stage on to the next, and a spent chart is not returned."),
        gettext_noop("The fleet needs the people for its formation. Riders take seats; on foot, each is a crew of 1."),
        gettext_noop("Vehicles, ships, weapons and flagships take riders. Armaments and extensions do not."),
        gettext_noop("Audience, trade and daily life need no formation. The deal of a trade voyage is a proposal."),
        gettext_noop("Loot has no effect until the next voyage, except for world items."),
    ),
    gettext_noop("Checks and the DS die"): (
        gettext_noop("Base values and working items each count once. A whole unit or a treasure may be left out."),
        gettext_noop("Combat checks need a combat voyage, or an engagement declared by a Master."),
        gettext_noop("An offer is tried once, and may be declined unless it is compulsory."),
        gettext_noop("Picking a target rolls the die, and an outcome written beforehand applies at once."),
    ),
    gettext_noop("Damage and retreat"): (
        gettext_noop("Deaths fall on the unit hit, then where the player says, and on the flagship last."),
        gettext_noop("Riders are the last of a unit to die. The dead never return, and spare damage is dropped."),
        gettext_noop("An individual who dies is lost, and leaves their equipment to the fleet."),
        gettext_noop("A disabled unit's equipment and riders stop counting. Only a Master disables a flagship."),
        gettext_noop("A casualty report with only one possible answer is filed for you."),
        gettext_noop("A fleet forced to retreat keeps its loot, and may sell and repair."),
        gettext_noop("Open business is settled before a retreat, which is contested only if a Master said so first."),
        gettext_noop("A retreat passes up every offer that may be declined. If its check fails, play goes on."),
    ),
    gettext_noop("Market and repair"): (
        gettext_noop(
            "Half prices are rounded up item by item. Bazaar lots go at list price, first come, first served."
        ),
        gettext_noop("The catalogue and recruiting are open at the market and in port."),
        gettext_noop("Only an item's finder can earn the premium on it, and only once."),
        gettext_noop("Without a ruling on the voyage, there is no bazaar and no price die."),
        gettext_noop("Flagships and disabled units stay with the fleet: no sale, no trade."),
        gettext_noop("A trade needs both players and a Master, and happens whole or not at all."),
        gettext_noop("Repairs are chosen unit by unit, never on credit. What a scrapped unit carried is kept."),
    ),
    gettext_noop("The end of a fleet"): (
        gettext_noop("Only a Master's ruling ends a game. If flagship and leader are lost together, no one succeeds."),
        gettext_noop("A game over closes the voyage at once, with no market and no result."),
        gettext_noop("An ended fleet remains as a memorial, and its player may start again."),
        gettext_noop("A successor gets half of all DSP, rounded down, and all assets, people, world items and charts."),
        gettext_noop("Before a succession, disabled units are repaired or scrapped. Scrap is no part of the half."),
        gettext_noop("The player picks the half of the units, equipment and individuals to lose; a Master approves."),
        gettext_noop(
            "At a succession, each unit's crew is compared with the fleet's people alone. The flagship stays."
        ),
    ),
    gettext_noop("Two fleets in one scene"): (
        gettext_noop("All of it is ours: agreed stakes, sealed entries, and damage that lands on both sides at once."),
    ),
}
