"""What a seat sees of a fight. Hands, sealed cards, plans and standing reactions are private."""

from fractions import Fraction
from typing import Any

from rules.cards import in_order
from rules.rounds.sheet import BattleRow, Skill, Stat
from rules.rounds.state import Chain, Fight, Fighter, Side, Stance
from rules.rounds.strikes import (
    PLAIN_DICE,
    damage_reduction,
    dice_for,
    dice_formula,
    incoming_attack,
    roll_of,
    success_chance,
)
from rules.table import Seat
from rules.table.asks import percent


def view(fight: Fight, seat: Seat | None) -> dict[str, Any]:
    shown = {each.key: _fighter(fight, each, own=fight.over or each.seat == seat) for each in fight.everyone}
    ruling = fight.ruling

    def row_of(side: Side, row: BattleRow) -> dict[str, Any]:
        return {"row": row, "fighters": [each for each in shown.values() if (each["side"], each["row"]) == (side, row)]}

    return {
        "over": fight.over,
        "turn": fight.turn,
        "round": fight.round,
        "phase": fight.phase,
        "window": fight.window,
        # As they face each other, from the foes' back row to the party's.
        "sides": [
            {"side": Side.FOES, "rows": [row_of(Side.FOES, BattleRow.BACK), row_of(Side.FOES, BattleRow.FRONT)]},
            {"side": Side.PARTY, "rows": [row_of(Side.PARTY, BattleRow.FRONT), row_of(Side.PARTY, BattleRow.BACK)]},
        ],
        "mine": [shown[each.key] for each in fight.everyone if each.seat == seat],
        "order": [
            {
                "name": each.name,
                "round": each.round,
                "card": each.turn.card,
                "side": each.side,
                "odds": percent(success_chance(PLAIN_DICE, each.round)),
                "chaining": fight.chain_of(each.key) is not None,
                "due": each is fight.due,
                "free": each.free,
            }
            for each in fight.in_order
        ],
        "attack": _attack(fight),
        "chains": [_chain(fight, chain) for chain in fight.chains],
        "ruling": ruling and {"name": fight.fighters[ruling.actor].name, "what": ruling.what},
        "stock_count": len(fight.deck.stock),
        "discard_count": len(fight.deck.discards),
        "stock": list(fight.deck.stock) if fight.over else None,
        "discards": list(fight.deck.discards) if fight.over else None,
    }


def _fighter(fight: Fight, fighter: Fighter, *, own: bool) -> dict[str, Any]:
    turn = fighter.turn
    return {
        "key": fighter.key,
        "name": fighter.name,
        "seat": fighter.seat,
        "side": fighter.side,
        "row": fighter.row,
        "hp": fighter.hp,
        "max_hp": fighter.stats[Stat.MAX_HP],
        "standing": fighter.standing,
        "withdrawn": fighter.withdrawn,
        "stamina": len(fighter.hand),
        "stats": [{"stat": stat, "value": fighter.stats[stat]} for stat in Stat if stat is not Stat.MAX_HP],
        "skills": [_skill(fighter, each) for each in fighter.skills],
        "carried": list(fighter.sheet.items),
        "awaited": fight.awaits(fighter.key),
        "ready": turn.ready,
        "card": turn.card,
        "acted": turn.acted,
        "delaying": turn.delaying,
        "stance": turn.stance,
        "covering": turn.ward and fight.fighters[turn.ward].name,
        "boost": turn.boost,
        "next_boost": turn.next_boost,
        "tempo": fighter.tempo,
        "private": _private(fight, fighter) if own else None,
    }


def _skill(fighter: Fighter, skill: Skill) -> dict[str, Any]:
    damage = _damage(fighter, skill) if skill.attacks else None
    return {"name": skill.label, "kind": skill.kind, "cost": skill.cost, "ranged": skill.ranged, "damage": damage}


def _damage(fighter: Fighter, skill: Skill) -> str:
    return f"{skill.dice}D6+{fighter.attack_of(skill)}"


def _private(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    plan = fighter.turn.plan
    return {
        "hand": [
            {"card": card, "odds": percent(success_chance(PLAIN_DICE, card.number))} for card in in_order(fighter.hand)
        ],
        "sealed": fighter.turn.sealed,
        "plan": plan and {"skill": plan.skill.label, "target": fight.fighters[plan.target].name},
        "orders": dict(vars(fighter.orders)),
    }


def _attack(fight: Fight) -> dict[str, Any] | None:
    """The attack to be answered, and what each answer of its target would come to."""
    if not (attack := incoming_attack(fight)):
        return None
    attacker, strike = attack
    target, skill = fight.fighters[strike.target], strike.skill
    dice, gap = roll_of(fight, attacker, strike)
    hits = success_chance(dice, attacker.round, gap)
    chances = {
        None: hits,
        Stance.DODGE: hits * (1 - success_chance(PLAIN_DICE, target.round)),
        Stance.GUARD: Fraction(1),
        Stance.FULL_GUARD: Fraction(1),
    }
    return {
        "name": attacker.name,
        "target": target.name,
        "skill": skill.label,
        "kind": skill.kind,
        "damage": _damage(attacker, skill),
        # A stance of None is letting it through.
        "answers": [
            {"stance": stance, "hit_odds": percent(chance), "reduction": damage_reduction(target, skill, stance)}
            for stance, chance in chances.items()
            if target.free or stance is target.turn.stance
        ],
    }


def _chain(fight: Fight, chain: Chain) -> dict[str, Any]:
    def named(key: str) -> dict[str, Any]:
        return {"name": fight.fighters[key].name, "round": fight.fighters[key].round}

    def link(fighter: Fighter, after: int) -> dict[str, Any]:
        strike, gap = fighter.turn.strike, fighter.round - after
        assert strike
        dice = dice_for(fighter, strike.skill, all_out=strike.all_out, chained=True)
        odds = percent(success_chance(dice, fighter.round, gap))
        return {**named(fighter.key), "roll": dice_formula(dice, gap), "odds": odds}

    links = [fight.fighters[key] for key in chain.links]
    rounds = [fight.last_round(chain), *(each.round for each in links)]
    return {
        "target": fight.fighters[chain.target].name,
        "hits": [named(hit.attacker) for hit in chain.hits],
        "links": [*map(link, links, rounds)],
        "open_rounds": [*range(rounds[0] + 1, rounds[1])] if links else [],
    }
