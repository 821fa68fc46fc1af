from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData, EventKind, Undo, WaitKind
from campaign.models import Member
from fleet.voiding import Reversal
from forum.kinds import ThreadKind
from forum.models import Thread
from rules.stored import restore
from rules.table import News
from rules.table.games import game_named
from rules.wording import gains


def told(data: EventData) -> list[tuple[News, str]]:
    """Each piece of a move's news, with its sentence."""
    news = [restore(News, each) for each in data["news"]]
    return [(each, game_named(data["game"]).describe(each)) for each in news]


def _news(data: EventData) -> str:
    return " ".join(sentence for _news, sentence in told(data)) or _("A move was made.")


def _opened(data: EventData) -> str:
    return _("A table of %(game)s is open: %(title)s.") % {**data, "game": _(game_named(data["game"]).title)}


def _awarded(data: EventData) -> str:
    return _("%(fleet)s is awarded: %(gains)s.") % {**data, "gains": gains(data)}


CHARACTER_SAVED = EventKind("character.saved", gettext_noop("The character %(name)s was saved."), undo=Undo.STANDS)
SHEET_APPROVED = EventKind(
    "character.change_approved", gettext_noop("The change to the sheet of %(name)s was approved."), undo=Undo.STANDS
)
SHEET_DECLINED = EventKind(
    "character.change_declined", gettext_noop("The change to the sheet of %(name)s was not made."), undo=Undo.NOT_NEEDED
)
OPENED = EventKind("table.opened", _opened, "cards/opened.html", undo=Undo.STANDS)
SEATED = EventKind("table.seated", gettext_noop("%(name)s comes to the table."), "tables/news.html", undo=Undo.STANDS)
UNSEATED = EventKind("table.unseated", gettext_noop("%(name)s leaves the table."), undo=Undo.STANDS)
STARTED = EventKind("table.started", gettext_noop("The scene begins."), "tables/news.html", undo=Undo.STANDS)
ROLLED = EventKind("table.rolled", gettext_noop("Dice were rolled or cards shuffled."), undo=Undo.STANDS)
MOVED = EventKind("table.moved", _news, "tables/news.html", undo=Undo.STANDS)
SPOKE = EventKind("table.spoke", gettext_noop("The story goes on."), "cards/body.html", undo=Undo.NOT_NEEDED)
CLOSED = EventKind("table.closed", gettext_noop("The table is closed."), "cards/closed.html", undo=Undo.STANDS)
AWARDED = EventKind("table.awarded", _awarded, undo=Undo.REVERSED)

Reversal(AWARDED, is_ruling=True)

TO_START = WaitKind("table_start", gettext_noop("A table to start"), "table")
SHEET_CHANGE = WaitKind("sheet_change", gettext_noop("A change to a character's sheet"), "character")
MOVE = WaitKind("table_move", gettext_noop("A move at a side table"), "table", holds_up_masters=True)


def _players(thread: Thread) -> list[Member]:
    places = thread.table.places.select_related("character__player")
    return list({place.character.player: None for place in places if place.character.player})


TABLE_THREAD = ThreadKind("table", lambda thread: thread.table.get_absolute_url(), _players, gettext_noop("Side table"))
