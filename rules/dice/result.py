from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RollResult:
    """What a command rolled. `text` is the same in every language, because it is stored and verified."""

    text: str
    secret: bool = False
    success: bool = False
    failure: bool = False
    total: int | None = None
