"""What a seat sees of a scenario. Only standing answers and unfired events are private."""

from typing import Any

from rules.pool.checks import SIDES, Check, Step, success_chance
from rules.pool.flow import awaited_characters
from rules.pool.outcomes import is_failing
from rules.pool.sheet import Ability
from rules.pool.state import LIMIT, RESOLVES, Area, Character, MapPlace, Scenario, check_title, place_name, pool_size
from rules.table import MASTER, Seat
from rules.table.asks import percent


def view(scenario: Scenario, seat: Seat | None) -> dict[str, Any]:
    awaited = awaited_characters(scenario)
    characters = [
        _character(scenario, each, own=scenario.over or each.seat == seat) | {"awaited": each.key in awaited}
        for each in scenario.characters
    ]
    sees_events = scenario.over or seat == MASTER

    def name(key: str) -> str:
        return scenario.character(key).name

    count = scenario.count
    return {
        "over": scenario.over,
        "phase": scenario.phase,
        "turn": scenario.turn,
        "characters": characters,
        "mine": [each for each in characters if each["seat"] == seat],
        "checks": [_check(scenario, each) for each in scenario.checks],
        "count": count and {"number": count.number, "order": [*map(name, count.order)], "repeats": count.repeats},
        "deployed": bool(count) or any(each.area is not Area.FRONT for each in scenario.present),
        "areas": [
            {"area": area, "names": [each.name for each in scenario.present if each.area is area]} for area in Area
        ],
        "tasks": [
            {"words": each.words, "subtask": each.subtask, "status": each.status, "points": each.points}
            for each in scenario.tasks
        ],
        "works": [
            {
                "name": each.name,
                "worker": name(each.who),
                "kind": each.kind,
                "ability": each.ability,
                "progress": each.progress,
                "goal": each.goal,
                "difficulty": each.difficulty,
                "done": each.done,
            }
            for each in scenario.works
        ],
        "stages": [_place(scenario, each) for each in scenario.places if not each.within],
        "track": scenario.track,
        "events": [
            {"position": each.position, "words": each.words, "fired": each.fired}
            for each in sorted(scenario.events, key=lambda event: event.position)
            if each.fired or sees_events
        ],
        "petitions": [{"name": name(each.who), "wish": each.wish, "words": each.words} for each in scenario.petitions],
    }


def _place(scenario: Scenario, place: MapPlace) -> dict[str, Any]:
    return {
        "name": place.name,
        "names": [each.name for each in scenario.present if each.place == place.id],
        "sets": [_place(scenario, each) for each in scenario.places if each.within == place.id],
    }


def _character(scenario: Scenario, character: Character, *, own: bool) -> dict[str, Any]:
    sheet, orders = character.sheet, character.orders
    return {
        "key": character.key,
        "name": character.name,
        "seat": character.seat,
        "npc": character.npc,
        "abilities": [{"ability": each, "value": sheet.abilities[each]} for each in Ability],
        "experiences": [dict(vars(each)) for each in sheet.experiences],
        "carried": [dict(vars(each)) for each in sheet.items],
        "load": sheet.load,
        "fatigue": character.fatigue,
        "limit": LIMIT,
        "points": sheet.points,
        "resolves": character.resolves,
        "most_resolves": RESOLVES,
        "out": character.out,
        "acted": character.acted,
        "place": character.place and place_name(scenario, character.place),
        "area": character.area,
        "posture": character.posture,
        "statuses": [dict(vars(each)) for each in character.statuses],
        "wills": [
            {
                "words": each.words,
                "task": scenario.task(each.task).words,
                "shared_with": [scenario.character(key).name for key in each.shared_with],
            }
            for each in character.wills
        ],
        "orders": dict(vars(orders)) if own else None,
    }


def _check(scenario: Scenario, check: Check) -> dict[str, Any]:
    character, proposed, loadout = scenario.character(check.who), check.step is Step.PROPOSED, check.loadout
    pool = pool_size(character, check)
    return {
        "name": character.name,
        "title": check_title(check),
        "kind": check.kind,
        "step": check.step,
        "held": scenario.held(check),
        "ability": check.ability,
        "difficulty": None if proposed else check.difficulty,
        "place": check.place and place_name(scenario, check.place),
        "pool": pool,
        "brought": [*filter(None, [loadout.experience]), *(item.name for item in loadout.items)] if loadout else [],
        "odds": None if proposed or check.dice else percent(success_chance(pool, check.difficulty)),
        "opponent": check.rival and scenario.character(scenario.check(check.rival).who).name,
        "passive": check.passive,
        "resolve": check.has_resolve,
        "obsessed": check.obsessed,
        "cheers": check.cheers,
        "dice": [
            {"sides": SIDES, "success": die.face >= check.difficulty, "fumble": die.fumble, **vars(die)}
            for die in check.dice
        ],
        "result": check.result if check.dice else None,
        "critical": check.tally.critical,
        "failing": bool(check.dice) and is_failing(scenario, check),
    }
