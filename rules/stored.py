"""Reading a dataclass back from the JSON that `dataclasses.asdict` made of it."""

from collections.abc import Mapping
from typing import Any, TypeVar

import cattrs

T = TypeVar("T")


def restore(shape: type[T], stored: Mapping[str, Any]) -> T:
    """A field that was added since takes its default and a removed one is ignored, so old rows stay readable."""
    return cattrs.structure(stored, shape)
