"""Suggested offers. Their targets come from the place or the foe, and each tier has something at stake."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.i18n import counted, gettext_noop
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER
from rules.text import fold
from rules.voyage.formation import Slot
from rules.voyage.items import ItemSpec
from rules.voyage.naming import Mention, Role, mentions
from rules.voyage.offers import Outcome, Tier
from rules.voyage.prices import MOST_ITEMS_AT_ONCE
from rules.voyage.terms import Check, Stat
from rules.world.battles import KNOWS_KIND, KNOWS_POWER, KNOWS_WEAK_SPOT, Condition, Foe, unit_label
from rules.world.effect_lines import refit_text
from rules.world.effects import Cost, Effect, EffectKind, Owned, Refit
from rules.world.lines import number_in
from rules.world.places import rising_targets
from rules.world.projects import Project

# For each of the three tiers. Pay and losses are multiplied by the danger.
_PAY, _LOSS = (3, 8, 15), (2, 4, 6)
_BETTER_PRICE_PERCENT = (0, 10, 25)
_BATTLE_PERCENT = (100, 150, 200)
# A refit adds this much power for each tier, or a third of it to another bonus, at about the catalogue's prices.
_REFIT_POWER, _REFIT_COST = 3, 6

_STOCK_WORDS = {
    Check.STANDARD: (gettext_noop("It went as the fleet had hoped."), gettext_noop("The effort came to nothing.")),
    Check.RESEARCH: (gettext_noop("The puzzle gave way at last."), gettext_noop("The puzzle kept its secret.")),
    Check.DEVELOPMENT: (gettext_noop("The work held together."), gettext_noop("The trial piece fell apart.")),
    Check.SCOUTING: (gettext_noop("The lookouts got a clear view."), gettext_noop("The lookouts made out nothing.")),
    Check.ATTACK: (gettext_noop("The shot went home."), gettext_noop("The shot fell wide.")),
    Check.DEFENCE: (gettext_noop("The blow was turned aside."), gettext_noop("The blow landed.")),
}
# To have someone buy is to sell, and the other way round. 売店, 買わない and "will not sell" propose nothing.
_FOR_US = "って(?:もら|くれ|ほし|欲し|くださ|下さ|いただ|頂)"
_TRADE = re.compile(
    r"(?<!not )(?<!n['’]t )"
    rf"(?:(?P<buys>[売譲]{_FOR_US}|譲り受|買(?!{_FOR_US}|い取|わ[なず])|購入|仕入|\b(?:buy|purchas))"
    rf"|買{_FOR_US}|買い取|引き取|売[るりっれろ却]|売らせ|販売|譲[りる]|\bsell)(?!い?ません)"
)
_PRICE = re.compile(
    r"(?P<lead>\b(?:for|at) |(?P<per>[1一ひ]と?[個つ隻本枚台](?:あたり|当たり|につき)?\s*))?"
    r"(?<![0-9,×x*d])(?P<price>[0-9](?:,?[0-9]){0,8})(?![0-9個つ隻本枚台人名日回番号割%d])"
    r"(?P<tail>(?P<each>ずつ| each| apiece)|\s*(?:で|なら))?"
)


def stock_words(check: Check | None, *, success: bool) -> str:
    """Return what is told of a check for which the Master wrote nothing."""
    return _(_STOCK_WORDS[check or Check.STANDARD][not success])


def _loss(danger: int, tier: int) -> Outcome:
    return Outcome(assets=-danger * _LOSS[tier])


def ordinary_tiers(targets: Sequence[int], danger: int, *, risks_lives: bool) -> list[Tier]:
    """Return tiers that pay more the higher they are. Failure costs supplies, and lives if the fleet ventures out."""
    hints = (_("Play it safe"), _("Press on"), _("Go all out"))
    words = ("", _("The extra effort paid off."), _("The gamble paid off handsomely."))
    harm = ("", str(danger), f"1D{2 * danger + 1}")
    return [
        Tier(
            target,
            hints[tier],
            Outcome(words[tier], assets=danger * _PAY[tier], promised_dsp=int(tier == len(hints) - 1)),
            Outcome(_("They had gone too far, and paid for it."), damage=harm[tier])
            if risks_lives and harm[tier]
            else _loss(danger, tier),
        )
        for tier, target in enumerate(targets)
    ]


def research_tiers(targets: Sequence[int], danger: int, find: Owned) -> list[Tier]:
    """Return tiers that identify a find. The higher ones also yield knowledge that sells."""
    hints = (_("Find out what it is"), _("Write it up as well"), _("Get to the bottom of it"))
    reveal = Effect(EffectKind.IDENTIFY, find.name, item_id=find.item_id)
    return [
        Tier(
            target,
            hints[tier],
            Outcome(assets=danger * _PAY[tier - 1] if tier else 0, promised_dsp=int(tier == 2), effects=(reveal,)),
            _loss(danger, tier),
        )
        for tier, target in enumerate(targets)
    ]


def refit_tiers(targets: Sequence[int], item: Slot) -> list[Tier]:
    """Return tiers that improve what the item is best at. The materials are paid for, win or lose."""
    stat = max(Stat, key=lambda stat: item.spec.bonus(stat) * (1 if stat is Stat.POWER else _REFIT_POWER))
    tiers = []
    for size, target in enumerate(targets, 1):
        gain = {stat.value: size * _REFIT_POWER if stat is Stat.POWER else size}
        refit = Refit("", **gain)
        success = Outcome(effects=(Effect(EffectKind.REFIT, item.label, item_id=item.item_id, refit=refit),))
        tiers.append(Tier(target, refit_text(refit), success, cost=Cost(assets=size * _REFIT_COST)))
    return tiers


def project_tiers(targets: Sequence[int], project: Project, step: Effect) -> list[Tier]:
    """Return tiers that fill a project's gauge by 1, 2 or 3. `step` is the effect that names the project."""
    return [
        Tier(
            target,
            f"{EffectKind.PROGRESS.short} +{tier + 1}",
            Outcome(effects=(replace(step, amount=tier + 1),)),
            Outcome() if project.cost else _loss(project.danger, tier),
            project.cost,
        )
        for tier, target in enumerate(targets)
    ]


