"""The offer that a ruling starts from. Its targets come from the world, so show it only to a Master who may rule."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils import translation

from campaign.models import Event, Member
from fleet.catalog_search import entries_named_in
from fleet.formations import held_slots
from fleet.item_changes import unidentified
from logbook.effects.items import DEALT
from logbook.effects.marks import is_complete, was_worked_on
from logbook.models import Action, Voyage
from logbook.parser.words import read_number
from rules.names import loose_name
from rules.voyage import checks
from rules.voyage.checks import FORMULAS, Formula
from rules.voyage.formation import NEED_NO_UNITS, Slot
from rules.voyage.naming import Role, mentions
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import UNITS, ActionKind, Check, Kind, MainAction
from rules.world import stakes
from rules.world.atlas import EntryKind
from rules.world.battles import Foe, letter_named
from rules.world.effects import Effect, EffectKind, Owned
from rules.world.places import targets_at
from world.atlas import entries, known_to
from world.models import AtlasEntry

_DEALING = (ActionKind.SELL, ActionKind.BUY, ActionKind.NEGOTIATE, ActionKind.FREE)
_PRICE_IN_KANJI = re.compile(r"(?<=[をは、\s個つ隻本枚台])[〇一二三四五六七八九十百千万]++(?=で|なら|ずつ)")


def _with_digits(text: str) -> str:
    """Return the text with a price such as the 八十 of 八十で売る in digits."""
    return _PRICE_IN_KANJI.sub(lambda price: str(read_number(price[0]) or price[0]), text)


@dataclass(frozen=True)
class Suggestion:
    voyage: Voyage
    master: Member
    action: Action | None = None

    @property
    def _text(self) -> str:
        return self.action.text if self.action else ""

    @property
    def _kind(self) -> ActionKind:
        return self.action.kind if self.action else ActionKind.FREE

    @cached_property
    def foe(self) -> Foe | None:
        return self.voyage.battle.met.foe if self.voyage.battle else None

    @property
    def letter(self) -> str:
        """The foe's unit that the action attacks: the one that it names, or else the first that still works."""
        if not (self.foe and self.foe.working):
            return ""
        named = letter_named(self._text, self.foe)
        return named if named in self.foe.working else self.foe.working[0]

    @property
    def formula(self) -> Formula:
        if self.project:
            return FORMULAS[self.project.details.check]
        return FORMULAS[checks.suggested_check(self._kind, in_combat=self.voyage.in_combat)]

    @cached_property
    def project(self) -> AtlasEntry | None:
        """The project that the action names, if the fleet knows of it and can work on it now."""
        if not self._text or self.foe:
            return None
        fleet = self.voyage.fleet
        # Few actions name a project, so the names are compared before the costly question of who knows it.
        projects = AtlasEntry.objects.filter(campaign=fleet.campaign_id, kind=EntryKind.PROJECT)
        ids = [pk for pk, name in projects.values_list("pk", "name") if loose_name(name) in loose_name(self._text)]
        named = entries(self.master).filter(pk__in=known_to(fleet).filter(pk__in=ids)) if ids else []
        workable = (each for each in named if not is_complete(each, fleet) and not was_worked_on(each, self.voyage))
        return max(workable, key=lambda entry: len(entry.name), default=None)

    @cached_property
    def _held(self) -> list[Slot]:
        return held_slots(self.voyage.fleet)

    @property
    def _objects(self) -> list[Slot]:
        """The fleet's items that the action is about, before those that it is done with."""
        found = sorted(mentions(self._text, self._held), key=lambda mention: mention.acts)
        return [slot for mention in found for slot in mention.meant]

    @cached_property
    def deal(self) -> Effect | None:
        """The deal that the action proposes. On a trade voyage, its opening words hold until a deal is made."""
        if self._kind not in _DEALING:
            return None
        voyage, text = self.voyage, _with_digits(self._text)
        declared = self._deal_in(text)
        made = Event.objects.filter(post__thread=voyage.thread_id, kind=DEALT.name, void=None)
        made = made.filter(data__fleet_id=voyage.fleet_id)
        if voyage.main_action is not MainAction.TRADE or voyage.opened is None or made.exists():
            return declared
        opening = self._deal_in(_with_digits(voyage.opened.post.body))
        if declared is None or opening is None:
            return declared or opening
        is_same = (declared.cost.items, declared.specs) == (opening.cost.items, opening.specs)
        return opening if is_same and not re.search(r"\d", text) else declared

    def _deal_in(self, text: str) -> Effect | None:
        return stakes.proposed_deal(text, self._held, [entry.spec for entry in entries_named_in(self.master, text)])

    def tiers(self, formula: Formula | None = None, letter: str = "") -> list[Tier]:
        """Return the tiers for a check, each outcome with its words, in the language of the campaign's log."""
        formula = formula or self.formula

        def told(outcome: Outcome, *, success: bool) -> Outcome:
            return replace(outcome, text=outcome.text or stakes.stock_words(formula.check, success=success))

        with translation.override(self.master.campaign.language):
            return [
                replace(tier, success=told(tier.success, success=True), failure=told(tier.failure, success=False))
                for tier in self._battle_tiers(formula, letter) or self._tiers(formula)
            ]

    def _battle_tiers(self, formula: Formula, letter: str) -> list[Tier]:
        foe = self.foe
        if not (foe and foe.working):
            return []
        if self._kind is ActionKind.RETREAT:
            # The standard check adds two values, and the foe's wit is one.
            return stakes.retreat_tiers(2 * foe.wit)
        if formula.check is Check.ATTACK:
            return stakes.attack_tiers(foe, letter if letter in foe.working else self.letter)
        return stakes.scouting_tiers(foe) if formula.check is Check.SCOUTING else []

    def _tiers(self, formula: Formula) -> list[Tier]:
        voyage, danger = self.voyage, self.voyage.danger
        targets = targets_at(danger, formula, voyage.house_rules)
        has_crew = bool(voyage.formation and voyage.formation.headcount)
        if self._kind is ActionKind.RETREAT or formula.one_unit:
            harm = str(danger) * has_crew
            return (
                stakes.defence_tiers(targets[0], harm) if formula.one_unit else stakes.retreat_tiers(targets[0], harm)
            )
        if self.project and formula.check is self.project.details.check:
            project = self.project.details
            step = Effect(EffectKind.PROGRESS, self.project.name, entry_id=self.project.pk)
            return stakes.project_tiers(targets_at(project.danger, formula, voyage.house_rules), project, step)
        if formula.check is Check.RESEARCH and (find := self._find_to_identify()):
            return stakes.research_tiers(targets, danger, find)
        if formula.check is Check.DEVELOPMENT and (item := self._item_to_refit()):
            return stakes.refit_tiers(targets, item)
        if formula.check is Check.STANDARD and self.deal:
            return stakes.deal_tiers(targets, danger, self.deal)
        ventures_out = voyage.main_action not in NEED_NO_UNITS and formula.check not in (
            Check.RESEARCH,
            Check.DEVELOPMENT,
        )
        return stakes.ordinary_tiers(targets, danger, risks_lives=ventures_out and has_crew)

    def _item_to_refit(self) -> Slot | None:
        """Return the unit or the equipment that the action works on. In 工作船で浮き桟橋を作る there is none."""
        tools = [slot for each in mentions(self._text, self._held) if each.role is Role.MEANS for slot in each.meant]
        refittable = (slot for slot in self._objects if slot.spec.kind in (*UNITS, Kind.EQUIPMENT))
        return next((slot for slot in refittable if slot not in tools), None)

    def _find_to_identify(self) -> Owned | None:
        """Return the unidentified find that the action names. If it names no item, the fleet's only one is meant."""
        hidden = set(unidentified(self.voyage.fleet.items.all()).values_list("item", flat=True))
        is_clear = len(hidden) == 1 and not any(not each.acts for each in mentions(self._text, self._held))
        meant = [slot for slot in (*self._objects, *(self._held if is_clear else ())) if slot.item_id in hidden]
        return Owned(meant[0].label, meant[0].item_id) if meant else None
