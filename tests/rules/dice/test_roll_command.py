import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation


def run(*words):
    out = StringIO()
    with translation.override("en"):
        call_command("roll", *words, stdout=out)
    return out.getvalue()


def test_the_result_is_printed_whether_or_not_the_command_is_quoted():
    assert run("2D1+3 >= 5") == run("2D1+3", ">=", "5") == "(2D1+3>=5) ＞ 2[1,1]+3 ＞ 5 ＞ 成功\n"


def test_the_systems_dice_show_every_face_and_no_other():
    assert re.findall(r"\[(\d)\]", run("200TY3")) == ["1", "2", "3"]


@pytest.mark.parametrize(("text", "cause"), [("300D8", "1 to 200 dice"), ("anchor", "“anchor” is not a dice command")])
def test_what_cannot_be_rolled_is_an_error_that_names_the_cause(text, cause):
    with pytest.raises(CommandError, match=cause) as caught:
        run(text)
    assert caught.value.returncode == 1
