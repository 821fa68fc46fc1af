"""Rolling on a random table. The die is rolled within the write, since what follows depends on it."""

from dataclasses import replace

from django.utils.translation import gettext_noop

from campaign import dice
from campaign.kinds import EventKind, Reversal
from forum.publishing import publish
from logbook.effects.applying import EffectRule, Hindered, Hindrance, Occasion, apply_effects
from rules.world.effects import Effect, EffectKind
from rules.world.random_tables import MOST_ROLLS, RandomTable

# It does not name the table, which stays hidden.
ROLLED = EventKind(
    "effect.table_rolled",
    gettext_noop("A roll on a table: %(total)s."),
    "cards/table_rolled.html",
    undo=Reversal(),
    is_story=True,
)


def _check_table(at: Occasion, effect: Effect) -> Effect:
    at.entry(effect)
    if len(at.rolled) >= MOST_ROLLS:
        raise Hindered(Hindrance.TOO_MANY_ROLLS)
    return effect


def _roll(at: Occasion, effect: Effect) -> None:
    entry, thread = at.entry(effect), at.fleet.thread
    table: RandomTable = at.details(entry)
    at.rolled.append(entry.pk)
    event = at.log(ROLLED, is_posted=False)
    faces = dice.roll_now(at.turn, thread.seed_chain, event, "table", table.command).dice
    # The event had to come first, for the roll to point to. No one has seen it yet.
    event.data |= {"dice": faces, "total": sum(face for _sides, face in faces)}
    event.save(update_fields=["data"])
    row = table.row_for(event.data["total"])
    publish(
        replace(at.turn, written_earlier=event), thread, event, at.words(row.text), author=at.master, as_master=True
    )
    apply_effects(replace(at, cause=event), row.effects)


EffectRule(EffectKind.TABLE, _roll, _check_table)
