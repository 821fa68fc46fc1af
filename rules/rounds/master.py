"""The Master's own moves: rulings, corrections, and keeping the fight going."""

from dataclasses import replace

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds import flow, skill_numbers, timing
from rules.rounds.actions import wait
from rules.rounds.defending import let_through
from rules.rounds.sealing import seal_charge
from rules.rounds.sheet import HAND
from rules.rounds.stamina import discard
from rules.rounds.state import Fight, Fighter
from rules.rounds.terms import Gauge, Phase, Row, Side, Stat, Tempo
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run, Stakes, Text
from rules.table.building import need, reason, sentence, term_choices
from rules.table.common_moves import close_scene, end_scene_rule, move_on_rule

NO_TEMPO = "none"
PRESENT, WITHDRAWN = "present", "withdrawn"


def _who(fight: Fight, default: str | None = None) -> Ask:
    need(fight.roster, "nobody_here", _("No character is at the table yet."))
    choices = [timing.fighter_choice(each) for each in fight.everyone]
    return One(name="who", label=_("Which character"), choices=choices, default=default)


def _set_hp(fighter: Fighter, hp: int, run: Run) -> None:
    before, fighter.hp = fighter.hp, min(max(hp, 0), fighter.stats[Stat.MAX_HP])
    if fighter.hp != before:
        run.tell("hp_changed", name=fighter.name, before=before, hp=fighter.hp)
        if not fighter.hp:
            run.tell("fell", name=fighter.name)


def _rule_asks(fight: Fight, actor: None) -> list[Ask]:
    need(fight.ruling, "nothing_to_rule", _("No action is waiting for a ruling."))
    return [
        sentence("effect", _("What comes of it"), required=False),
        _who(fight, (fight.ruling.target or fight.ruling.actor) if fight.ruling else None),
        Number(name="hp", label=_("HP gained, or lost if negative"), least=-999, default=0),
    ]


