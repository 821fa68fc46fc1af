"""Who may do what, and when. Buttons, refusals and "whose move is it?" all read this one table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal


class Role(Term):
    """The part that someone plays toward one fleet."""

    PLAYER = "player", gettext_noop("the fleet's player")
    MASTER = "master", gettext_noop("a Master")


class Phase(Term):
    """Where a fleet stands. From STAGE to REPAIR it is the phase of its open voyage."""

    FOUNDING = "founding", gettext_noop("Being founded")
    APPROVAL = "approval", gettext_noop("Awaiting approval")
    PORT = "port", gettext_noop("In port")
    STAGE = "stage", gettext_noop("Choosing the stage")
    STAGE_DICE = "stage_dice", gettext_noop("Rolling the stage")
    STAGE_RULING = "stage_ruling", gettext_noop("The Master names the place")
    FORMATION = "formation", gettext_noop("Formation (編成)")
    PLAY = "play", gettext_noop("Under way")
    DICE = "dice", gettext_noop("Rolling")
    CASUALTIES = "casualties", gettext_noop("Casualty report due")
    DAMAGE_RULING = "damage_ruling", gettext_noop("The Master rules on damage")
    RETREAT = "retreat", gettext_noop("Retreating")
    PRICE_DIE = "price_die", gettext_noop("Rolling the price die")
    MARKET = "market", gettext_noop("Market")
    RESULT = "result", gettext_noop("Awaiting the result")
    REPAIR = "repair", gettext_noop("Repair (修理)")
    CLOSED = "closed", gettext_noop("Closed")
    SUCCESSION = "succession", gettext_noop("Without a leader")
    SUCCESSION_RULING = "succession_ruling", gettext_noop("Succession awaiting approval")
    ENDED = "ended", gettext_noop("Out of play")


class Move(Term):
    # A voyage's page shows its forms in this order.
    CHOOSE_STAGE = "choose_stage", gettext_noop("Roll or choose the stage")
    SET_SAIL = "set_sail", gettext_noop("Submit the formation")
    FILE_CASUALTIES = "file_casualties", gettext_noop("File the casualty report")
    PICK = "pick", gettext_noop("Pick a target")
    DECLINE = "decline", gettext_noop("Decline an offer")
    CHOOSE = "choose", gettext_noop("Take a choice")
    WITHDRAW = "withdraw", gettext_noop("Withdraw an action")
    WRITE_ENTRY = "write_entry", gettext_noop("Write a logbook entry")
    RETREAT = "retreat", gettext_noop("Retreat (撤退)")
    REPORT = "report", gettext_noop("Send the report")
    TAKE_BACK_RETREAT = "take_back_retreat", gettext_noop("Take the retreat back")
    VOID_RETREAT = "void_retreat", gettext_noop("Void the retreat")
    GIVE_RESULT = "give_result", gettext_noop("Give the result")
    CLOSE_REPORT = "close_report", gettext_noop("Take the promised result")
    REPAIR = "repair", gettext_noop("Repair or scrap")
    RULE_ON_DAMAGE = "rule_on_damage", gettext_noop("Rule on damage")
    COMMAND_FOE = "command_foe", gettext_noop("Give the foe its orders")
    SEND_TO_STEP = "send_to_step", gettext_noop("Send the fleet to a step")
    SET_CONDITIONS = "set_conditions", gettext_noop("Declare combat or contest the retreat")
    CONCLUDE = "conclude", gettext_noop("Conclude the voyage")
    SET_STAGE = "set_stage", gettext_noop("Set the stage")
    VOID_STAGE = "void_stage", gettext_noop("Void the stage")
    CANCEL = "cancel", gettext_noop("Cancel the voyage")
    END_GAME = "end_game", gettext_noop("Rule a game over")
    # These have pages of their own.
    APPLY = "apply", gettext_noop("Apply to found the fleet")
    APPROVE_FLEET = "approve_fleet", gettext_noop("Approve the fleet")
    RETURN_FLEET = "return_fleet", gettext_noop("Send the application back")
    CARRY_OVER = "carry_over", gettext_noop("Enter opening balances")
    ALLOCATE = "allocate", gettext_noop("Allocate DSP")
    SHOP = "shop", gettext_noop("Buy from the catalogue")
    RECRUIT = "recruit", gettext_noop("Recruit")
    OPEN_VOYAGE = "open_voyage", gettext_noop("Open a voyage")
    NARRATE = "narrate", gettext_noop("Narrate")
    REFUSE = "refuse", gettext_noop("Refuse an action")
    OFFER = "offer", gettext_noop("Offer targets")
    RECLASSIFY_ACTION = "reclassify_action", gettext_noop("Reclassify an action")
    SPLIT_ACTION = "split_action", gettext_noop("Split an action")
    MERGE_ACTIONS = "merge_actions", gettext_noop("Merge actions")
    SELL = "sell", gettext_noop("Sell")
    BUY_LOT = "buy_lot", gettext_noop("Buy from the World Bazaar")
    CHALLENGE = "challenge", gettext_noop("Share a scene with another fleet")
    DROP_SCENE = "drop_scene", gettext_noop("Call the scene off")
    AWARD_WAGER = "award_wager", gettext_noop("Award the wager")
    TRADE = "trade", gettext_noop("Trade with another fleet")
    DROP_TRADE = "drop_trade", gettext_noop("Call a trade off")
    SUCCEED = "succeed", gettext_noop("Name a successor")
    DISBAND = "disband", gettext_noop("Disband the fleet")
    APPROVE_SUCCESSION = "approve_succession", gettext_noop("Approve the succession")
    RETURN_SUCCESSION = "return_succession", gettext_noop("Send the succession back")
    DRESS = "dress", gettext_noop("Change the flag or the portrait")
    SAVE_FORMATION = "save_formation", gettext_noop("Save a formation")
    APPROVE_TRADE = "approve_trade", gettext_noop("Rule on a trade")
    KEEP_GUESTS = "keep_guests", gettext_noop("Run the fleet's guests")
    VOID = "void", gettext_noop("Void a ruling")
    FLAG = "flag", gettext_noop("Flag a ruling")
    OVERRULE = "overrule", gettext_noop("Overrule a value or a crew")
    ADJUST = "adjust", gettext_noop("Adjust a number")
    APPLY_EFFECTS = "apply_effects", gettext_noop("Make something happen")


@dataclass(frozen=True)
class PhaseMoves:
    """One row of the moves table: what the player and a Master may do in a phase."""

    player: tuple[Move, ...] = ()
    master: tuple[Move, ...] = ()
    # Who must move for the phase to end. It is None in port and while dice roll, and also in play, where each
    # open action or offer waits for its own person.
    awaits: Role | None = None

    def of(self, role: Role) -> tuple[Move, ...]:
        """Return a role's moves. Flagging and voiding a ruling are open in every phase, even after a game over."""
        return (*self.player, Move.FLAG) if role is Role.PLAYER else (*self.master, Move.VOID)


