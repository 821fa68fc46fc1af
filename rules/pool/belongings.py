"""The moves for growth and for items."""

from dataclasses import replace

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.counts import need_support_action
from rules.pool.moves import need_characters, need_present, who_ask
from rules.pool.sheet import HIGHEST, MOST_ITEM_DICE, Ability, Experience, Gauge, Item, Sheet, answered_item, item_asks
from rules.pool.state import Character, Petition, PetitionKind, Scenario
from rules.table import Answers, Ask, Choice, Flag, Number, One, Run, Several, Stakes, Text
from rules.table.asks import owner_and_index, reason
from rules.table.common_moves import Moves, keep_ask, need, need_at_most, using_up

MOVES = Moves[Scenario]()


def _grow_asks(scenario: Scenario, key: str) -> list[Ask]:
    sheet = scenario.character(key).sheet
    need(sheet.points, "no_points", _("Growth is paid for in experience points."))
    note = _("To %(level)s, for %(level)s points")
    abilities = [Choice(each.value, each.label, note % {"level": sheet.abilities[each] + 1}) for each in Ability]
    help = _("Name one that you have, or a new one, which starts at 1.")
    return [
        One(name="ability", label=_("Ability to raise"), choices=abilities, required=False),
        Text(name="experience", label=_("Or an experience to raise"), help=help, required=False),
    ]


def _grown_level(sheet: Sheet, answers: Answers) -> int:
    if answers["ability"]:
        return sheet.abilities[Ability(answers["ability"])] + 1
    return sum(each.level for each in sheet.experiences if each.name == answers["experience"]) + 1


def _grow_stakes(scenario: Scenario, key: str, answers: Answers) -> Stakes:
    sheet, what = scenario.character(key).sheet, answers["experience"] or Ability(answers["ability"]).short
    level = _grown_level(sheet, answers)
    return Stakes([(what, f"{level - 1} → {level}")], (Gauge.POINTS.short, f"{sheet.points} → {sheet.points - level}"))


