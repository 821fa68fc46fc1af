"""What a Master may do with a guest (客員)."""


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
    """Return the names of the moves that are open. `host_allows` is false while the host's phase forbids changes."""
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
