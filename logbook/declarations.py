"""Reading what an entry declares, and recording it. The preview and the write use the same reading."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import Drawn, EventKind, Undo
from campaign.models import Event
from campaign.writing import Turn
from fleet.formations import force_of, held_slots, numbers_in, owned_by, slots_of, store_formation
from fleet.models import Account
from forum.editing import EDIT_GUARDS
from forum.markup import blank_secrets
from forum.models import Post
from logbook.matching import Matcher
from logbook.models import Action, ActionState, Offer, OfferState, Voyage
from logbook.parser import Declaration, Entry, Note, parse, without_formation
from logbook.parser.answers import answered_target
from logbook.state import ShownOffer, ShownTier, log_voyage, open_offers, shown_offer
from notify.group_story import STORY_IN_WORDS
from rules import Refusal
from rules.limits import POST_ACTIONS
from rules.typed import checked_text
from rules.voyage import formation
from rules.voyage.declarations import Fate, fate_of
from rules.voyage.formation import Placement, Slot
from rules.voyage.moves import Phase
from rules.voyage.naming import DEALINGS, mentions
from rules.voyage.terms import ActionKind, Kind

SET_SAIL = EventKind(
    "voyage.set_sail",
    gettext_noop("%(fleet)s set sail with %(headcount)s people."),
    "cards/sail.html",
    undo=Undo.STANDS,
    drawn=Drawn.QUIET,
    is_story=True,
)
ENTRY = EventKind(
    "voyage.entry",
    gettext_noop("%(fleet)s wrote in the logbook."),
    "cards/entry.html",
    undo=Undo.STANDS,
    is_only_words=True,
    is_story=True,
)
STORY_IN_WORDS[ENTRY.name] = without_formation

# A formation cannot be corrected after it sails, so a line that the parser had to skip stops it.
SKIPPED_LINES = frozenset(
    {
        "unreadable_count",
        "count_too_large",
        "branch_without_unit",
        "unread_template_line",
        "unreadable_headcount",
        "unknown_main_action",
        "repeated_header",
    }
)


_STATE_OF_FATE = {
    **dict.fromkeys((Fate.QUEUED, Fate.RETREATS, Fate.CHOOSES), ActionState.WAITING),
    Fate.PICKS: ActionState.DONE,
}
# Each returns whether a declaration's text is the label of a choice that is open to the voyage.
CHOICE_NAMED: list[Callable[[Voyage, str], bool]] = []


@dataclass(frozen=True)
class ShownPick:
    """The offer that a typed pick answers, with the value that it would submit, and the tier that it picks."""

    offer: ShownOffer
    tier: ShownTier


@dataclass(frozen=True)
class EntryReading:
    entry: Entry
    declarations: list[tuple[Declaration, Fate]]
    notes: list[Note]
    # The pick that the entry makes, and the one that its last declaration may have meant.
    pick: ShownPick | None = None
    proposed_pick: ShownPick | None = None

    @property
    def retreats(self) -> bool:
        return any(fate is Fate.RETREATS for _each, fate in self.declarations)

    @property
    def picked_target(self) -> int | None:
        return next((each.target for each, fate in self.declarations if fate is Fate.PICKS), None)


@dataclass(frozen=True)
class Muster:
    """A formation that is about to sail, and all that is wrong with it."""

    slots: list[Slot]
    problems: list[Refusal]


def _leaves_a_bracket_open(line: str) -> bool:
    return line.count("【") > line.count("】") or line.rfind("【") > line.rfind("】")


def declared_so_far(voyage: Voyage) -> list[str]:
    """Return the voyage's declarations as typed. `Action.text` will not do, since a Master may split or merge it."""
    entries = Event.objects.filter(post__thread=voyage.thread_id, kind=ENTRY.name, data__voyage_id=voyage.pk)
    return [
        action["text"]
        for data in entries.order_by("number").values_list("data", flat=True)
        for action in data["actions"]
    ]


