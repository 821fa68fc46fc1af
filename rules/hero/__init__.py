"""High Card Heroes: a game of one deck, in which the higher card wins. `docs/games/hero.md` has the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.cards import Card, Deck, full_deck
from rules.hero.cards import Grade, enter, face_up_cards, fill_hand, full_pack, hands, refill_hands
from rules.hero.fighting import MOVES as FIGHTING_MOVES
from rules.hero.flow import asked_of, awaited, awaited_characters, then_advance
from rules.hero.master import MOVES as MASTER_MOVES
from rules.hero.moves import MOVES as CHARACTER_MOVES
from rules.hero.sheet import Sheet, Style, make_sheet, sheet_asks
from rules.hero.state import EffectKind, Kind, Scene, Status
from rules.hero.support import MOVES as SUPPORT_MOVES
from rules.hero.view import view
from rules.i18n import Term, gettext_noop
from rules.table import Entrant, Game, Run, Seat


class Overruled(Term):
    PLAY = "play", gettext_noop("opening result")
    ANSWER = "answer", gettext_noop("answering result")
    EFFECT = "effect", gettext_noop("lasting effect")
    NEEDED = "needed", gettext_noop("needed result")
    CHECK = "check", gettext_noop("last check")
    POINTS = "points", gettext_noop("hero points")
    WOUND = "wound", gettext_noop("wound's value")


NEWS_TERMS: dict[str, type[Term]] = {
    "grade": Grade,
    "style": Style,
    "kind": Kind,
    "effect": EffectKind,
    "status": Status,
    "figure": Overruled,
}

# The sentence for each code of news. Codes and their data are stored, so never remove or change one.
NEWS = {
    "entered": gettext_noop("%(name)s enters the scene."),
    "critical": gettext_noop("The suit matches: a critical (大成功) for %(name)s!"),
    "hero_point_spent": gettext_noop("%(name)s spends a hero point: %(card)s counts as %(counts_as)s."),
    "check_called": gettext_noop("The Master calls on %(name)s for a %(kind)s, “%(about)s”. It needs %(needed)s."),
    "call_declined": gettext_noop("%(name)s plays no card for “%(about)s”, and fails."),
    "checked": gettext_noop("%(name)s tries “%(about)s” (%(kind)s): %(result)s, %(grade)s."),
    "opposed": gettext_noop("%(name)s tries “%(about)s” against %(other)s (%(kind)s): %(result)s."),
    "opposed_won": gettext_noop("%(name)s prevails over %(other)s in “%(about)s”."),
    "wished": gettext_noop("%(name)s pulls every string for “%(about)s”: %(result)s, %(grade)s."),
    "wish_granted": gettext_noop("The wish of %(name)s, “%(about)s”, comes true."),
    "wish_denied": gettext_noop("The wish of %(name)s, “%(about)s”, is out of reach."),
    "turn_began": gettext_noop("Combat turn %(turn)s begins."),
    "combat_ended": gettext_noop("The combat is over."),
    "unopposed": gettext_noop("Only one side is left in the combat."),
    "passed": gettext_noop("%(name)s passes this turn."),
    "attacked": gettext_noop("%(name)s attacks %(other)s with %(result)s."),
    "answered": gettext_noop("%(name)s answers %(other)s with %(result)s."),
    "not_answered": gettext_noop("%(name)s plays no card against %(other)s."),
    "covered": gettext_noop("%(name)s covers %(other)s."),
    "stood_by": gettext_noop("%(name)s stands by."),
    "result_changed": gettext_noop("The result of %(name)s is now %(result)s."),
    "clash_dropped": gettext_noop("What %(name)s aimed at %(other)s comes to nothing."),
    "defence_held": gettext_noop("%(name)s wards off the attack of %(other)s."),
    "barrier_held": gettext_noop("The barrier keeps the attack of %(other)s from %(name)s."),
    "wounded": gettext_noop("%(name)s takes a wound of %(value)s, and now has %(count)s."),
    "died": gettext_noop("%(name)s dies."),
    "joker_left": gettext_noop("%(name)s is a Joker, and leaves the scene alive."),
    "barrier_raised": gettext_noop("%(name)s raises a barrier of %(result)s for this turn."),
    "ward_raised": gettext_noop("%(name)s bans “%(about)s” for everyone within %(radius)s km of %(other)s."),
    "healed": gettext_noop("With %(result)s, %(name)s heals a wound of %(value)s on %(other)s."),
    "not_healed": gettext_noop("With %(result)s, %(name)s fails to heal a wound of %(value)s on %(other)s."),
    "revival_began": gettext_noop("%(name)s sets out to revive %(other)s. Cards exchanged: %(count)s."),
    "revived": gettext_noop("%(name)s heals every wound, and %(other)s lives again."),
    "revival_failed": gettext_noop("%(name)s cannot bring %(other)s back."),
    "partner_called": gettext_noop("%(name)s calls their partner: +3 on every check, and the gifts of %(style)s."),
    "sustained": gettext_noop("%(name)s keeps up “%(about)s” at %(result)s."),
    "effect_ended": gettext_noop("%(effect)s of %(name)s ends."),
    "follower_called": gettext_noop("%(name)s calls in %(other)s."),
    "follower_dismissed": gettext_noop("%(name)s withdraws from the scene."),
    "points_granted": gettext_noop("The Master gives the players hero points to share: %(count)s."),
    "point_backed": gettext_noop("%(name)s agrees that %(other)s should have a shared hero point."),
    "point_shared": gettext_noop("All the players agree: a shared hero point goes to %(name)s."),
    "finish_tried": gettext_noop("With a Joker and a hero point, %(name)s moves to finish %(other)s."),
    "joker_finished": gettext_noop("%(name)s finishes %(other)s for good."),
    "finish_denied": gettext_noop("%(other)s escapes the finishing blow, and %(name)s keeps the hero point."),
    "overruled": gettext_noop("The Master changes the %(figure)s of %(name)s from %(before)s to %(after)s: %(reason)s"),
    "shared_points_overruled": gettext_noop("The shared hero points go from %(before)s to %(after)s: %(reason)s"),
    "ruled": gettext_noop("The Master steps in: %(reason)s"),
    "wound_removed": gettext_noop("A wound of %(value)s is taken off %(name)s."),
    "status_set": gettext_noop("%(name)s is now: %(status)s."),
    "side_set": gettext_noop("%(name)s is now on side %(side)s."),
    "moved_on": gettext_noop("The Master moves on; whoever had not answered has passed."),
    "scene_ended": gettext_noop("The Master ends the scene."),
}


class Hero(Game[Scene, Sheet]):
    key = "hero"
    title = gettext_noop("High Card Heroes")
    summary = gettext_noop("Become the hero on a court card, and fight it out from your hand: the higher card wins.")
    state_type = Scene
    sheet_type = Sheet
    rules = tuple(map(then_advance, [*FIGHTING_MOVES, *CHARACTER_MOVES, *SUPPORT_MOVES, *MASTER_MOVES]))
    news = NEWS
    news_terms = NEWS_TERMS
    sheet_asks = staticmethod(sheet_asks)
    make_sheet = staticmethod(make_sheet)
    awaited = staticmethod(awaited)
    awaited_characters = staticmethod(awaited_characters)
    asked_of = staticmethod(asked_of)
    view = staticmethod(view)
    full_pack = staticmethod(full_pack)

    def start(self, entrants: Sequence[Entrant[Sheet]], run: Run) -> Scene:
        scene = Scene(deck=Deck(full_deck(jokers=1)))
        for entrant in entrants:
            enter(scene, entrant, run)
        scene.deck.stock = run.shuffle(scene.deck.stock)
        refill_hands(scene, run)
        return scene

    def admit(self, state: Scene, entrant: Entrant[Sheet], run: Run) -> None:
        fill_hand(state, enter(state, entrant, run), run)
        state.unopposed &= len(state.sides()) <= 1

    def characters(self, state: Scene, seat: Seat) -> Mapping[str, str]:
        return {each.key: each.name for each in state.on_the_board() if each.seat == seat}

    def sheets(self, state: Scene) -> Mapping[str, Sheet]:
        return {
            each.key: replace(each.sheet, finished=each.status is Status.FINISHED)
            for each in state.characters
            if each.sheet
        }

    def cards(self, state: Scene) -> list[Card]:
        held = [card for hand in hands(state) for card in hand]
        return state.deck.stock + state.deck.discards + held + face_up_cards(state)


GAME = Hero()
