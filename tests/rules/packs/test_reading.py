import copy
import random

import pytest
import yaml

from rules import Refusal
from rules.world.packs.reading import read_pack
from rules.world.packs.writing import write_pack
from tests.rules.packs.samples import EVERYTHING, EXAMPLE, HEAD, only_problem, read, refusal_of, with_steps


@pytest.mark.parametrize(
    ("steps", "code", "nearest"),
    [
        ("start:\n  txet: Hello # here\n  go: home", "unknown_key", "text"),
        ("start:\n  choices:\n  - go: home\n    lable: Leave # here", "unknown_key", "label"),
        ("start:\n  text: Hello\n  go: hoem # here", "unknown_step", "home"),
        ("start:\n  go: home\n  draw:\n  - home\n  - hoem # here", "unknown_step", "home"),
        ("start:\n  choices:\n  - label: Try\n    go: hoem # here\n    tiers: [{target: 5}]", "unknown_step", "home"),
        ("start:\n  go: home\n  effects:\n  - assets: 1\n  - give: Bras key # here", "unknown_item", "Brass key"),
        ("start:\n  go: home\n  effects:\n  - take: Bras key # here", "unknown_item", "Brass key"),
        ("start:\n  go: home\n  effects:\n  - damage: 1D3 Rafft # here", "unknown_item", "Raft"),
        ("start:\n  go: home\n  effects:\n  - mark: Loted # here", "unknown_entry", "Looted"),
        ("start:\n  go: home\n  effects:\n  - asets: 5 # here", "unknown_key", "assets"),
        ("start:\n  battle:\n    won: home\n    foe: Wrekers # here", "unknown_entry", "Wreckers"),
        (
            "start:\n  go: home\n  branches:\n  - go: home\n    requires:\n    - at_least: 1\n      mark: Loted # here",
            "unknown_entry",
            "Looted",
        ),
    ],
)
def test_an_unknown_name_is_refused_by_line_with_the_nearest(steps, code, nearest):
    problem = only_problem(with_steps(steps))

    assert problem.code == code
    assert nearest in problem.message


@pytest.mark.parametrize(
    ("choice", "code"),
    [
        ("- label: Stay # here", "no_way_on"),
        ("- {label: Leave!, go: home} # here", "repeated_name"),
        ("- {label: 【Stay】, go: home} # here", "bad_label"),
        ("- go: home # here", "missing_key"),
        ("- label: Stay\n  go: home\n  go: home # here", "repeated_key"),
        ("- label: Stay\n  go: home\n  text: [aside] # here", "bad_value"),
        ("- label: Stay\n  go: home\n  effects: gold # here", "bad_value"),
        ("- label: Stay\n  go: home\n  check: luck # here", "bad_value"),
        ("- label: Stay\n  go: home\n  check: standard # here", "bad_check"),
        ("- label: Stay\n  go: home\n  tiers:\n  - target: 5\n  - target: 5 # here", "bad_check"),
        ("- label: Stay\n  go: home\n  tiers: [{target: 5}]\n  effects: [{fuel: 1}] # here", "bad_check"),
        ("- label: Stay\n  go: home\n  tiers:\n  - target: 0 # here", "bad_amount"),
        ("- label: Stay\n  tiers:\n  - target: 5 # here\n    success: {go: home}", "no_way_on"),
        ("- label: Stay\n  go: home\n  tiers:\n" + "  - target: 5\n" * 6 + "  - target: 9 # here", "too_many"),
        ("- label: Stay\n  go: home\n  requires: [{at_least: 2}] # here", "bad_requirement"),
        ("- {label: Stay, go: home, requires: [{mark: Looted, at_least: 2, at_most: 1}]} # here", "bad_requirement"),
        ("- {label: Stay, go: home, effects: [{give: Raft×150}, {give: Raft×150}]} # here", "too_many_items"),
        (f"- {{label: {'x' * 61}, go: home}} # here", "too_long"),
        ('- {label: Stay, go: home, text: "\\0"} # here', "too_long"),
    ],
)
def test_a_faulty_choice_is_refused_by_line(choice, code):
    lines = ["start:", "choices:", "- {label: Leave, go: home}", *choice.split("\n")]

    assert only_problem(with_steps("\n  ".join(lines))).code == code


