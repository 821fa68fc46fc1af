"""Reading a frozen dataclass back from the JSON that `dataclasses.asdict` made of it."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def restore(shape: type[T], stored: Mapping[str, Any]) -> T:
    """A field that was added since takes its default, so old rows stay readable."""
    hints = _hints(shape)
    return shape(**{name: _value(hints[name], value) for name, value in stored.items() if name in hints})


def _value(hint: Any, value: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if value is None or hint is Any:
        return value
    if origin is UnionType:
        return _value(next(part for part in parts if part is not NoneType), value)
    if origin is tuple:
        shapes = [parts[0]] * len(value) if parts[-1] is Ellipsis else parts
        return tuple(_value(shape, each) for shape, each in zip(shapes, value, strict=True))
    if origin is list:
        return [_value(parts[0], each) for each in value]
    if origin in (dict, Mapping):
        return {_value(parts[0], key): _value(parts[1], each) for key, each in value.items()}
    if isinstance(hint, type) and is_dataclass(hint):
        return restore(hint, value)
    return hint(value)
