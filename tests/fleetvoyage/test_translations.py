import gettext
import json
import os

import pytest

from operations.translations import compile_catalogues
from scripts.check_translations import main


def entry(msgid, msgstr):
    return f'msgid "{msgid}"\nmsgstr "{msgstr}"\n\n'


@pytest.fixture
def check(tmp_path, capsys):
    def run(*options, python="", template="", po="", other_po=""):
        files = {
            "app/__init__.py": python,
            "templates/page.html": template,
            "locale/ja/a.po": po,
            "locale/ja/b.po": other_po,
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return main([str(tmp_path), *options]), capsys.readouterr().out

    return run


def test_every_way_of_marking_a_message_is_understood(check):
    python = '_("Ship"); translation.gettext_noop("Sail" "or"); pgettext("dice", "Face"); gettext(variable)'
    template = """
        {% translate "50% off" %} {{ name|default:_("It's 100%") }} {# a remark #} {% comment %}more{% endcomment %}
        {% blocktranslate trimmed count n=days %}
          One
          day
        {% plural %}{{ n }} days{% endblocktranslate %}
        <main class="page {% block width %}{% endblock %}"> {% block width %}narrow{% endblock %} Fleet Voyage
        <b translate="no"><b>Sea</b> Dogs</b> <script>let word</script> 2d6 &amp; DSP <p class="{{ kind }} row">"""
    po = (
        entry("Ship", "船")
        + entry("Sailor", "船員")
        + entry("50%% off", "五割引")
        + entry("It's 100%%", "100%%です")
        + 'msgctxt "dice"\n'
        + entry("Face", "出目")
        + 'msgid "One day"\nmsgid_plural "%(n)s days"\nmsgstr[0] "%(n)s日"\n'
    )
    assert check(python=python, template=template, po=po) == (0, "All 6 messages are translated.\n")


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"python": '_("Ship")'}, "app/__init__.py: no translation: 'Ship'"),
        ({"template": '{% translate "Ship" context "verb" %}', "po": entry("Ship", "船")}, "(context 'verb')"),
        ({"python": '_("Ship")', "po": entry("Ship", "")}, "empty or fuzzy"),
        ({"python": '_("Ship")', "po": "#, fuzzy\n" + entry("Ship", "船")}, "empty or fuzzy"),
        ({"po": entry("Ship", "船")}, "a.po: unused: 'Ship'"),
        ({"python": '_("Ship")', "po": entry("Ship", "船"), "other_po": entry("Ship", "艦")}, "defined twice"),
        ({"python": '_("%(n)s men")', "po": entry("%(n)s men", "%(m)s人")}, "placeholders differ"),
        ({"python": '_("%(n)s%%")', "po": entry("%(n)s%%", "%(n)s%")}, "placeholders differ"),
        ({"python": '_(f"{n} men")'}, "built before it is translated"),
        ({"template": "<p>\n{{ ship }} sank</p>"}, "page.html:2: text outside a translate tag: 'sank'"),
        ({"template": "{% if a %}<p>沈没</p>{% endif %}"}, "'沈没'"),
        ({"template": "{% block title %}Harbour{% endblock %}"}, "'Harbour'"),
        ({"template": '<input placeholder="Name">'}, "'Name'"),
        ({"template": '<b translate="no">Fleet</b> Voyage'}, "'Voyage'"),
    ],
)
def test_the_check_fails_and_names_the_fault(check, files, problem):
    status, output = check(**files)
    assert status == 1
    assert problem in output


def test_missing_messages_can_be_listed_with_their_first_file(check):
    _, output = check("--missing", python='_("Ship"); _("Sea")', template='{{ _("Ship") }}', po=entry("Sea", "海"))
    assert [json.loads(line) for line in output.splitlines()] == [{"msgid": "Ship", "file": "app/__init__.py"}]


def test_the_areas_are_merged_and_merged_again_only_after_a_change(check, tmp_path):
    def compiled():
        (target,) = compile_catalogues(tmp_path / "locale", only_stale=True)
        with target.open("rb") as file:
            catalogue = gettext.GNUTranslations(file)
        # File times are coarse, so the test sets them.
        for source in [target.parents[1], *target.parents[1].glob("*.po")]:
            os.utime(source, (1, 1))
        os.utime(target, (2, 2))
        return catalogue.gettext("Ship"), catalogue.gettext("Sea")

    check(po=entry("Ship", "船"), other_po=entry("Sea", "海"))
    assert compiled() == ("船", "海")
    first = tmp_path / "locale" / "ja" / "a.po"
    first.write_text(entry("Ship", "艦"), encoding="utf-8")
    os.utime(first, (1, 1))
    assert compiled() == ("船", "海")
    first.touch()
    assert compiled() == ("艦", "海")
    first.unlink()
    assert compiled() == ("Ship", "海")