def proposed_deal(text: str, held: Sequence[Slot], catalog: Sequence[ItemSpec]) -> Effect | None:
    """Return the sale or the purchase that a player's words propose. With no number, it is at the list price."""
    said = fold(text)
    verbs = list(_TRADE.finditer(said))
    if not verbs:
        return None
    sells = not verbs[0]["buys"]
    if other := next((verb for verb in verbs if bool(verb["buys"]) == sells), None):
        # Of a sale and a purchase, the first is meant. An English verb comes before its object, a Japanese one after.
        said = said[: other.start() if other[0].isascii() else verbs[0].end()]
    on_offer = held if sells else [Slot(number, spec) for number, spec in enumerate(catalog)]
    named = [each for each in mentions(said, on_offer) if each.candidates and _is_traded(each)]
    if not named or sum(each.count or 1 for each in named) > MOST_ITEMS_AT_ONCE:
        return None
    if sells:
        chosen = (slot for each in named for slot in (each.meant or each.candidates)[: each.count or 1])
        wares = list(dict.fromkeys(chosen))
    else:
        wares = [each.candidates[0] for each in named for _copy in range(each.count or 1)]
    price = _price_in(said, named, len(wares)) or sum(slot.spec.price for slot in wares)
    price = min(max(price, 1), LARGEST_NUMBER)
    if sells:
        sold = tuple(Owned(slot.label, slot.item_id) for slot in wares)
        return Effect(EffectKind.DEAL, cost=Cost(items=sold), amount=price)
    return Effect(EffectKind.DEAL, cost=Cost(assets=price), specs=tuple(slot.spec for slot in wares))


def _is_traded(mention: Mention) -> bool:
    """In 砲艇で運んで売る the boat is not for sale. In 羅針盤80で売る the compass is, and 80 is its price."""
    return mention.role not in (Role.MEANS, Role.STAYS_OUT) or not mention.meant


