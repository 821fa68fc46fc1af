from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import SeenField, TextField
from campaign.models import Event
from campaign.questions import YES, Question
from campaign.writing import Caller
from fleet.forms.picker import Picker
from forum.forms import PictureSlots
from forum.selectors.composing import compose
from forum.selectors.previews import preview_of
from logbook.forms.base import MoveForm
from logbook.models import Voyage
from logbook.selectors.play import open_offers
from logbook.selectors.reading import Reading, ShownPick, muster, read_entry
from logbook.selectors.scenes import entries_are_sealed, own_sealed_entry, round_is_open
from logbook.services import entries
from logbook.services.progress import require_fresh
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.voyage.moves import Move
from rules.voyage.odds import percent_of
from rules.voyage.terms import ActionKind

MOST_NOTES = 5
TO_MASTER = "master"
_NO_BUTTON = (ActionKind.PICK, ActionKind.RETREAT, ActionKind.FREE)


class EntryForm(MoveForm, PictureSlots):
    move = Move.WRITE_ENTRY
    text = TextField(
        label=_("Logbook (航海日誌)"),
        rows=6,
        placeholder=_("Write freely, and put what the fleet does in brackets: 【Search the cove】"),
    )
    seen = SeenField()
    # Each has a button that types its bracket.
    declarations = tuple(kind for kind in ActionKind if kind not in _NO_BUTTON)

    def prepare(self) -> None:
        self.seals = entries_are_sealed(self.voyage)
        self.round_is_open = round_is_open(self.voyage)
        self.sealed = own_sealed_entry(self.viewer, self.voyage) if self.seals else None
        if self.sealed:
            self.initial = {"text": self.sealed.text}

    def submit(self, caller: Caller) -> Event:
        text, seen = self.cleaned_data["text"], self.cleaned_data["seen"]
        meant = {"to_master": self.question_answer == TO_MASTER, "as_proposed": self.question_answer == YES}
        return entries.write_entry(caller, self.voyage, text, seen=seen, pictures=self.pictures, **meant)

    def question(self) -> Question | None:
        """No parser knows every way to say something, so a typed retreat or pick is confirmed by its writer."""
        reading = self.reading
        if isinstance(reading, Refusal) or not (reading.retreats or reading.pick or reading.proposed_pick):
            return None
        require_fresh(self.voyage, self.cleaned_data["seen"])
        compose(self.voyage.campaign_id, self.voyage.thread_id, self.cleaned_data["text"])
        declared = f"【{reading.declarations[-1][0].text}】"
        pick = reading.pick or reading.proposed_pick
        return _pick_question(declared, pick) if pick else _retreat_question(declared, self.voyage)

    @cached_property
    def reading(self) -> Reading | Refusal:
        try:
            return read_entry(self.voyage, self.so_far.get("text", ""))
        except Refusal as refusal:
            return refusal

    def preview(self) -> dict[str, Any]:
        if isinstance(self.reading, Refusal):
            return {"problems": [self.reading]}
        text = self.so_far.get("text", "")
        try:
            words = compose(self.voyage.campaign_id, self.voyage.thread_id, text)
        except Refusal as refusal:
            return {"problems": [refusal]}
        return {
            "reading": self.reading,
            "has_text": bool(text),
            "words": preview_of(self.viewer, self.voyage.thread, words),
            "has_extras": bool(words.secrets or words.commands),
        }

    def notes(self) -> list[str]:
        notes = self.reading.notes if isinstance(self.reading, Reading) else []
        return list(dict.fromkeys(note.message for note in notes))[:MOST_NOTES]


class SetSailForm(EntryForm, Picker):
    """The formation, picked item by item or pasted into the text, and the first entry."""

    move = Move.SET_SAIL
    save_as = forms.CharField(label=_("Name of the formation"), max_length=NAME_CHARACTERS, required=False)

    def prepare(self) -> None:
        super().prepare()
        self.add_picker(self.voyage.fleet, self.viewer)
        if self.sealed:
            self.initial.update(self.values_for(self.sealed.picked))

    def submit(self, caller: Caller) -> Event:
        options = {name: self.cleaned_data[name] for name in ("seen", "save_as")}
        options |= {"pictures": self.pictures, "to_master": self.question_answer == TO_MASTER}
        return entries.set_sail(caller, self.voyage, self.cleaned_data["text"], self.picked, **options)

    @property
    def muster(self) -> dict[str, Any]:
        if isinstance(self.reading, Refusal) or not (self.reading.entry.formation or self.picked):
            return {}
        mustered = muster(self.voyage, self.reading.entry, self.picked)
        problems = [problem for problem in mustered.problems if problem.code != "first_entry_needed"]
        return self.tally(mustered.slots, is_sound=not problems) | {"problems": problems}


def _pick_question(declared: str, pick: ShownPick) -> Question:
    tier = pick.tier
    lines: list[tuple[str, str | int]] = [
        (gettext("You wrote"), declared),
        (gettext("Target"), f"{tier.target} {tier.hint}".strip()),
        (gettext("Value"), pick.offer.value),
    ]
    return Question(
        gettext("Pick target %(target)s?") % {"target": tier.target},
        gettext("Pick it"),
        lines,
        (gettext("Chance of success"), f"{percent_of(tier.chance)}%"),
        gettext("The check is made at once, and there is one try."),
        [(TO_MASTER, gettext("Send it to the Master instead"))],
    )


def _retreat_question(declared: str, voyage: Voyage) -> Question:
    lines = [(gettext("You wrote"), declared)]
    for offer in open_offers(voyage).filter(compulsory=False):
        lines.append((gettext("Offer passed up"), f"{offer.formula.label} {' / '.join(map(str, offer.tiers))}"))
    return Question(
        gettext("End the voyage and go home?"),
        gettext("Sound the retreat"),
        lines,
        warning=gettext(
            "A retreat ends play and leads to the market. If the fleet only leaves a place, send it to the Master."
        ),
        alternatives=[(TO_MASTER, gettext("Send it to the Master instead"))],
    )
