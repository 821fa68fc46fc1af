import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from rules.world.packs.schema import PACK
from tests.rules.packs.samples import EXAMPLE, with_steps


@pytest.fixture
def pack(tmp_path):
    def run(action, *options, text=EXAMPLE, encoding="utf-8"):
        (file := tmp_path / "pack.yaml").write_text(text, encoding="utf-8")
        out = io.TextIOWrapper(io.BytesIO(), encoding)
        call_command("pack", action, str(file), *options, stdout=out)
        out.seek(0)
        return out.read()

    return run


def test_the_manuals_example_has_no_problems(pack):
    assert pack("check").startswith("The salt wreck：問題はありません。アイテム1件")
    with translation.override("en"):
        assert pack("check").startswith("The salt wreck: no problems. Items: 1.")


def test_a_pack_may_name_the_starter_items_of_its_own_language(pack):
    text = EXAMPLE.replace("{give: Ship's bell}", "{give: Skiff}")

    assert "問題はありません" in pack("check", text=text)
    with pytest.raises(CommandError, match="Skiff"):
        pack("check", text=text.replace("language: en", "language: ja"))


def test_a_problem_is_given_by_file_and_line_without_control_characters(pack):
    with pytest.raises(CommandError, match=r"pack\.yaml:30: 「widow\?」という場面はありません。近いもの：widow"):
        pack("check", text=EXAMPLE.replace("go: widow", 'go: "widow\\e"'))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"lost\.yaml"):
        call_command("pack", "check", str(tmp_path / "lost.yaml"))


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("values", ["culture=3,wit=4", "文化＝３、機転＝４"])
def test_a_simulation_ends_in_a_line_of_json(pack, values, encoding):
    steps = """
        start:
          choices:
          - label: Try
            tiers: [{target: 7, success: {effects: [{assets: 20}], go: 頂上}, failure: {go: home}}]
        頂上: {end: {dsp: 2}}
    """
    options = ["--expedition", "trial", "--values", values, "--runs", "30"]
    last = pack("simulate", *options, text=with_steps(steps), encoding=encoding).splitlines()[-1]

    assert json.loads(last) == {"runs": 30, "endings": {"頂上": 30}, "assets": 20, "dsp": 2, "dead": 0, "forced": 0}


def test_the_seed_decides_what_is_printed(pack):
    first, again, other = (pack("simulate", "--expedition=wreck", "--runs=50", f"--seed={seed}") for seed in (1, 1, 2))

    assert first == again != other


@pytest.mark.parametrize(
    ("option", "told"),
    [
        ("--expedition=wrek", "近いもの：wreck"),
        ("--runs=0", "--runs には"),
        *((f"--values={values}", "--values は") for values in ("luck=3", "wit", "wit=-1", "wit=1,wit=2")),
    ],
)
def test_a_bad_option_is_explained(pack, option, told):
    with pytest.raises(CommandError, match=told):
        pack("simulate", "--expedition=wreck", option)


def test_the_schema_is_printed():
    call_command("pack", "schema", stdout=(out := io.StringIO()))

    assert json.loads(out.getvalue()) == PACK


def test_the_real_command_exits_0_or_1_and_makes_no_data_folder(new_site):
    site = new_site()
    (site.folder / "good.yaml").write_text(EXAMPLE, encoding="utf-8")
    (site.folder / "bad.yaml").write_text(EXAMPLE.replace("go: widow", "go: window"), encoding="utf-8")

    assert site.run("pack", "simulate", "good.yaml", "--expedition=wreck", "--runs=5").returncode == 0
    refused = site.run("pack", "check", "bad.yaml")
    assert (refused.returncode, "bad.yaml:30:" in refused.stderr, site.data.exists()) == (1, True, False)
