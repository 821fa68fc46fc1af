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
from rules.voyage.naming import mentions
from rules.voyage.offers import Outcome, Tier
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
_SELLS = re.compile(r"売|買い取|引き取|譲[りる]|\bsell")
_BUYS = re.compile(r"買(?!い取)|購入|仕入|譲って|\b(?:buy|purchase)")
_PRICE = re.compile(r"(?<![0-9,×x*])[0-9](?:,?[0-9]){0,8}(?![0-9個つ隻本枚台人名日回番号割%])")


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
    sells = bool(_SELLS.search(said)) and not re.search("売って(?:もら|くれ|ほし|欲し|くださ|下さ)", said)
    buys = not sells and bool(_BUYS.search(said) or _SELLS.search(said))
    for_sale = [Slot(number, spec) for number, spec in enumerate(catalog)]
    named = [each for each in mentions(text, held if sells else for_sale) if each.candidates] if sells or buys else []
    if not named:
        return None
    # In "羅針盤 80" the number is the price, unless the fleet has a 羅針盤 80.
    wares = [
        slot
        for each in named
        for slot in (
            (each.meant or each.candidates)[: each.count or 1] if sells else each.candidates[:1] * (each.count or 1)
        )
    ]
    wares = list(dict.fromkeys(wares)) if sells else wares
    own_numbers = {number for each in named if each.meant for number in each.numbers}
    numbers = [number for number in map(number_in, _PRICE.findall(said)) if number and number not in own_numbers]
    price = numbers[-1] if numbers else min(max(sum(slot.spec.price for slot in wares), 1), LARGEST_NUMBER)
    if sells:
        sold = tuple(Owned(slot.label, slot.item_id) for slot in wares)
        return Effect(EffectKind.DEAL, cost=Cost(items=sold), amount=price)
    return Effect(EffectKind.DEAL, cost=Cost(assets=price), specs=tuple(slot.spec for slot in wares))


def deal_tiers(targets: Sequence[int], danger: int, deal: Effect) -> list[Tier]:
    """Return tiers that strike a deal, the higher ones at a better price. A hint shows the player the terms."""
    tiers = []
    for tier, target in enumerate(targets):
        better = _BETTER_PRICE_PERCENT[tier]
        if deal.specs:
            price = max(deal.cost.assets * (100 - better) // 100, 1)
            terms = replace(deal, cost=Cost(assets=price))
            hint = _("Buy %(items)s for %(price)s") % {"items": counted(s.name for s in deal.specs), "price": price}
        else:
            terms = replace(deal, amount=min(-(-deal.amount * (100 + better) // 100), LARGEST_NUMBER))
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