_RESHAPING = (Move.RECLASSIFY_ACTION, Move.SPLIT_ACTION, Move.MERGE_ACTIONS)
_STEERING = (Move.COMMAND_FOE, Move.SET_CONDITIONS, Move.OVERRULE, Move.CONCLUDE)
_RULINGS = (Move.NARRATE, Move.REFUSE, Move.OFFER, *_RESHAPING, *_STEERING)
_ANSWERS = (Move.WRITE_ENTRY, Move.WITHDRAW, Move.PICK, Move.DECLINE)
_DEALING = (Move.SHOP, Move.RECRUIT, Move.TRADE)
# What a Master may still have to do when the fleet's game is over.
_AFTER_GAME_OVER = (Move.AWARD_WAGER,)
_STAGING = (Move.SET_STAGE, Move.VOID_STAGE)


def _in_play_row(
    player: tuple[Move, ...] = (), master: tuple[Move, ...] = (), awaits: Role | None = None
) -> PhaseMoves:
    """Return the row of a phase in which the fleet is in play, adding the moves that all such phases allow."""
    return PhaseMoves(
        (*player, Move.DRESS, Move.SAVE_FORMATION, Move.DROP_TRADE, Move.DROP_SCENE),
        (*master, Move.APPROVE_TRADE, Move.KEEP_GUESTS, Move.ADJUST, *_AFTER_GAME_OVER),
        awaits,
    )


def _voyage_row(player: tuple[Move, ...] = (), master: tuple[Move, ...] = (), awaits: Role | None = None) -> PhaseMoves:
    """Return the row of a phase of a voyage, in any of which a Master may rule a game over."""
    return _in_play_row(player, (*master, Move.END_GAME), awaits)


