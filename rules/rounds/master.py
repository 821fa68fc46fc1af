"""The Master's moves: rulings, overruling, and keeping the fight going."""

from dataclasses import replace

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds.fighting import pass_
from rules.rounds.flow import begin_turn
from rules.rounds.moves import fighter_choice, seal_charge, wait
from rules.rounds.sheet import HAND, MOST_DICE, BattleRow, Stat, Tempo
from rules.rounds.state import Fight, Fighter, Gauge, Phase, Side, SkillNumber
from rules.rounds.strikes import discard
from rules.table import Answers, Ask, Choice, Number, One, Run, Stakes, Text
from rules.table.asks import owner_and_index, reason, sentence, term_choices
from rules.table.common_moves import Moves, close_scene, need, need_at_most, need_within, number_ask, overruling_asks

MOVES = Moves[Fight]()

SKILL_RANGES = {SkillNumber.DICE: (0, MOST_DICE), SkillNumber.COST: (1, HAND)}
NO_TEMPO = "none"
PRESENT, WITHDRAWN = "present", "withdrawn"


def _set_hp(fighter: Fighter, hp: int, run: Run) -> None:
    before, fighter.hp = fighter.hp, min(max(hp, 0), fighter.stats[Stat.MAX_HP])
    if fighter.hp != before:
        run.tell("hp_changed", name=fighter.name, before=before, hp=fighter.hp)
        if not fighter.hp:
            run.tell("fell", name=fighter.name)


def _who_ask(fight: Fight, default: str | None = None) -> Ask:
    need(fight.roster, "nobody_here", _("No character is at the table yet."))
    choices = [fighter_choice(each) for each in fight.everyone]
    return One(name="who", label=_("Which character"), choices=choices, default=default)


def _rule_asks(fight: Fight, actor: None) -> list[Ask]:
    ruling = need(fight.ruling, "nothing_to_rule", _("No action is waiting for a ruling."))
    return [
        sentence("effect", _("What comes of it"), required=False),
        _who_ask(fight, ruling.target or ruling.actor),
        Number(name="hp", label=_("HP gained, or lost if negative"), least=-999, default=0),
    ]


