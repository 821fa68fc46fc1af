"""A release's public Python names, and how each is called. `scripts/keep-release` runs this in the release's code."""

import ast
import inspect
import pkgutil
from enum import EnumType
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from typing import get_origin

PACKAGES = ["rules", "campaign", "notify", "forum", "fleet", "market", "logbook", "tables", "fleetvoyage"]
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_ANY_MORE = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
_GONE = object()


def public_names():
    """By module, then by dotted name: the arguments, or None for what is not called."""
    paths = [*PACKAGES]
    for package in PACKAGES:
        paths += [found.name for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")]
    public = [path for path in sorted(paths) if "._" not in path and ".migrations" not in path]
    return {path: dict(_names_in(import_module(path))) for path in public}


def _names_in(module):
    statements = ast.parse(Path(module.__file__).read_bytes()).body
    for name in dict.fromkeys([*_defined_by(statements), *getattr(module, "__all__", ())]):
        found = getattr(module, name)
        yield name, _arguments(found)
        body = next((each.body for each in statements if isinstance(each, ast.ClassDef) and each.name == name), ())
        for member in _defined_by(body):
            if hasattr(found, member):
                yield f"{name}.{member}", _arguments(getattr(found, member))


def _defined_by(statements):
    for statement in statements:
        targets = getattr(statement, "targets", [getattr(statement, "target", None)])
        assigned = (
            [] if isinstance(statement, ast.For) else [part for each in targets if each for part in ast.walk(each)]
        )
        stored = [part.id for part in assigned if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)]
        yield from (name for name in [getattr(statement, "name", "_"), *stored] if not name.startswith("_"))


def _arguments(found):
    """The positional ones in order, and the others. `=` marks one with a default."""
    if not callable(found) or isinstance(found, EnumType) or get_origin(found):
        return None
    try:
        parameters = inspect.signature(found).parameters.values()
    except ValueError:
        return None
    positional, others = [], []
    for each in parameters:
        written = _ANY_MORE.get(each.kind) or each.name + "=" * (each.default is not Parameter.empty)
        (positional if each.kind in _POSITIONAL else others).append(written)
    return [positional, others]


def broken_names(released):
    for path, names in released.items():
        try:
            module = import_module(path)
        except ModuleNotFoundError:
            yield f"{path} is gone"
            continue
        for name, arguments in names.items():
            found = module
            for part in name.split("."):
                found = getattr(found, part, _GONE)
            if found is _GONE:
                yield f"{path}.{name} is gone"
            elif arguments:
                yield from (f"{path}.{name}: {fault}" for fault in _broken_calls(arguments, _arguments(found)))


def _broken_calls(before, now):
    if now is None:
        yield "it is no longer called"
        return
    was, takes = [*before[0], *before[1]], [*now[0], *now[1]]
    order = [each.rstrip("=") for each in now[0]]
    for place, name in enumerate(each.rstrip("=") for each in was):
        if name.startswith("_") or name == "self":
            continue
        if name not in (each.rstrip("=") for each in takes) and (name == "*" or "**" not in takes):
            yield f"{name} is gone"
        elif place < len(before[0]) and order[place : place + 1] != [name] and "*" not in takes:
            yield f"{name} has moved"
    yield from (
        f"{each} is now required" for each in takes if each[-1] not in "=*" and each[0] != "_" and each not in was
    )
