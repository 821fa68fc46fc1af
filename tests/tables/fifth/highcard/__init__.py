"""A whole game, as small as one can be: each holds two cards and shows one, and the highest wins."""

from dataclasses import dataclass, field, replace

from rules.cards import Card, Deck, full_deck
from rules.table import Game, One, Rule, State, Text, card_choice
from rules.table.common_moves import need


@dataclass(frozen=True)
class Sheet:
    motto: str
    wins: int = 0


@dataclass
class Player:
    seat: int
    name: str
    sheet: Sheet
    hand: list[Card]
    shown: Card | None = None


@dataclass
class Round(State):
    deck: Deck = field(default_factory=Deck)
    players: dict[str, Player] = field(default_factory=dict)


def show_asks(state, key):
    need(not state.players[key].shown, "shown_already", "Each shows one card.")
    choices = [card_choice(card) for card in state.players[key].hand]
    return [One(name="card", label="Card", choices=choices, from_hand=True)]


def show(state, key, answers, run):
    player = state.players[key]
    player.hand.remove(answers["card"])
    player.shown = answers["card"]
    run.tell("shown", name=player.name, cards=[player.shown])
    if all(each.shown for each in state.players.values()):
        winner = max(state.players.values(), key=lambda each: each.shown.number)
        winner.sheet, state.over = replace(winner.sheet, wins=winner.sheet.wins + 1), True


class HighCard(Game):
    key, title, summary = "highcard", "High card", "The highest card wins."
    state_type, sheet_type = Round, Sheet
    rules = [Rule("show", "Show a card", show_asks, show, words=("勝負", "show"), blind=True)]
    news = {"shown": "%(name)s shows a card."}
    # Version 1 called the players "seats", and a motto a "cry".
    version = 2

    def sheet_asks(self, sheet, *, npc):
        return [Text(name="motto", label="Motto", default=sheet.motto if sheet else "Luck!")]

    def make_sheet(self, answers, before, *, npc):
        return Sheet(answers["motto"], before.wins if before else 0)

    def start(self, entrants, run):
        state = Round(deck=Deck(run.shuffle(full_deck())))
        for entrant in entrants:
            self.admit(state, entrant, run)
        return state

    def admit(self, state, entrant, run):
        state.players[entrant.key] = Player(entrant.seat, entrant.name, entrant.sheet, state.deck.draw(2, run))

    def characters(self, state, seat):
        return {key: each.name for key, each in state.players.items() if each.seat == seat}

    def awaited(self, state):
        return {each.seat: "Show a card" for each in state.players.values() if not each.shown}

    def view(self, state, seat):
        return {
            "players": [
                {"name": each.name, "hand": each.hand if each.seat == seat or state.over else [None] * len(each.hand)}
                for each in state.players.values()
            ]
        }

    def sheets(self, state):
        return {key: each.sheet for key, each in state.players.items()}

    def cards(self, state):
        return state.deck.stock + [card for each in state.players.values() for card in (*each.hand, each.shown) if card]

    def full_pack(self, state):
        return full_deck()

    def upgrade(self, stored, version):
        return stored | {"players": stored["seats"]} if version < 2 else stored

    def upgrade_sheet(self, stored, version):
        return stored | {"motto": stored["cry"]} if version < 2 else stored


GAME = HighCard()
