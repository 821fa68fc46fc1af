"""The games' rules as pure Python: values in, values or a refusal out. No Django, clock or I/O."""

from rules.refusal import Refusal

__all__ = ["Refusal"]
