"""Which moves answer what a game says that it waits for. The page puts those first."""

# By game, and by the message that its `awaited` gives. A wait that any move answers is not listed.
ANSWERS: dict[str, dict[str, tuple[str, ...]]] = {
    "contest": {
        "Play a card for the check": ("play",),
        "Rule on the ability and attribute": ("rule",),
        "Give the signal to turn the cards": ("signal",),
    },
    "hero": {
        "Act or pass in this turn": ("attack", "heal", "pass"),
        "Make the check that was called": ("answer_call", "decline_call"),
        "Complete the revival": ("revive", "give_up_revival"),
        "Protect an ally, or stand by": ("cover", "raise_barrier", "stand_by"),
        "Spend a hero point, or stand by": ("spend_hero_point", "stand_by"),
        "Answer an attack or an opposed check": ("defend", "resist", "rely", "raise_barrier", "take"),
        "Rule on a wish or a finishing blow": ("judge",),
    },
    "pool": {
        "Give the trailer, then go on to the opening.": ("next_phase",),
        "Set the scenario tasks, then go on to the scenario phase.": ("add_task", "next_phase"),
        "Everyone has acted: end the turn.": ("end_turn",),
        "The scenario tasks are settled: go on to the ending.": ("next_phase",),
        "Tell the ending, then end the scene.": ("end_scene",),
        "Cheer the resolve, or stay silent.": ("cheer", "stay_silent"),
        "Accept your roll, or improve it.": ("accept", "reroll", "obsess"),
        "Roll your check.": ("roll",),
        "You have the initiative: take your count action.": ("move", "support", "main", "stand_by"),
        "Declare your turn action.": ("declare", "work", "skip_turn"),
        "Set the difficulty of a check.": ("judge",),
        "Answer a player's request.": ("answer_petition",),
    },
    "rounds": {
        "Declare a round, or charge.": ("seal", "seal_charge"),
        "Your round has come: choose an action.": ("attack", "skill", "wait"),
        "End the scene, or set up two sides and start the fighting.": ("resume", "end_scene"),
        "Answer the attack, or let it through.": ("guard", "full_guard", "dodge", "cover", "pass"),
        "Chain on your ally's hit, or let it go.": ("chain", "pass"),
        "Rule on an action.": ("rule",),
    },
}
