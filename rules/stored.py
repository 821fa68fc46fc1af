"""Reading a dataclass back from the JSON that `dataclasses.asdict` made of it, and copying one."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
Reader = Callable[[Any], Any]
_PLAIN = (str, int, NoneType)


def restore(shape: type[T], stored: Mapping[str, Any]) -> T:
    """A field that was added since takes its default, so old rows stay readable."""
    readers = _readers(shape)
    return shape(**{name: readers[name](value) for name, value in stored.items() if name in readers})


def copied(tree: Any) -> Any:
    """As `deepcopy`, but several times quicker for a tree of dataclasses, in which no part is held twice."""
    kind = type(tree)
    if kind is list:
        return [each if isinstance(each, _PLAIN) else copied(each) for each in tree]
    if kind is dict:
        return {key: each if isinstance(each, _PLAIN) else copied(each) for key, each in tree.items()}
    if kind is tuple:
        return tuple(map(copied, tree))
    if not (is_dataclass(kind) and hasattr(tree, "__dict__")):
        return tree if isinstance(tree, _PLAIN) else deepcopy(tree)
    copy = object.__new__(kind)
    vars(copy).update(copied(vars(tree)))
    return copy


def _readers_of(shape: type) -> dict[str, Reader]:
    return {name: _reader(hint) for name, hint in get_type_hints(shape).items()}


_readers: Callable[[type], dict[str, Reader]] = cache(_readers_of)


def _reader(hint: Any) -> Reader:
    read = _present_reader(hint)
    return lambda value: None if value is None else read(value)


def _present_reader(hint: Any) -> Reader:
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Any:
        return lambda value: value
    if origin is UnionType:
        return _present_reader(next(part for part in parts if part is not NoneType))
    readers = [_reader(part) for part in parts if part is not Ellipsis]
    if origin is tuple and parts[-1] is not Ellipsis:
        return lambda value: tuple(read(each) for read, each in zip(readers, value, strict=True))
    if origin in (tuple, list):
        return lambda value: origin(map(readers[0], value))
    if origin in (dict, Mapping):
        return lambda value: {readers[0](key): readers[1](each) for key, each in value.items()}
    read: Reader = partial(restore, hint) if isinstance(hint, type) and is_dataclass(hint) else hint
    return read
