import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation


def check(path, text=None, language="en"):
    if text is not None:
        path.write_bytes(text.encode("cp932"))
    output = io.StringIO()
    with translation.override(language):
        call_command("catalog", "check", str(path), stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_each_item_is_one_line_of_json_with_english_keys(tmp_path):
    raft, amber = check(tmp_path / "items.csv", "名称,種別,価格,宝種別\n筏,船舶,2,\n琥珀,宝,9,自然\n")
    assert (raft["name"], raft["kind"], raft["crew"], raft["category"]) == ("筏", "ship", 0, None)
    assert (amber["price"], amber["purchasable"], amber["category"]) == (9, False, "nature")


@pytest.mark.parametrize(
    ("language", "places"),
    [
        ("en", ["Row 2, column C (価格)", "Row 3, column B (種別)"]),
        ("ja", ["2行目、列 C (価格)", "3行目、列 B (種別)"]),
    ],
)
def test_errors_are_listed_by_row_and_column_with_exit_status_1(tmp_path, language, places):
    with pytest.raises(CommandError) as raised:
        check(tmp_path / "items.csv", "名称,種別,価格\n筏,船舶,時価\n櫂,道具,1\n", language)
    assert [line.split(":")[0] for line in str(raised.value).splitlines()[1:]] == places
    assert raised.value.returncode == 1


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.csv"):
        check(tmp_path / "absent.csv")


def test_the_output_is_utf8_whatever_the_locale(tmp_path, monkeypatch):
    (tmp_path / "items.csv").write_bytes("名称,種別,価格\n筏,船舶,2\n".encode())
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    call_command("catalog", "check", str(tmp_path / "items.csv"))
    assert json.loads(terminal.buffer.getvalue().decode("utf-8"))["name"] == "筏"
