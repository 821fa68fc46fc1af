"""A fleet's sheet as plain text, to paste into a BBS or a wiki."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from fleet.selectors.standing import Holding
from logbook.selectors.sheet import Sheet
from rules.voyage.terms import Check, Stat
from rules.wording import listed


def sheet_text(sheet: Sheet) -> str:
    return "\n".join(_lines(sheet)) + "\n"


def _lines(sheet: Sheet) -> Iterator[str]:
    fleet, standing = sheet.fleet, sheet.standing
    yield f"■{fleet.name}"
    if sheet.after:
        yield _("As it stood after voyage %(number)s") % {"number": sheet.after.number}
    leaders = (_person(leader.name, dead=death is not None) for leader, death in sheet.leaders)
    yield _("Leader (統率者)") + _(": ") + " → ".join(leaders)
    if fleet.flagship:
        yield _("Flagship (旗艦)") + _(": ") + f"{fleet.flagship.name} {fleet.flagship_class.label}"
    yield _figures((account.short, amount) for account, amount in standing.means.items())
    yield from _heading(_("Base values (基盤値)"))
    yield _figures((stat.short, amount) for stat, amount in standing.base_values.items())
    yield from _heading(_("Checks, before any formation"))
    yield _figures(
        (check.short, f"{total}+{Stat.POWER.short}" if check is Check.DEFENCE else total)
        for check, total in standing.totals.items()
    )
    for shelf in standing.shelves:
        yield from _heading(shelf.kind.label)
        yield from map(_holding, shelf.holdings)
    if sheet.guests:
        yield from _heading(_("Guests (客員)"))
        yield listed(_person(guest.name, dead=guest.death is not None) for guest in sheet.guests)


def _heading(title: str) -> tuple[str, str]:
    return "", f"●{title}"


def _figures(figures: Iterable[tuple[str, object]]) -> str:
    return " / ".join(f"{name} {value}" for name, value in figures)


def _person(name: str, *, dead: bool) -> str:
    return _("%(name)s (deceased)") % {"name": name} if dead else name


def _holding(holding: Holding) -> str:
    name, count = (holding.item.name, f"×{len(holding.items)}") if len(holding.items) > 1 else (holding.item.label, "")
    condition = [_("Disabled (戦闘不能)")] if holding.disabled else []
    return " ".join([f"【{name}】{count}", *holding.item.spec.traits, *condition])