def _rule(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter, fight.ruling = fight.fighters[answers["who"]], None
    run.tell("ruled" if answers["effect"] else "ruled_in_post", effect=answers["effect"])
    _set_hp(fighter, fighter.hp + answers["hp"], run)


def _adjust_asks(fight: Fight, actor: None) -> list[Ask]:
    return [
        _who(fight),
        One(name="number", label=_("Which number"), choices=term_choices(*Gauge, *Stat), default=Gauge.HP),
        Number(name="value", label=_("New value")),
        reason(),
    ]


def _adjust(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter, number, value = fight.fighters[answers["who"]], answers["number"], answers["value"]
    most = {Gauge.HP: fighter.stats[Stat.MAX_HP], Gauge.STAMINA: HAND}.get(number, value)
    need(value <= most, "too_high", _("That number cannot be above %(most)s."), most=most)
    if number in tuple(Gauge):
        run.tell("gauge_set", name=fighter.name, gauge=number, value=value, reason=answers["reason"])
    else:
        fighter.stats[Stat(number)] = value
        run.tell("stat_set", name=fighter.name, stat=number, value=value, reason=answers["reason"])
    _set_hp(fighter, value if number == Gauge.HP else fighter.hp, run)
    if number == Gauge.STAMINA:
        _set_stamina(fight, fighter, value, run)


def _set_stamina(fight: Fight, fighter: Fighter, count: int, run: Run) -> None:
    """Cards are lost at random. What was sealed or promised is taken back whichever they are, so nothing shows."""
    if count < len(fighter.hand):
        discard(fight, fighter, run.shuffle(fighter.hand)[count:])
        fighter.turn.ready, fighter.turn.sealed = False, None
        if strike := fighter.turn.strike:
            strike.pay = fighter.hand[: len(strike.pay)]
    fighter.hand += fight.deck.draw(count - len(fighter.hand), run)


def _arrange_asks(fight: Fight, actor: None) -> list[Ask]:
    tempos = [Choice(NO_TEMPO, _("No speed effect")), *term_choices(*Tempo)]
    presence = [Choice(PRESENT, _("In the fight")), Choice(WITHDRAWN, _("Withdrawn from the fight"))]
    return [
        _who(fight),
        One(name="side", label=_("Which side"), choices=term_choices(*Side), required=False),
        One(name="row", label=_("Which row"), choices=term_choices(*Row), required=False),
        One(name="tempo", label=_("Speed effect"), choices=tempos, required=False, rare=True),
        One(name="presence", label=_("Taking part"), choices=presence, required=False, rare=True),
        reason(),
    ]


def _arrange(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[answers["who"]]
    fighter.side, fighter.row = Side(answers["side"] or fighter.side), Row(answers["row"] or fighter.row)
    run.tell("arranged", name=fighter.name, side=fighter.side, row=fighter.row, reason=answers["reason"])
    if tempo := answers["tempo"]:
        fighter.tempo = None if tempo == NO_TEMPO else Tempo(tempo)
        if fighter.tempo:
            run.tell("tempo_set", name=fighter.name, tempo=fighter.tempo)
        else:
            run.tell("tempo_cleared", name=fighter.name)
    if answers["presence"]:
        fighter.withdrawn = answers["presence"] == WITHDRAWN
        run.tell("withdrew" if fighter.withdrawn else "returned", name=fighter.name)


def _grant_item(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[answers["who"]]
    fighter.sheet = replace(fighter.sheet, items=(*fighter.sheet.items, answers["item"]))
    run.tell("item_gained", name=fighter.name, item=answers["item"])


def _move_on_asks(fight: Fight, actor: None) -> list[Ask]:
    need(fight.awaited, "nobody_awaited", _("No character is being waited for."))
    return []


def _passed_over(fight: Fight, actor: None, answers: Answers) -> Stakes:
    return Stakes([(each.name, (fight.window or fight.phase).short) for each in fight.awaited])


def _still_open(fight: Fight, actor: None, answers: Answers) -> Stakes:
    return Stakes([(fight.ruling.what, _("Lapses"))] if fight.ruling else [])


def _move_on(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    on_round = fight.phase is Phase.ROUNDS and not fight.window
    default = seal_charge if fight.phase is Phase.SEALING else wait if on_round else let_through
    run.tell("moved_on")
    for fighter in fight.awaited:
        default(fight, fighter.key, {}, run)


def _resume_asks(fight: Fight, actor: None) -> list[Ask]:
    need(fight.phase is Phase.LULL, "still_fighting", _("The fight is under way."))
    need(fight.contested, "one_side", _("A fight needs someone standing on each side."))
    return []


RULES: list[Rule[Fight]] = [
    Rule("rule", gettext_noop("Rule on the action"), _rule_asks, _rule, ("裁定", "rule"), by_master=True),
    Rule(
        "resume",
        gettext_noop("Start the fighting"),
        _resume_asks,
        lambda fight, _actor, _answers, run: flow.begin_turn(fight, run),
        ("戦闘開始", "resume"),
        by_master=True,
    ),
    Rule(
        "adjust",
        gettext_noop("Overrule a number"),
        _adjust_asks,
        _adjust,
        ("修正", "adjust"),
        by_master=True,
        rare=True,
    ),
    skill_numbers.RULE,
    Rule(
        "arrange",
        gettext_noop("Change a side, row or condition"),
        _arrange_asks,
        _arrange,
        ("配置", "arrange"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "grant_item",
        gettext_noop("Grant an item"),
        lambda fight, _actor: [_who(fight), Text(name="item", label=_("Which item"))],
        _grant_item,
        ("アイテム付与", "grant"),
        by_master=True,
        rare=True,
    ),
    move_on_rule(
        _move_on_asks,
        _move_on,
        gettext_noop("Whoever is awaited charges, waits and sees, or lets it through."),
        _passed_over,
    ),
    end_scene_rule(lambda fight, _actor, _answers, run: close_scene(fight, run), stakes=_still_open),
]
