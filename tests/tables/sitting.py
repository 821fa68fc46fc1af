"""A table of any game, set through the real services: アン is the player's, ベン the rival's, and 海賊 an NPC."""

import random
from dataclasses import asdict

from rules.table import MASTER
from tables import characters, playing, seating
from tables.models import Character, Table
from tests.pages.reading import open_page

GAMES = ["contest", "hero", "pool", "rounds"]
CARD_GAMES = ["contest", "hero", "rounds"]
ANN, BEN, PIRATE = "p1", "p2", "p3"
_HERO_CARDS = {"アン": "♠K", "ベン": "♥Q", "海賊": "♣J"}


def make(person, game, name, **options):
    answers = {"card": _HERO_CARDS.get(name, "♦J"), "style": "attack"} if game == "hero" else {}
    event = characters.make_character(person.call, game, name, answers | options.pop("answers", {}), **options)
    return Character.objects.get(pk=event.data["character_id"])


class Sitting:
    def __init__(self, world, game, *, seated=True, started=True):
        self.world, self.game = world, game
        self.pk = seating.open_table(world.master.call, game, "波止場の決闘").data["table_id"]
        if seated:
            self.seat(world.player, "アン")
            self.seat(world.rival, "ベン")
            self.seat(world.master, "海賊", npc=True)
        if seated and started:
            self.start()

    @property
    def table(self):
        return Table.objects.get(pk=self.pk)

    @property
    def url(self):
        return f"/tables/{self.pk}/"

    def seat(self, person, name, **options):
        character = make(person, self.game, name, **options)
        seating.take_seat(person.call, self.table, character)
        return character

    def do(self, person, move, actor=None, text="", **answers):
        return playing.make_table_move(person.call, self.table, move, answers, actor=actor, text=text)

    def write(self, person, text, **options):
        return playing.write_at_table(person.call, self.table, text, **options)

    def choices(self, seat, move, ask, actor=None):
        table = self.table
        actor = actor or (None if seat == MASTER else f"p{seat}")
        asks = table.game.option(table.state, seat, move, actor).asks
        return [choice.value for choice in next(each for each in asks if each.name == ask).choices]

    def start(self):
        return seating.start_table(self.world.master.call, self.table)

    def end(self):
        return self.do(self.world.master, "end_scene")

    def page(self, person, query=""):
        return open_page(person.client, self.url + query)


def question_on(page):
    return " ".join(form.text for form in page.root.all("form") if form["id"] == "question")


def agree(page):
    return page.form("yes").send()


def moves_on(page):
    return [button["value"] for button in page.root.all("button") if button["name"] == "move"]


def hands(table):
    """Each seat's own lists of cards in the state, to change in place."""
    state = table.state
    if table.game_key == "contest":
        return [(each.seat, each.cards) for each in state.hands]
    return [(each.seat, each.hand) for each in (state.everyone if table.game_key == "rounds" else state.characters)]


def deal_again(table, *, keeping):
    piles = [table.state.deck.stock, *(cards for seat, cards in hands(table) if seat != keeping)]
    loose = [card for pile in piles for card in pile]
    random.Random(1).shuffle(loose)
    for pile in piles:
        pile[:] = [loose.pop() for _card in pile]
    Table.objects.filter(pk=table.pk).update(stored_state=asdict(table.state))
