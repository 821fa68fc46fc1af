"""Taking a ruling back. Each app declares a `Reversal` for every kind of event that a void may reach."""

from fleet.voiding.obstacles import Obstacle, Stop
from fleet.voiding.unwinding import REVERSALS, Reversal, Voiding, live_since

__all__ = ["REVERSALS", "Obstacle", "Reversal", "Stop", "Voiding", "live_since"]
