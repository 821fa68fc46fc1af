from campaign.writing import Turn
from rules.cards import Deck
from rules.table.chance import Run
from tables.models import Table, TablePhase
from tables.services.progress import TableDice, store


def reshuffle_decks(turn: Turn) -> None:
    """Shuffle the undrawn cards of every table in play. After a restore, the players may have seen them drawn."""
    for table in Table.objects.filter(campaign=turn.campaign, phase=TablePhase.PLAY):
        decks = [part for part in vars(table.state).values() if isinstance(part, Deck) and len(part.stock) > 1]
        for deck in decks:
            deck.stock = Run(TableDice(turn, table)).shuffle(deck.stock)
            store(turn, table, table.state)
