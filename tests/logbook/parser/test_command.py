import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command


def run(*files):
    output = StringIO()
    call_command("parse", *map(str, files), stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_each_file_gives_one_line_of_json_whatever_its_encoding(tmp_path):
    files = {encoding: tmp_path / encoding for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp932")}
    for encoding, file in files.items():
        file.write_bytes("派遣人数：３\r\n【達成値９を選択】".encode(encoding))
    pick = {"kind": "pick", "text": "達成値９を選択", "line": 2, "target": 9}
    assert (
        run(*files.values())
        == [{"main_action": None, "headcount": 3, "formation": [], "actions": [pick], "notes": []}] * 4
    )


def test_an_output_that_cannot_hold_japanese_gets_escaped_json(tmp_path):
    (file := tmp_path / "post.txt").write_bytes("【撤退】".encode())
    output = TextIOWrapper(BytesIO(), encoding="ascii", write_through=True)
    call_command("parse", str(file), stdout=output)
    assert json.loads(output.buffer.getvalue())["actions"][0]["text"] == "撤退"


def test_a_missing_file_is_named_and_exits_with_one(tmp_path):
    with pytest.raises(CommandError, match=r"lost\.txt") as error:
        run(tmp_path / "lost.txt")
    assert error.value.returncode == 1


def test_a_file_that_is_not_text_is_named_with_the_remedy(tmp_path):
    (file := tmp_path / "picture.png").write_bytes(b"\x89PNG\x00\x00")
    with pytest.raises(CommandError, match=r"picture\.png.*UTF-8"):
        run(file)
