"""On Back, a browser ticks boxes of one name by their position. Once a row has gone, those are other rows."""

import re
from pathlib import Path

from django import forms

TEMPLATES = Path(__file__).parents[1] / "templates"


def test_no_template_lets_the_browser_tick_a_box_of_a_list():
    tags = [
        (path.name, tag)
        for path in TEMPLATES.rglob("*.html")
        for tag in re.findall(r"<input\b(?:{%.*?%}|[^>])*>", path.read_text(encoding="utf-8"))
        if re.search('type="[^"]*(checkbox|radio)', tag)
    ]
    assert len(tags) > 10
    assert [(name, tag) for name, tag in tags if 'autocomplete="off"' not in tag] == []


def test_nor_does_a_widget():
    class Lists(forms.Form):
        many = forms.MultipleChoiceField(choices=[(1, "a"), (2, "b")], widget=forms.CheckboxSelectMultiple)
        one = forms.ChoiceField(choices=[(1, "a"), (2, "b")], widget=forms.RadioSelect)

    for field in Lists():
        assert str(field).count('autocomplete="off"') == 2
        assert all('autocomplete="off"' in box.tag() for box in field)
