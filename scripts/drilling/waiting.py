from collections.abc import Callable

from scripts.processes import comes_true

# Generous, because a busy machine is not a fault.
PATIENCE = 180.0


class DrillFailed(Exception):
    pass


def wait_until(condition: Callable[[], object], what: str) -> None:
    if not comes_true(condition, PATIENCE):
        raise DrillFailed(f"waited {PATIENCE:.0f} seconds in vain for {what}")