MOVES: Mapping[Phase, PhaseMoves] = {
    Phase.FOUNDING: PhaseMoves(player=(Move.APPLY,), master=(Move.CARRY_OVER,), awaits=Role.PLAYER),
    Phase.APPROVAL: PhaseMoves(
        player=(Move.APPLY,), master=(Move.APPROVE_FLEET, Move.RETURN_FLEET, Move.CARRY_OVER), awaits=Role.MASTER
    ),
    Phase.PORT: _in_play_row(
        player=(Move.OPEN_VOYAGE, Move.CHALLENGE, Move.ALLOCATE, *_DEALING, Move.PICK, Move.DECLINE),
        master=(Move.APPLY_EFFECTS,),
    ),
    Phase.STAGE: _voyage_row(player=(Move.CHOOSE_STAGE, Move.CANCEL), master=(Move.SET_STAGE,), awaits=Role.PLAYER),
    Phase.STAGE_DICE: _voyage_row(player=(Move.CANCEL,)),
    Phase.STAGE_RULING: _voyage_row(player=(Move.CANCEL,), master=_STAGING, awaits=Role.MASTER),
    Phase.FORMATION: _voyage_row(player=(Move.SET_SAIL, Move.CANCEL), master=_STAGING, awaits=Role.PLAYER),
    Phase.PLAY: _voyage_row(player=(*_ANSWERS, Move.CHOOSE, Move.RETREAT), master=(*_RULINGS, Move.SEND_TO_STEP)),
    Phase.DICE: _voyage_row(),
    Phase.CASUALTIES: _voyage_row(player=(Move.FILE_CASUALTIES,), awaits=Role.PLAYER),
    Phase.DAMAGE_RULING: _voyage_row(master=(Move.RULE_ON_DAMAGE,), awaits=Role.MASTER),
    Phase.RETREAT: _voyage_row(player=_ANSWERS, master=_RULINGS),
    Phase.PRICE_DIE: _voyage_row(),
    Phase.MARKET: _voyage_row(
        player=(Move.SELL, Move.BUY_LOT, *_DEALING, Move.REPORT, Move.TAKE_BACK_RETREAT),
        master=(Move.VOID_RETREAT,),
        awaits=Role.PLAYER,
    ),
    Phase.RESULT: _voyage_row(player=(Move.CLOSE_REPORT,), master=(Move.GIVE_RESULT,), awaits=Role.MASTER),
    Phase.REPAIR: _voyage_row(player=(Move.REPAIR,), awaits=Role.PLAYER),
    Phase.CLOSED: PhaseMoves(),
    Phase.SUCCESSION: PhaseMoves(player=(Move.SUCCEED, Move.DISBAND), master=_AFTER_GAME_OVER, awaits=Role.PLAYER),
    Phase.SUCCESSION_RULING: PhaseMoves(
        player=(Move.SUCCEED, Move.DISBAND),
        master=(Move.APPROVE_SUCCESSION, Move.RETURN_SUCCESSION, *_AFTER_GAME_OVER),
        awaits=Role.MASTER,
    ),
    Phase.ENDED: PhaseMoves(master=_AFTER_GAME_OVER),
}


def allowed_moves(phase: Phase, roles: Collection[Role]) -> frozenset[Move]:
    return frozenset(move for role in roles for move in MOVES[phase].of(role))


def require_move(move: Move, phase: Phase, roles: Collection[Role]) -> None:
    if move in allowed_moves(phase, roles):
        return
    for role in Role:
        if move in MOVES[phase].of(role):
            raise Refusal("not_your_move", _("“%(move)s” is for %(role)s."), move=move.label, role=role.label)
    raise Refusal(
        "move_not_allowed", _("“%(move)s” is not possible now (%(phase)s)."), move=move.label, phase=phase.label
    )


def may_rule(*, is_master: bool, is_party: bool, solo_play: bool) -> bool:
    """Whether someone may act as Master in a matter. A party to it may not, unless the campaign is played solo."""
    return is_master and (solo_play or not is_party)


def roles_toward(*, owns_fleet: bool, is_master: bool, solo_play: bool, faces_fleet: bool = False) -> frozenset[Role]:
    """Return someone's roles toward a fleet. `faces_fleet` is whether their own fleet shares a scene with it."""
    roles = {Role.PLAYER} if owns_fleet else set()
    if may_rule(is_master=is_master, is_party=owns_fleet or faces_fleet, solo_play=solo_play):
        roles.add(Role.MASTER)
    return frozenset(roles)


# The moves that a Master may make for an absent player. Founding, disbanding, flagging and pictures are left out.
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
        Move.CHOOSE,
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


def guest_moves(
    *,
    runs_it: bool,
    host_allows: bool,
    alive: bool,
    hosted: bool,
    fate_is_open: bool,
    can_host: bool,
    can_hand_over: bool,
) -> set[str]:
    """Return the moves that are open on a guest. `host_allows` is false while the host's phase forbids changes."""
    may_change = runs_it and host_allows
    living = may_change and alive
    conditions = {
        "notes": runs_it,
        "describe": may_change,
        "host": living and not hosted and can_host,
        "release": living and hosted,
        "retain": living and fate_is_open,
        "death": living,
        "void_death": may_change and not alive and not hosted,
        "hand_over": can_hand_over,
    }
    return {move for move, is_open in conditions.items() if is_open}