@pytest.mark.parametrize(
    ("rest", "code"),
    [
        ("items:\n- name: Cup\n  kind: treasure\n  reusable: true # here", "only_for_charts"),
        ("items:\n- {name: Cup, kind: treasure}\n- {name: CUP, kind: treasure} # here", "repeated_name"),
        ("places:\n- name: Bar\n  row: 3\n  spot: Z9 # here", "bad_spot"),
        ("places:\n- name: Bar\n  row: 3\n  faction: Guild # here", "unknown_entry"),
        ("npc_fleets:\n- name: Foes\n  units:\n  - 甲級\n  - Dinghy # here", "unknown_item"),
        ("marks:\n- name: Debt\n  secret: true\n  public: true # here", "bad_details"),
        ("marks:\n- name: Debt\n  secret: maybe # here", "bad_value"),
        ("tables:\n- name: Tide # here\n  dice: 1D6\n  rows: [{text: Low}]", "bad_table"),
        ("encounters:\n- key: a\n  title: A\n  start: a\n  steps: {a: {end: }}\n  rows: [] # here", "missing_key"),
        ('description: "Never closed # here\nitems: []\n', "bad_yaml"),
        ("pages: [{name: Tides} # here\nitems: []\n", "bad_yaml"),
        ("description：全角のコロン # here\nitems: []\n", "bad_yaml"),
        ("pages:\n- name: Tides\n\ttext: A tab # here\n", "bad_yaml"),
        ("description: Note: unquoted # here\n", "bad_yaml"),
        ("description: 鐘の音\x07 # here\n", "bad_yaml"),
        ("description: " + "[" * 30 + "]" * 30 + " # here", "too_deep"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_faulty_item_or_entry_or_line_is_refused_by_line(rest, code):
    assert only_problem(HEAD + rest).code == code


@pytest.mark.parametrize("colon", ["：", ":", ":\u00a0", ":\u3000"], ids=ascii)
def test_a_mistyped_colon_is_blamed_on_its_own_line_and_not_the_next(colon):
    (problem,) = refusal_of(f"{HEAD}pages:\n- name{colon}潮見表\n  text: 満潮").problems

    assert (problem.code, problem.line) == ("bad_yaml", 5)


@pytest.mark.parametrize("space", ["\u3000", "\u00a0"], ids=ascii)
def test_indentation_with_another_kind_of_space_is_blamed_on_its_own_line(space):
    assert only_problem(f"{HEAD}pages:\n- name: 潮見表\n{space}text: 満潮 # here\n  public: true").code == "bad_yaml"


@pytest.mark.parametrize(
    "page",
    [
        "name: Tides\n  text: @Bar is near",
        "name: Tides\n  text: [secret]Low[/secret] water",
        "name: Tides\n  text: **Low** water",
        "name: Tides\n  text: Look: a light",
        "{name: Tides, text: Low, at last}",
    ],
)
def test_prose_that_yaml_misreads_gets_the_advice_to_quote_it(page):
    assert "引用符で囲んでください" in only_problem(f"{HEAD}pages:\n- {page} # here\n").message


def test_a_writer_who_raises_the_version_is_told_that_it_is_the_formats():
    (problem,) = refusal_of(HEAD.replace("version: 1", "version: 2")).problems

    assert (problem.line, "ファイル形式の版" in problem.message) == (2, True)


def test_endless_nesting_is_refused():
    assert only_problem(HEAD + "description: " + "[" * 100_000 + " # here")


def test_problems_come_in_the_order_of_their_lines_and_stop_at_30():
    steps = "start: {go: home}\n" + "".join(f"cave{number}: {{go: lost{number}}}\n" for number in range(100))
    lines = [problem.line for problem in refusal_of(with_steps(steps)).problems]

    assert lines == list(range(lines[0], lines[0] + 30))


def test_a_problem_that_an_alias_repeats_is_told_once():
    steps = "start: {effects: &pay [{mark: Loted}], go: next} # here\nnext: {effects: *pay, go: home}"

    assert only_problem(with_steps(steps)).code == "unknown_entry"


def corridor(length):
    middle = "".join(f"cave{number}: {{go: cave{number + 1}}}\n" for number in range(3, length))
    return with_steps(f"start: {{go: cave3}}\n{middle}cave{length}: {{go: home}}")


def test_a_pack_holds_5000_steps_and_no_more():
    assert len(read(corridor(5000)).expeditions[0].steps) == 5000
    assert refusal_of(corridor(5001)).code == "pack_too_large"


def test_the_nearest_name_is_found_among_hundreds():
    problem = only_problem(corridor(500).replace("{go: cave437}", "{go: cav437} # here"))

    assert "cave437" in problem.message


@pytest.mark.parametrize(
    "rest",
    [
        "#" * 5 * 2**20,
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(50)),
        "pages: &pages [*pages]",
        f"description: &long {'波' * 20_000}\npages:\n" + "- {name: a, text: *long}\n" * 100,
    ],
    ids=["bytes", "aliases", "an alias in itself", "repeated text"],
)
def test_a_pack_that_is_too_large_or_would_become_so_is_refused(rest):
    assert refusal_of(HEAD + rest).code == "pack_too_large"


@pytest.mark.parametrize("text", ["no", "1.10", "012", "null", "2026-01-01", "＋資産 100", "100%(x)s", "　字下げ。"])
def test_text_stays_text(text):
    step = read(with_steps(f"start:\n  text: {text}\n  go: home")).expeditions[0].steps["start"]

    assert (step.text, step.effects) == (text, ())


def test_a_tag_builds_no_object():
    assert read(HEAD + "description: !!python/name:os.getcwd words").description == "words"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_a_file_reads_the_same_as_windows_saves_it(encoding):
    assert read_pack(EVERYTHING.replace("\n", "\r\n").encode(encoding), lambda _language: ()) == read(EVERYTHING)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def is_accepted(data):
    try:
        pack = read_pack(data, lambda _language: ())
    except Refusal as refusal:
        lines = [problem.line for problem in refusal.problems]
    else:
        assert read(write_pack(pack)) == pack
        return True
    assert all(line >= 1 for line in lines)
    return False


def test_a_pack_with_a_value_changed_at_random_is_read_or_refused():
    chance, whole, accepted = random.Random(1), yaml.safe_load(EVERYTHING), set()
    odd = [None, "", [], {}, [[]], [{}], [""], -1, 0, 10**20, True, "%s", "{}", "×0", "→", "a\nb", "home", "all", "筏"]
    for _each in range(80):
        document = copy.deepcopy(whole)
        holder, key = chance.choice(list(places_in(document)))
        holder[key] = chance.choice(odd)
        if chance.random() < 0.2:
            del holder[key]
        accepted.add(is_accepted(yaml.dump(document, Dumper=yaml.CSafeDumper).encode()))

    assert accepted == {True, False}


def test_a_file_with_bytes_changed_at_random_is_read_or_refused():
    chance, accepted = random.Random(2), set()
    for _each in range(200):
        data, at = bytearray(EXAMPLE.encode()), chance.randrange(len(EXAMPLE))
        data[at : at + chance.randrange(4)] = chance.choices(b"\0\t\n\r !\"#%&'*,-:>?[\\]{|}\x85\xff", k=2)
        accepted.add(is_accepted(bytes(data)))

    assert accepted == {True, False}