@MOVES.master(gettext_noop("Rule on the action"), _rule_asks, ("裁定", "rule"))
def _rule(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter, fight.ruling = fight.fighters[answers["who"]], None
    run.tell("ruled" if answers["effect"] else "ruled_in_post", effect=answers["effect"])
    _set_hp(fighter, fighter.hp + answers["hp"], run)


def _resume_asks(fight: Fight, actor: None) -> list[Ask]:
    need(fight.phase is Phase.LULL, "still_fighting", _("The fight is under way."))
    need(fight.contested, "one_side", _("A fight needs someone standing on each side."))
    return []


@MOVES.master(gettext_noop("Start the fighting"), _resume_asks, ("戦闘開始", "resume"))
def _resume(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    begin_turn(fight, run)


def _adjust_asks(fight: Fight, actor: None) -> list[Ask]:
    return overruling_asks(_who_ask(fight), number_ask(*Gauge, *Stat, default=Gauge.HP))


def _set_stamina(fight: Fight, fighter: Fighter, count: int, run: Run) -> None:
    """Draw cards, or lose them at random. A loss always unseals the round card, so that it reveals nothing."""
    if count < len(fighter.hand):
        discard(fight, fighter, run.shuffle(fighter.hand)[count:])
        fighter.turn.ready, fighter.turn.sealed = False, None
        if strike := fighter.turn.strike:
            strike.pay = fighter.hand[: len(strike.pay)]
    fighter.hand += fight.deck.draw(count - len(fighter.hand), run)


@MOVES.overrule_number("adjust", _adjust_asks)
def _adjust(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter, number, value = fight.fighters[answers["who"]], answers["number"], answers["value"]
    if number in tuple(Gauge):
        need_at_most(value, fighter.stats[Stat.MAX_HP] if number == Gauge.HP else HAND)
        run.tell("gauge_set", name=fighter.name, gauge=number, value=value, reason=answers["reason"])
    else:
        fighter.stats[Stat(number)] = value
        run.tell("stat_set", name=fighter.name, stat=number, value=value, reason=answers["reason"])
    _set_hp(fighter, value if number == Gauge.HP else fighter.hp, run)
    if number == Gauge.STAMINA:
        _set_stamina(fight, fighter, value, run)


def _adjust_skill_asks(fight: Fight, actor: None) -> list[Ask]:
    need(fight.roster, "nobody_here", _("No character is at the table yet."))
    skills = [
        Choice(f"{fighter.key}:{index}", f"{fighter.name}: {skill.label}")
        for fighter in fight.everyone
        for index, skill in enumerate(fighter.skills)
    ]
    return overruling_asks(One(name="skill", label=_("Skill (スキル)"), choices=skills), number_ask(*SkillNumber))


@MOVES.master(
    gettext_noop("Overrule a skill"),
    _adjust_skill_asks,
    ("スキル修正", "adjust skill"),
    rare=True,
    help=gettext_noop("For this scene, and for any attack whose damage is still to be rolled."),
)
def _adjust_skill(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    key, index = owner_and_index(answers["skill"])
    fighter, number, value = fight.fighters[key], SkillNumber(answers["number"]), answers["value"]
    need_within(value, *SKILL_RANGES.get(number, (value, value)))
    skill = replace(fighter.skills[index], **{number.value: value})
    fighter.overruled[skill.name] = skill
    held = [hit for chain in fight.chains for hit in chain.hits if hit.attacker == key]
    for use in (fighter.turn.plan, fighter.turn.strike, *held):
        if use and use.skill.name == skill.name:
            use.skill = skill
    run.tell(
        "skill_set", name=fighter.name, skill=skill.name, skill_number=number, value=value, reason=answers["reason"]
    )


def _arrange_asks(fight: Fight, actor: None) -> list[Ask]:
    tempos = [Choice(NO_TEMPO, _("No speed effect")), *term_choices(*Tempo)]
    presence = [Choice(PRESENT, _("In the fight")), Choice(WITHDRAWN, _("Withdrawn from the fight"))]
    return [
        _who_ask(fight),
        One(name="side", label=_("Which side"), choices=term_choices(*Side), required=False),
        One(name="row", label=_("Which row"), choices=term_choices(*BattleRow), required=False),
        One(name="tempo", label=_("Speed effect"), choices=tempos, required=False, rare=True),
        One(name="presence", label=_("Taking part"), choices=presence, required=False, rare=True),
        reason(),
    ]


@MOVES.master(gettext_noop("Change a side, row or condition"), _arrange_asks, ("配置", "arrange"), rare=True)
def _arrange(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[answers["who"]]
    fighter.side, fighter.row = Side(answers["side"] or fighter.side), BattleRow(answers["row"] or fighter.row)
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


def _grant_item_asks(fight: Fight, actor: None) -> list[Ask]:
    return [_who_ask(fight), Text(name="item", label=_("Which item"))]


@MOVES.master(gettext_noop("Grant an item"), _grant_item_asks, ("アイテム付与", "grant"), rare=True)
def _grant_item(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[answers["who"]]
    fighter.sheet = replace(fighter.sheet, items=(*fighter.sheet.items, answers["item"]))
    run.tell("item_gained", name=fighter.name, item=answers["item"])


def _move_on_asks(fight: Fight, actor: None) -> list[Ask]:
    need(fight.awaited, "nobody_awaited", _("No character is being waited for."))
    return []


def _move_on_stakes(fight: Fight, actor: None, answers: Answers) -> Stakes:
    return Stakes([(each.name, (fight.window or fight.phase).short) for each in fight.awaited])


@MOVES.move_on(
    _move_on_asks, _move_on_stakes, gettext_noop("Whoever is awaited charges, waits and sees, or lets it through.")
)
def _move_on(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    on_round = fight.phase is Phase.ROUNDS and not fight.window
    default = seal_charge if fight.phase is Phase.SEALING else wait if on_round else pass_
    run.tell("moved_on")
    for fighter in fight.awaited:
        default(fight, fighter.key, {}, run)


def _end_scene_stakes(fight: Fight, actor: None, answers: Answers) -> Stakes:
    return Stakes([(fight.ruling.what, _("Lapses"))] if fight.ruling else [])


@MOVES.end_scene(stakes=_end_scene_stakes)
def _end_scene(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    close_scene(fight, run)
