"""What a Master may do for an absent player."""

from rules.voyage.moves import Move

# The moves that keep the game going. Founding, disbanding, flagging and belongings are left to the player.
STAND_IN_MOVES = frozenset(
    {
        Move.ALLOCATE,
        Move.SHOP,
        Move.RECRUIT,
        Move.OPEN_VOYAGE,
        Move.CHOOSE_STAGE,
        Move.CANCEL,
        Move.SET_SAIL,
        Move.WRITE_ENTRY,
        Move.WITHDRAW,
        Move.PICK,
        Move.DECLINE,
        Move.RETREAT,
        Move.FILE_CASUALTIES,
        Move.SELL,
        Move.BUY_LOT,
        Move.REPORT,
        Move.REPAIR,
        Move.CHALLENGE,
        Move.DROP_SCENE,
        Move.TRADE,
        Move.DROP_TRADE,
        Move.SUCCEED,
    }
)