@MOVES.character(
    gettext_noop("Grow (成長)"),
    _grow_asks,
    ("成長", "grow"),
    stakes=_grow_stakes,
    help=gettext_noop("Raising a number by 1 costs its new value in experience points."),
    house=True,
)
def _grow(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character, ability, name = scenario.character(key), answers["ability"], answers["experience"]
    need(bool(ability) != bool(name), "one_growth", _("Raise either one ability or one experience."))
    sheet = character.sheet
    levels = {each.name: each.level for each in sheet.experiences}
    level = _grown_level(sheet, answers)
    need_at_most(level, HIGHEST)
    message = _("That costs %(cost)s experience points, and the character has %(points)s.")
    need(level <= sheet.points, "no_points", message, cost=level, points=sheet.points)
    character.revise(points=sheet.points - level)
    if ability:
        character.revise(abilities=sheet.abilities | {Ability(ability): level})
        run.tell("ability_grew", name=character.name, ability=ability, level=level)
    else:
        character.revise(experiences=tuple(Experience(*each) for each in (levels | {name: level}).items()))
        run.tell("experience_grew", name=character.name, words=name, level=level)


def _spend_support(scenario: Scenario, key: str) -> Character:
    if scenario.count and key in scenario.count.members:
        scenario.count.supported = True
    return scenario.character(key)


def _item_choices(character: Character) -> list[Choice]:
    note = _("+%(dice)sD10, weight %(weight)s")
    items = character.sheet.items
    need(items, "no_item", _("This character carries no item."))
    return [
        Choice(str(index), item.name, note % {"dice": item.dice, "weight": item.weight})
        for index, item in enumerate(items)
    ]


def _need_free_hands(scenario: Scenario, key: str) -> Character:
    """Return the character, if it may use or equip an item now. During a count that takes the support action."""
    if scenario.count and key in scenario.count.members:
        need_support_action(scenario, key)
    return need_present(scenario, key)


def _equip_asks(scenario: Scenario, key: str) -> list[Ask]:
    character = _need_free_hands(scenario, key)
    choices = [each for each in _item_choices(character) if not character.sheet.items[int(each.value)].information]
    return [Several(name="items", label=_("All that is to be equipped"), choices=choices)]


@MOVES.character(
    gettext_noop("Change equipment"),
    _equip_asks,
    ("装備", "equip"),
    rare=True,
    help=gettext_noop("Body limits the weight. In a count, this is your support action."),
)
def _equip(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character = _spend_support(scenario, key)
    sheet, body = character.sheet, character.sheet.abilities[Ability.BODY]
    items = tuple(replace(item, equipped=str(index) in answers["items"]) for index, item in enumerate(sheet.items))
    load = replace(sheet, items=items).load
    need(load <= body, "too_heavy", _("Body %(body)s cannot bear a weight of %(load)s."), body=body, load=load)
    character.revise(items=items)
    worn = [item.name for item in items if item.equipped]
    run.tell("equipped" if worn else "unequipped", name=character.name, things=worn)


def _remove_item(character: Character, index: int) -> Item:
    items = list(character.sheet.items)
    item = items.pop(index)
    character.revise(items=tuple(items))
    return item


def _item_ask(character: Character) -> Ask:
    return One(name="item", label=_("Which item"), choices=_item_choices(character))


def _use_item_asks(scenario: Scenario, key: str) -> list[Ask]:
    return [_item_ask(_need_free_hands(scenario, key)), keep_ask()]


def _use_item_stakes(scenario: Scenario, key: str, answers: Answers) -> Stakes | None:
    return using_up(scenario.character(key).sheet.items[int(answers["item"])].name, answers)


@MOVES.character(
    gettext_noop("Use an item (アイテム)"),
    _use_item_asks,
    ("アイテム", "item"),
    stakes=_use_item_stakes,
    rare=True,
)
def _use_item(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character = _spend_support(scenario, key)
    index = int(answers["item"])
    item = character.sheet.items[index] if answers["keep"] else _remove_item(character, index)
    scenario.petitions.append(Petition(scenario.new_id(), key, PetitionKind.EFFECT, item.name))
    run.tell("item_used", name=character.name, item=item.name)


def _give_item_asks(scenario: Scenario, key: str) -> list[Ask]:
    others = need_characters(each for each in scenario.present if each.key != key)
    return [_item_ask(need_present(scenario, key)), One(name="to", label=_("To whom"), choices=others)]


@MOVES.character(gettext_noop("Hand over an item"), _give_item_asks, ("受け渡し", "give"), rare=True)
def _give_item(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character, other = scenario.character(key), scenario.character(answers["to"])
    item = replace(_remove_item(character, int(answers["item"])), equipped=False)
    other.revise(items=(*other.sheet.items, item))
    run.tell("item_given", name=character.name, item=item.name, target=other.name)


def _grant_item_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [who_ask(scenario.characters), *item_asks("item", _("Which item"), Item(""), required=True)]


@MOVES.master(gettext_noop("Grant an item"), _grant_item_asks, ("アイテム付与", "grant"), rare=True)
def _grant_item(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    character, item = scenario.character(answers["who"]), answered_item(answers, "item")
    character.revise(items=(*character.sheet.items, item))
    run.tell("item_gained", name=character.name, item=item.name)


def _amend_item_asks(scenario: Scenario, actor: None) -> list[Ask]:
    choices = [
        Choice(f"{owner.key}:{each.value}", f"{owner.name}: {each.label}", each.note)
        for owner in scenario.characters
        if owner.sheet.items
        for each in _item_choices(owner)
    ]
    need(choices, "no_item", _("Nobody carries an item."))
    return [
        One(name="item", label=_("Which item"), choices=choices),
        Number(name="dice", label=_("Dice it adds"), most=MOST_ITEM_DICE, required=False),
        Number(name="weight", label=_("Weight (重量)"), most=HIGHEST, required=False),
        Flag(name="lost", label=_("It is lost")),
        reason(),
    ]


def _amend_item_stakes(scenario: Scenario, actor: None, answers: Answers) -> Stakes | None:
    key, index = owner_and_index(answers["item"])
    owner = scenario.character(key)
    return Stakes([(f"{owner.name}: {owner.sheet.items[index].name}", _("It is lost"))]) if answers["lost"] else None


@MOVES.master(
    gettext_noop("Overrule an item"),
    _amend_item_asks,
    ("アイテム修正", "amend item"),
    stakes=_amend_item_stakes,
    rare=True,
)
def _amend_item(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    key, index = owner_and_index(answers["item"])
    character = scenario.character(key)
    if answers["lost"]:
        run.tell("item_lost", name=character.name, item=_remove_item(character, index).name, reason=answers["reason"])
        return
    items = character.sheet.items
    item = replace(items[index], **{part: answers[part] for part in ("dice", "weight") if answers[part] is not None})
    character.revise(items=(*items[:index], item, *items[index + 1 :]))
    for loadout in (check.loadout for check in scenario.checks_of(key) if check.loadout and not check.dice):
        if items[index] in loadout.items:
            loadout.items[loadout.items.index(items[index])] = item
    why = answers["reason"]
    run.tell("item_amended", name=character.name, item=item.name, added=item.dice, weight=item.weight, reason=why)
