"""The book's tables of places and times."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop

# As printed, with the same island in rows 6 and 8.
PLACES = {
    0: gettext_noop("The Master's choice (Masterの任意)"),
    1: gettext_noop("Dark waters (暗黒海域)"),
    2: gettext_noop("A fearsome island (怖い島)"),
    3: gettext_noop("Fearsome waters (怖い海域)"),
    4: gettext_noop("A desert island (無人島)"),
    5: gettext_noop("Empty waters (無人の海域)"),
    6: gettext_noop("An ordinary island (平凡な島)"),
    7: gettext_noop("Ordinary waters (平凡な海域)"),
    8: gettext_noop("An ordinary island (平凡な島)"),
    9: gettext_noop("Unknown waters (未知の海域)"),
    10: gettext_noop("An unknown island (未知の島)"),
    11: gettext_noop("Strange waters (不思議な海域)"),
    12: gettext_noop("A strange island (不思議な島)"),
    13: gettext_noop("An island in dark waters (暗黒海域の島)"),
}
TIMES = {
    2: gettext_noop("Dawn (早朝)"),
    3: gettext_noop("Morning (朝)"),
    4: gettext_noop("Morning (朝)"),
    5: gettext_noop("Forenoon (午前)"),
    6: gettext_noop("Forenoon (午前)"),
    7: gettext_noop("Noon (正午)"),
    8: gettext_noop("Afternoon (午後)"),
    9: gettext_noop("Afternoon (午後)"),
    10: gettext_noop("Evening (夕方)"),
    11: gettext_noop("Night (夜)"),
    12: gettext_noop("Dead of night (深夜)"),
}


def place_label(row: int) -> str:
    return _(PLACES[row])


def time_label(row: int) -> str:
    return _(TIMES[row])