def _price_in(said: str, named: Sequence[Mention], count: int) -> int:
    """Return the price that a text names for `count` items: the last number that is put as one, or else the last."""
    own_numbers = {number for each in named if each.meant for number in each.numbers}
    numbers = [found for found in _PRICE.finditer(said) if number_in(found["price"]) not in own_numbers]
    prices = [found for found in numbers if found["lead"] or found["tail"]] or numbers
    if not prices:
        return 0
    return number_in(prices[-1]["price"]) * (count if prices[-1]["per"] or prices[-1]["each"] else 1)


def deal_tiers(targets: Sequence[int], danger: int, deal: Effect) -> list[Tier]:
    """Return tiers that strike a deal, the higher ones at a better price. A hint shows the player the terms."""
    tiers = []
    for tier, target in enumerate(targets):
        better = _BETTER_PRICE_PERCENT[tier]
        if deal.specs:
            price = max(min(deal.cost.assets * (100 - better) // 100, deal.cost.assets - tier), 1)
            terms = replace(deal, cost=Cost(assets=price))
            hint = _("Buy %(items)s for %(price)s") % {"items": counted(s.name for s in deal.specs), "price": price}
        else:
            price = max(-(-deal.amount * (100 + better) // 100), deal.amount + tier)
            terms = replace(deal, amount=min(price, LARGEST_NUMBER))
            hint = _("Sell %(items)s for %(price)s") % {"items": deal.cost.text, "price": terms.amount}
        failure = replace(_loss(danger, tier), text=_("The talks broke down."))
        tiers.append(Tier(target, hint, Outcome(_("They shook hands on it."), effects=(terms,)), failure))
    return tiers


def scouting_tiers(foe: Foe) -> list[Tier]:
    """Return a tier for each thing that is still to be learnt of the foe. If all is known, there is none."""
    hints = {KNOWS_KIND: _("What they are"), KNOWS_POWER: _("Their power"), KNOWS_WEAK_SPOT: _("Their weak spot")}
    known = min((foe.state(letter).scouted for letter in foe.working), default=KNOWS_WEAK_SPOT)
    return [
        Tier(target, hint, Outcome(effects=(Effect(EffectKind.SCOUT, amount=level),)))
        for (level, hint), target in zip(hints.items(), rising_targets(foe.watchfulness, _BATTLE_PERCENT), strict=True)
        if level > known
    ]


def attack_tiers(foe: Foe, letter: str) -> list[Tier]:
    """Return the tiers of an attack on one unit: damage it, sink it, capture it. A damaged one is a step nearer."""
    steps = {
        EffectKind.HIT: _("Damage %(unit)s"),
        EffectKind.SINK: _("Sink %(unit)s"),
        EffectKind.CAPTURE: _("Capture %(unit)s"),
    }
    if foe.state(letter).condition is Condition.DAMAGED:
        del steps[EffectKind.HIT]
    repulsed = Outcome(_("The boarders were thrown back."), damage="1")
    return [
        Tier(
            target,
            hint % {"unit": unit_label(letter)},
            Outcome(_("The boarders took the deck.") * (kind is EffectKind.CAPTURE), effects=(Effect(kind, letter),)),
            repulsed if kind is EffectKind.CAPTURE else Outcome(),
        )
        for (kind, hint), target in zip(
            steps.items(), rising_targets(foe.defence(letter), _BATTLE_PERCENT), strict=False
        )
    ]


def defence_tiers(target: int, damage: str) -> list[Tier]:
    return [Tier(target, failure=Outcome(damage=damage))]


def retreat_tiers(target: int, damage: str = "") -> list[Tier]:
    """Return the one tier of a contested retreat. In a battle it needs no `damage`, since the foe then fires."""
    got_away, held = Outcome(_("The fleet got away.")), Outcome(_("The way out was cut off."), damage=damage)
    return [Tier(rising_targets(target, [100])[0], _("Get away"), got_away, held)]
