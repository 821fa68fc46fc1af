"""Talent Showdown: a card in the ability's suit, plus an attribute. `docs/games/contest.md` has the rules."""

from collections.abc import Mapping, Sequence

from rules.cards import Card, Deck, full_deck
from rules.contest.flow import (
    add_hand,
    advance,
    asked_of,
    awaited,
    awaited_characters,
    enter,
    face_down_cards,
    refill_hands,
)
from rules.contest.master import MOVES as MASTER_MOVES
from rules.contest.moves import MOVES as CHARACTER_MOVES
from rules.contest.sheet import Ability, Sheet, make_sheet, sheet_asks, sheet_lines
from rules.contest.state import Fit, Scene
from rules.contest.view import view
from rules.i18n import Term, gettext_noop
from rules.table import MASTER, Entrant, Game, Run, Seat
from rules.table.common_moves import followed_by

NEWS_TERMS: dict[str, type[Term]] = {"ability": Ability, "fit": Fit}

# The sentence for each code of news. Codes and their data are stored, so never remove or change one.
NEWS = {
    "entered": gettext_noop("%(name)s enters the scene."),
    "requested": gettext_noop("%(name)s asks for a check: “%(about)s”."),
    "target_shown": gettext_noop("%(name)s is to check “%(about)s” against a target of %(target)s."),
    "target_hidden": gettext_noop("%(name)s is to check “%(about)s” against a hidden target."),
    "degree_called": gettext_noop("%(name)s is to check how well “%(about)s” goes."),
    "opposed_called": gettext_noop("An opposed check between %(names)s: “%(about)s”."),
    "proposed": gettext_noop("%(name)s goes by %(ability)s, with no attribute."),
    "proposed_with_attribute": gettext_noop("%(name)s goes by %(ability)s, with %(attribute)s %(level)s."),
    "accepted": gettext_noop("The Master accepts %(ability)s for %(name)s."),
    "attribute_ruled": gettext_noop("The Master rules %(attribute)s of %(name)s %(fit)s: it counts %(bonus)s."),
    "modifier_set": gettext_noop("The Master gives %(name)s a modifier of %(bonus)s in place of an attribute."),
    "ability_refused": gettext_noop("The Master does not allow %(ability)s here; %(name)s chooses again."),
    "sealed": gettext_noop("%(name)s plays face down."),
    "taken_back": gettext_noop("%(name)s takes the play back."),
    "gave_up": gettext_noop("%(name)s gives up the check."),
    "signalled": gettext_noop("The Master gives the signal for “%(about)s”: the cards turn once all are down."),
    "revealed": gettext_noop("%(name)s: %(ability)s card %(value)s + attribute %(bonus)s = %(result)s."),
    "no_card": gettext_noop("%(name)s has played no card, and comes to 0."),
    "succeeded": gettext_noop("%(name)s succeeds at “%(about)s”."),
    "failed": gettext_noop("%(name)s fails at “%(about)s”."),
    "measured": gettext_noop("%(name)s reaches %(result)s in “%(about)s”."),
    "won": gettext_noop("%(name)s wins “%(about)s”."),
    "won_by_attribute": gettext_noop("The results are equal, and %(name)s wins “%(about)s” by a fitting attribute."),
    "even": gettext_noop("%(names)s are even in “%(about)s”."),
    "certain": gettext_noop("“%(about)s” needs no check: it succeeds."),
    "impossible": gettext_noop("“%(about)s” needs no check: it cannot be done."),
    "called_off": gettext_noop("The check for “%(about)s” is called off."),
    "moved_on": gettext_noop("The Master moves on; whoever had not answered has passed."),
    "result_overruled": gettext_noop(
        "The Master changes the result of %(name)s from %(before)s to %(after)s: %(reason)s"
    ),
    "level_overruled": gettext_noop("The Master sets %(ability)s of %(name)s to %(value)s: %(reason)s"),
    "target_overruled": gettext_noop("The Master changes the target for “%(about)s”: %(reason)s"),
    "scene_ended": gettext_noop("The Master ends the scene."),
}


class Contest(Game[Scene, Sheet]):
    key = "contest"
    title = gettext_noop("Talent Showdown")
    summary = gettext_noop(
        "Match talents at anything from baking to arm wrestling: lay a card face down, and turn them together."
    )
    state_type = Scene
    sheet_type = Sheet
    rules = followed_by(advance, [*CHARACTER_MOVES, *MASTER_MOVES])
    news = NEWS
    news_terms = NEWS_TERMS
    hides_numbers = True
    sheet_asks = staticmethod(sheet_asks)
    make_sheet = staticmethod(make_sheet)
    sheet_lines = staticmethod(sheet_lines)
    awaited = staticmethod(awaited)
    awaited_characters = staticmethod(awaited_characters)
    asked_of = staticmethod(asked_of)
    view = staticmethod(view)

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Scene:
        scene = Scene()
        add_hand(scene, MASTER)
        for entrant in entrants:
            enter(scene, entrant, run)
        scene.deck = Deck(run.shuffle(full_deck()))
        refill_hands(scene, run)
        return scene

    def admit(self, state: Scene, entrant: Entrant[Sheet], run: Run) -> None:
        enter(state, entrant, run)
        refill_hands(state, run)

    def characters(self, state: Scene, seat: Seat) -> Mapping[str, str]:
        return {each.key: each.name for each in state.characters if each.seat == seat}

    def sheets(self, state: Scene) -> Mapping[str, Sheet]:
        return {each.key: each.own_sheet or each.sheet for each in state.characters}

    def cards(self, state: Scene) -> list[Card]:
        held = [card for hand in state.hands for card in hand.cards + face_down_cards(state, hand.seat)]
        return state.deck.stock + state.deck.discards + held

    def full_pack(self, state: Scene) -> list[Card]:
        return full_deck()


GAME = Contest()
