import time
from collections.abc import Callable

# Generous, because a busy machine is not a fault.
PATIENCE = 180.0


class DrillFailed(Exception):
    pass


def comes_true(condition: Callable[[], object], seconds: float, pause: float = 0.05) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return True


def wait_until(condition: Callable[[], object], what: str) -> None:
    if not comes_true(condition, PATIENCE):
        raise DrillFailed(f"waited {PATIENCE:.0f} seconds in vain for {what}")