def read_entry(voyage: Voyage, text: str, *, to_master: bool = False, as_proposed: bool = False) -> EntryReading:
    """Parse an entry, and work out what each of its declarations would do.

    `to_master` sends a retreat or a pick to the Master instead of making it. `as_proposed` makes the proposed pick.
    """
    open_text = blank_secrets(checked_text(text))
    # Only a bracket of several lines can repost the log, and a voyage of years has thousands of declarations.
    may_repost = any(_leaves_a_bracket_open(line) for line in open_text.splitlines())
    earlier = declared_so_far(voyage) if may_repost else []
    entry = parse(open_text, earlier=earlier, expects_formation=voyage.formation_id is None)
    if len(entry.actions) > POST_ACTIONS:
        raise Refusal("too_many_actions", _("A post holds at most %(limit)s actions."), limit=POST_ACTIONS)
    notes = [note for note in entry.notes if voyage.formation_id or note.code not in SKIPPED_LINES]
    for note in notes:
        if note.code == "too_deep":
            raise Refusal(note.code, note.message)
    if voyage.formation_id:
        if entry.formation:
            message = _("The formation cannot change once play has begun, so these lines have no effect.")
            notes.append(Note("formation_fixed", entry.formation[0].line, message))
        notes += idle_item_notes(voyage, entry.actions)
    if not entry.actions:
        return EntryReading(entry, [], notes)
    *others, last = entry.actions
    if voyage.script_id and any(is_choice(voyage, last.text) for is_choice in CHOICE_NAMED):
        # Its label may read as a retreat or a pick, as 引き返す does.
        chosen = (replace(last, kind=ActionKind.FREE, target=None), Fate.CHOOSES)
        notes = [note for note in notes if note.line != last.line]
        return EntryReading(entry, [*((each, Fate.QUEUED) for each in others), chosen], notes)
    offers = list(open_offers(voyage))
    targets = [target for offer in offers for target in offer.tiers]
    proposed = None if last.target in targets else _proposed_target(last, offers)
    if to_master and last.kind in (ActionKind.PICK, ActionKind.RETREAT):
        last = replace(last, kind=ActionKind.FREE, target=None)
    elif as_proposed and proposed is not None:
        last = replace(last, kind=ActionKind.PICK, target=proposed)
    if proposed is not None:
        notes = [note for note in notes if (note.code, note.line) != ("pick_not_plain", last.line)]
    retreating = voyage.retreat_id is not None
    fates = [(each, fate_of(each.kind, each.target, targets, retreating=retreating)) for each in (*others, last)]
    reading = EntryReading(entry, fates, notes)
    if reading.picked_target is not None:
        return replace(reading, pick=_shown_pick(voyage, offers, reading.picked_target))
    if proposed is not None:
        return replace(reading, proposed_pick=_shown_pick(voyage, offers, proposed))
    return reading


def _proposed_target(declaration: Declaration, offers: Sequence[Offer]) -> int | None:
    """Return the target that an answer such as 【２番で】 chooses, if there is only one offer to answer."""
    if len(offers) != 1:
        return None
    return answered_target(declaration.text, {target: tier.hint for target, tier in offers[0].tiers.items()})


def _shown_pick(voyage: Voyage, offers: Sequence[Offer], target: int) -> ShownPick:
    offer = next(offer for offer in offers if target in offer.tiers)
    shown = shown_offer(voyage, offer, force_of(voyage.fleet, voyage.formation))
    return ShownPick(shown, next(tier for tier in shown.tiers if tier.target == target))


def idle_item_notes(voyage: Voyage, declared: Sequence[Declaration | Action]) -> list[Note]:
    """Return a warning for each item of the fleet's that a declaration uses, but that cannot act on this voyage."""
    deeds = [each for each in declared if each.kind not in DEALINGS]
    owned = [slot for slot in held_slots(voyage.fleet) if slot.spec.kind is not Kind.WORLD_ITEM] if deeds else []
    named = [(mention, each.line or 0) for each in deeds for mention in mentions(each.text, owned) if mention.acts]
    sent = {slot.item_id: slot for slot in slots_of(voyage.fleet, voyage.formation)} if named else {}
    notes = []
    for mention, line in named:
        # With no number, any one of that name will do.
        for wanted in [[slot] for slot in mention.meant] if mention.numbers else [mention.meant]:
            ids = [slot.item_id for slot in wanted]
            if not ids or any(item_id in sent and not sent[item_id].disabled for item_id in ids):
                continue
            if not sent.keys().isdisjoint(ids):
                message = _("%(item)s is disabled.")
            elif _is_loot(voyage, ids):
                message = _("%(item)s was gained on this voyage. It adds to checks from the next one.")
            else:
                message = _("%(item)s is not in the formation.")
            name = wanted[0].label if mention.numbers else wanted[0].spec.name
            notes.append(Note("idle_item", line, message % {"item": name}))
    return notes


def _is_loot(voyage: Voyage, item_ids: Sequence[int]) -> bool:
    gained = voyage.fleet.ledger.filter(account=Account.ITEM, amount=1, event__post__thread=voyage.thread_id)
    return gained.filter(item__in=item_ids).exists()


