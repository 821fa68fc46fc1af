"""What is written out reads back the same, and whatever is typed is read or refused in good time."""

import time
from contextlib import suppress

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Category, Check, Kind
from rules.world.effect_lines import Written, read_outcome, write_outcome
from rules.world.effects import Cost, Effect, Owned, Refit
from rules.world.effects import EffectKind as Do
from rules.world.marks import MarkRules
from rules.world.npc_fleets import NpcUnit, read_units, write_units
from rules.world.random_tables import RandomTable, TableRow, read_rows, write_rows
from tests.rules.world.things import CATALOG, seeded

WORDS = [
    *"＋+-ー \u3000、,:：→×()（）「」@\\1５²",
    "ｶﾞ",
    "島",
    "Isle",
    "d6",
    "200",
    "価格3",
    "資産 5",
    "秘密",
    "chart",
    "戦力+1",
]
HEADS = [f"＋{word} " for kind in Do for word in kind.spellings[-1:]] + ["＋費用 ", "－", "1-3 "]


def joined(words, least=1, most=5):
    return st.lists(st.sampled_from(words), min_size=least, max_size=most).map("".join)


def effect(kind, **fields):
    return st.builds(Effect, st.just(kind), **fields)


def few(things, least=0):
    """The same things stand together, as they do once a count has been read."""
    drawn = st.lists(st.tuples(things, st.integers(1, 2)), min_size=least, max_size=2, unique_by=lambda pair: pair[0])
    return drawn.map(lambda pairs: tuple(thing for thing, count in pairs for _copy in range(count)))


names = joined(WORDS).map(str.strip).filter(bool)
prose = st.lists(joined([*WORDS, *HEADS[:3]]).filter(str.strip), max_size=3).map("\n".join)
counts = st.integers(0, 1200)
changes = st.integers(-1200, 1200).filter(bool)
checks = st.none() | st.sampled_from(Check)
items = st.sampled_from(CATALOG.specs) | st.builds(
    ItemSpec,
    names,
    st.sampled_from(Kind),
    counts,
    purchasable=st.booleans(),
    slots=st.integers(0, 2),
    wit=st.integers(-2, 2),
    category=st.none() | st.sampled_from(Category),
    description=st.just("") | names,
    only_for=checks,
    chart_place=st.none() | st.integers(0, 13),
)
costs = st.builds(Cost, counts, counts, counts, few(st.builds(Owned, names)))
marks = st.builds(MarkRules, shared=st.booleans(), lasts=st.integers(1, 9), check=checks)
effects = st.one_of(
    *(effect(kind, amount=changes) for kind in (Do.ASSETS, Do.PEOPLE, Do.FUEL)),
    st.builds(Effect, st.sampled_from([Do.TAKE, Do.CLAIM, Do.BOARD, Do.SINK, Do.TABLE, Do.FOE]), names),
    effect(Do.DAMAGE, name=st.just("") | names, dice=st.sampled_from(["3", "2D6", "1D6*2-1"])),
    effect(Do.GIVE, specs=few(items, 1), true_form=st.none() | items),
    effect(Do.IDENTIFY, name=names, true_form=st.none() | items),
    effect(Do.REFIT, name=names, refit=st.builds(Refit, st.just("") | names, power=changes, crew=st.integers(-2, 2))),
    effect(Do.DEAL, name=st.just("") | names, cost=costs.filter(bool), amount=counts, specs=few(items, 1)),
    effect(Do.MARK, name=names, amount=changes, mark=st.sampled_from([None, MarkRules(secret=True)]) | marks),
    effect(Do.PROGRESS, name=names, amount=st.integers(1, 3)),
    effect(Do.DISCOVER, name=names, for_all=st.booleans()),
    effect(Do.PLACE, name=names, amount=st.integers(0, 5)),
    effect(Do.FOE, name=names, specs=few(items, 1)),
    effect(Do.SCOUT, name=st.sampled_from(["", "A"]), amount=st.integers(1, 3)),
)
languages = st.sampled_from(["ja", "en"])


def written_in(language, write, thing):
    with translation.override(language):
        return write(thing, CATALOG)


@seeded
@given(languages, st.builds(Written, prose, st.lists(effects, min_size=1, max_size=3).map(tuple), costs))
def test_an_outcome_reads_back_as_it_was_written(language, outcome):
    assert read_outcome(written_in(language, write_outcome, outcome), CATALOG) == outcome


@seeded
@given(languages, few(st.builds(NpcUnit, items, few(items))))
def test_units_read_back_as_they_were_written(language, units):
    assert read_units(written_in(language, write_units, units), CATALOG) == units


@seeded
@given(languages, prose, prose, few(st.just(Effect(Do.FUEL, amount=-1))))
def test_rows_read_back_as_they_were_written(language, first, second, happens):
    table = RandomTable((TableRow(1, 1, first, happens), TableRow(2, 6, second)))
    assert read_rows(written_in(language, write_rows, table), CATALOG) == table.rows


@seeded
@given(
    st.sampled_from(["", *HEADS]),
    joined([*WORDS, "\n", "\u200b", "黒真珠", "9" * 20, "٣", "①"], 0, 8),
    st.text(max_size=3),
)
def test_nothing_but_a_refusal_comes_of_any_text(head, words, noise):
    for read in (read_outcome, read_units, read_rows):
        with suppress(Refusal):
            read(head + words + noise, CATALOG)


@pytest.mark.parametrize("run", ["(", "1「", " ", ":", "1、", "-a\n", "+", "1"])
def test_the_longest_text_takes_little_time(run):
    heads = ["", "1", "- ", "＋入手 a", "＋費用 1", "＋損害 1"]
    texts = [f"{head}{run * (length // len(run))}x" for head in heads for length in (1980, 19_980)]
    for read in (read_outcome, read_units, read_rows):
        for text in texts:
            began = time.process_time()
            with suppress(Refusal):
                read(text, CATALOG)
            assert time.process_time() - began < 1, text[:20]
