"""Before 3.11.5, as in Debian 12, Python misplaces the end of `(?:…)*+` when its last round fails halfway.

`(?>…)*+` means the same and works everywhere.
"""

import pkgutil
import re
from importlib import import_module
from re import _constants, _parser

import pytest

from tests.support.packages import PACKAGES

SAFE = {_constants.LITERAL, _constants.NOT_LITERAL, _constants.IN, _constants.ANY, _constants.ATOMIC_GROUP}
POSSESSIVE_GROUP = re.compile(r"\)(?:[*+?]|\{[\d,]+\})\+")


def is_safe(tree):
    if isinstance(tree, tuple) and tree and tree[0] is _constants.POSSESSIVE_REPEAT:
        _least, _most, body = tree[1]
        return len(body) == 1 and body[0][0] in SAFE and is_safe(body)
    return not isinstance(tree, tuple | list | _parser.SubPattern) or all(map(is_safe, tree))


def patterns_in(value):
    if isinstance(value, re.Pattern):
        yield value.pattern
    elif isinstance(value, str) and POSSESSIVE_GROUP.search(value):
        yield value
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from patterns_in(part)


@pytest.mark.parametrize(("pattern", "safe"), [("x(a|(?:ab?c)*+)", False), ("(?>ab?c)*+", True), ("[ab]++", True)])
def test_the_check_tells_the_two_forms_apart(pattern, safe):
    assert is_safe(_parser.parse(pattern)) is safe


def test_no_pattern_repeats_a_plain_group_possessively():
    names = [each.name for top in PACKAGES for each in pkgutil.walk_packages(import_module(top).__path__, f"{top}.")]
    patterns = {
        f"{name}.{attribute}": pattern
        for name in names
        for attribute, value in vars(import_module(name)).items()
        for pattern in patterns_in(value)
        if not attribute.startswith("__") and not is_safe(_parser.parse(pattern))
    }
    assert list(patterns) == []
