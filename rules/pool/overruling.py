"""The Master's corrections, and the way out of any wait."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool import outcomes, rolling, stakes
from rules.pool.checks import Loadout
from rules.pool.choices import group_ask, place_ask, who_ask
from rules.pool.counts import stand_by
from rules.pool.sheet import HIGHEST, Experience
from rules.pool.state import LIMIT, RESOLVES, Scenario
from rules.pool.terms import Ability, Area, Gauge, Step
from rules.pool.turns import skip_turn
from rules.pool.waiting import owed_by
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run, Text
from rules.table.building import need, reason, term_choices
from rules.table.common_moves import move_on_rule

IN, OUT = "in", "out"


def _adjust_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [
        who_ask(scenario.characters),
        One(name="number", label=_("Which number"), choices=term_choices(*Gauge, *Ability), default=Gauge.FATIGUE),
        Text(name="experience", label=_("Or an experience, by name; 0 removes it"), required=False, rare=True),
        Number(name="value", label=_("New value")),
        reason(),
    ]


def _adjust(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    character, value, name = scenario.character(answers["who"]), answers["value"], answers["experience"]
    number, sheet = None if name else answers["number"], character.sheet
    ranges = {Gauge.FATIGUE: LIMIT, Gauge.RESOLVES: RESOLVES, Gauge.POINTS: value}
    least, most = int(number in tuple(Ability)), ranges.get(number, HIGHEST) if number else HIGHEST
    need(
        least <= value <= most,
        "out_of_range",
        _("That number runs from %(least)s to %(most)s."),
        least=least,
        most=most,
    )
    told = {"name": character.name, "value": value, "reason": answers["reason"]}
    if number is None:
        levels = {each.name: each.level for each in sheet.experiences} | {name: value}
        character.revise(experiences=tuple(Experience(*each) for each in levels.items() if each[1]))
        run.tell("experience_set", words=name, **told)
    elif number in tuple(Ability):
        character.revise(abilities=sheet.abilities | {Ability(number): value})
        run.tell("ability_set", ability=number, **told)
    else:
        if number == Gauge.POINTS:
            character.revise(points=value)
        else:
            setattr(character, number, value)
        run.tell("gauge_set", gauge=number, **told)


def _arrange_asks(scenario: Scenario, actor: None) -> list[Ask]:
    presence = [Choice(IN, _("In the scene")), Choice(OUT, _("Out of the scene"))]
    statuses = dict.fromkeys(status.name for each in scenario.characters for status in each.statuses)
    return [
        group_ask(scenario.characters),
        place_ask(scenario, _("Put them at")),
        One(name="area", label=_("Area (エリア)"), choices=term_choices(*Area), required=False),
        One(
            name="lift",
            label=_("Bad status to lift"),
            choices=[Choice(each, each) for each in statuses],
            required=False,
        ),
        One(name="presence", label=_("Taking part"), choices=presence, required=False, rare=True),
    ]


def _arrange(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    for character in map(scenario.character, answers["who"]):
        outcomes.arrive(scenario, character, answers["place"], run)
        if answers["area"]:
            character.area = Area(answers["area"])
            run.tell("placed", name=character.name, area=character.area)
        for status in [each for each in character.statuses if each.name == answers["lift"]]:
            character.statuses.remove(status)
            run.tell("status_ended", name=character.name, status=status.name)
        if answers["presence"] == OUT and not character.out:
            outcomes.take_out(scenario, character, run)
        elif answers["presence"] == IN and character.out:
            character.out = False
            run.tell("entered", name=character.name)
            outcomes.tire(character, -(character.fatigue == LIMIT), run)


def _status_asks(scenario: Scenario, actor: None) -> list[Ask]:
    choices = [
        Choice(f"{each.key}:{index}", f"{each.name}: {status.name}", status.unit.label)
        for each in scenario.characters
        for index, status in enumerate(each.statuses)
    ]
    need(choices, "no_status", _("Nobody has a bad status."))
    return [
        One(name="status", label=_("Bad status (バッドステータス)"), choices=choices),
        Number(name="left", label=_("How much longer it lasts"), least=1),
        reason(),
    ]


def _status(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    key, _colon, index = answers["status"].rpartition(":")
    character = scenario.character(key)
    status = character.statuses[int(index)]
    status.left = answers["left"]
    run.tell("status_amended", name=character.name, status=status.name, left=status.left, reason=answers["reason"])


def _move_on_asks(scenario: Scenario, actor: None) -> list[Ask]:
    awaited = any(owed_by(scenario, each) for each in scenario.present)
    need(awaited, "nobody_awaited", _("No character is being waited for."))
    return []


def _move_on(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    run.tell("moved_on")
    for character in [each for each in scenario.present if owed_by(scenario, each)]:
        key = character.key
        if cheering := [each for each in scenario.checks if key in each.asked]:
            for check in cheering:
                check.asked.remove(key)
        elif rolled := scenario.check_at(key, Step.ROLLED):
            rolling.accept(scenario, rolled, run)
        elif called := scenario.check_at(key, Step.CALLED):
            called.loadout = Loadout()
        else:
            (stand_by if scenario.count else skip_turn)(scenario, key, {}, run)


RULES: list[Rule[Scenario]] = [
    Rule(
        "adjust",
        gettext_noop("Overrule a number"),
        _adjust_asks,
        _adjust,
        ("修正", "adjust"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "arrange",
        gettext_noop("Place characters or lift a status"),
        _arrange_asks,
        _arrange,
        ("配置", "arrange"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "amend_status",
        gettext_noop("Overrule how long a status lasts"),
        _status_asks,
        _status,
        ("期間修正", "amend status"),
        by_master=True,
        rare=True,
    ),
    move_on_rule(
        _move_on_asks,
        _move_on,
        gettext_noop("Whoever is awaited rolls on the ability alone, accepts, or does nothing."),
        stakes.of_moving_on,
    ),
]