def muster(voyage: Voyage, entry: Entry, picked: Sequence[Placement]) -> Muster:
    """Work out the formation from the entry's text or from `picked`, and collect all that is wrong with it."""
    fleet = voyage.fleet
    owned, numbers = owned_by(fleet), numbers_in(fleet)
    matcher = Matcher(owned, fleet.flagship_id, numbers)
    matcher.match(entry.formation)
    placements, problems = matcher.placements or picked, list(matcher.problems)
    problems += [
        Refusal(note.code, "%(note)s", note=note.message, line=note.line)
        for note in entry.notes
        if note.code in SKIPPED_LINES
    ]
    if entry.formation and picked:
        message = _("The formation is both picked and pasted. Clear one of the two.")
        problems.append(Refusal("two_formations", message, line=entry.formation[0].line))
    if entry.main_action not in (None, voyage.main_action):
        message = _("This voyage's main action is %(main_action)s.")
        problems.append(
            Refusal("wrong_main_action", message, main_action=voyage.main_action.label, line=entry.main_action_line)
        )
    problems += formation.placement_problems(placements, owned, numbers)
    slots = formation.as_slots(placements, owned, fleet.flagship_id, numbers)
    # If a unit's name was not found, a headcount of the other units would only mislead.
    if not any(problem.line in {unit.line for unit in entry.formation} for problem in matcher.problems):
        problems += formation.crew_problems(
            formation.headcount(slots),
            people=fleet.people,
            main_action=voyage.main_action,
            stated=entry.headcount,
            line=entry.headcount_line,
        )
    if not (entry.actions or voyage.narrator_id):
        message = _("A voyage starts with its first logbook entry: declare at least one action in 【】.")
        problems.append(Refusal("first_entry_needed", message))
    return Muster(slots, formation.by_line(problems))


def _binding_parts(text: str) -> tuple[object, ...]:
    """Return the parts of an entry that an edit may not change."""
    entry = parse(blank_secrets(text))
    actions = [(action.kind, action.text, action.target) for action in entry.actions]
    return actions, [unit.as_json() | {"line": None} for unit in entry.formation], entry.main_action, entry.headcount


def require_same_declarations(post: Post, text: str) -> None:
    """Refuse an edit that changes a declaration, even a waiting one: a Master may be ruling on it right now."""
    if post.event.kind == ENTRY.name and _binding_parts(text) != _binding_parts(post.typed or post.body):
        message = _(
            "An edit cannot add, change or remove a declaration or a line of the formation. "
            "To change one that still waits, withdraw it and write a new entry."
        )
        raise Refusal("edit_changes_declarations", message)


EDIT_GUARDS.append(require_same_declarations)


def record_formation(turn: Turn, voyage: Voyage, slots: Sequence[Slot]) -> Event:
    voyage.formation, voyage.phase = store_formation(voyage.fleet, slots), Phase.PLAY
    return log_voyage(
        turn,
        voyage,
        SET_SAIL,
        headcount=voyage.formation.headcount,
        slots=[
            {"item_id": slot.item_id, "parent_id": slot.parent_id, "name": slot.label, "kind": slot.spec.kind}
            for slot in slots
        ],
    )


def record_entry(turn: Turn, voyage: Voyage, text: str, reading: EntryReading) -> Event:
    understood = [{"kind": each.kind, "text": each.text, "fate": fate} for each, fate in reading.declarations]
    event = log_voyage(turn, voyage, ENTRY, body=text, actions=understood)
    for declaration, fate in reading.declarations:
        action = Action.objects.create(
            campaign=turn.campaign,
            voyage=voyage,
            post=event.post,
            kind=declaration.kind,
            text=declaration.text,
            line=declaration.line,
            state=_STATE_OF_FATE.get(fate, ActionState.IGNORED),
        )
        if fate is Fate.RETREATS:
            begin_retreat(voyage, action, event)
    return event


def begin_retreat(voyage: Voyage, action: Action, event: Event) -> None:
    """Put a retreat under way. Every offer that could have been declined lapses."""
    open_offers(voyage).filter(compulsory=False).update(state=OfferState.LAPSED, settled_by=event)
    voyage.retreat, voyage.retreat_cleared = action, not voyage.is_retreat_contested


def withdraw_retreat(voyage: Voyage, retreat: Action, event: Event) -> None:
    """Call a retreat off, and reopen the offers that lapsed because of it."""
    voyage.actions.filter(pk=retreat.pk).update(state=ActionState.WITHDRAWN, settled_by=event)
    passed_up = voyage.offers.filter(state=OfferState.LAPSED, settled_by=retreat.post.event_id)
    passed_up.update(state=OfferState.OPEN, settled_by=None)
    voyage.retreat = None


def require_waiting(voyage: Voyage, action: Action) -> None:
    if action.voyage_id != voyage.pk or action.state is not ActionState.WAITING:
        message = _("【%(action)s】 is no longer waiting (%(state)s).")
        raise Refusal("action_settled", message, action=action.text, state=action.state.label)


def settle_actions(voyage: Voyage, actions: Sequence[Action], state: ActionState, event: Event) -> None:
    for action in actions:
        require_waiting(voyage, action)
        action.state, action.settled_by = state, event
        action.save(update_fields=["state", "settled_by"])
