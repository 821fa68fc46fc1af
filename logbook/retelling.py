"""Making a voyage into the draft of an expedition, and the page on which a Master starts one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.models import Event, Member
from campaign.visibility import events
from campaign.writing import Turn, require_master
from fleet.moves import catalog
from forum.reading import posts_of_thread
from logbook.effects.means import LOOTED, MEANS_CHANGED, PROMISED
from logbook.homecoming import RESULT_GIVEN
from logbook.models import Voyage
from logbook.offers import CHECKED
from logbook.rulings import CONCLUDED, NARRATED, OFFERED, OUTCOMES_WRITTEN
from logbook.state import voyages
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.items import ItemSpec
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check, Kind
from rules.world.effects import FREE, Effect, EffectKind
from rules.world.expeditions import Choice, ChoiceTier, End, Expedition, Step, Way
from rules.world.packs.schema import PACK_EFFECTS
from web.moves import DeclaredMove, MoveForm, move
from web.pages import chosen_form, page, submit, viewer_in
from world.expedition_drafts import begin, start_expedition
from world.expedition_names import AtlasNames

_VOYAGES_LISTED = 30


class _Retelling:
    """A voyage's rulings as a line of steps. It reads only events that the Master sees, and only open text."""

    def __init__(self, master: Member, voyage: Voyage) -> None:
        self.voyage = voyage
        since = voyage.opened.number if voyage.opened else 0
        self.events = list(events(master).filter(number__gte=since, void=None, data__voyage_id=voyage.pk))
        self.caused: dict[int | None, list[Event]] = defaultdict(list)
        for event in self.events:
            self.caused[event.cause_id].append(event)
        self.words = dict(posts_of_thread(master, voyage.thread).filter(audience=None).values_list("event", "body"))
        self.specs = {row.name: row.spec for row in (*voyage.fleet.items.all(), *catalog(master))}
        self.offer_events = dict(voyage.offers.values_list("pk", "event"))

    def _of_kind(self, *kinds: Any) -> list[Event]:
        return [event for event in self.events if event.kind in [kind.name for kind in kinds]]

    def steps(self) -> dict[str, Step]:
        # What a foe does by itself has no actor, and is no ruling.
        rulings = [event for event in self._of_kind(NARRATED, OFFERED) if event.actor_id and event.pk in self.words]
        if not rulings:
            raise Refusal("no_rulings", _("That voyage has no ruling to make a step of."))
        steps, step = dict[str, Step](), Step()
        for ruling in rulings:
            here, onward = (_("Step %(number)s") % {"number": len(steps) + each} for each in (1, 2))
            label = _label(ruling.data.get("actions", ()))
            if ruling.kind == OFFERED.name:
                steps[here], step = replace(step, choices=(self._check(ruling, label, onward),)), Step()
                continue
            if label:
                steps[here] = replace(step, choices=(Choice(label, Way(onward)),))
            elif step != Step():
                steps[here] = replace(step, go=onward)
            step = Step(self.words[ruling.pk], tuple(self._effects_of(ruling)))
        closing = [self.words.get(event.pk, "") for event in self._of_kind(CONCLUDED)]
        last = replace(step, text="\n\n".join(filter(None, [step.text, *closing])), end=self._end())
        return {**steps, _("Step %(number)s") % {"number": len(steps) + 1}: last}

    def _end(self) -> End:
        """An expedition adds what was promised to its result, where a Master's result includes it."""
        given: Mapping[str, int] = next((event.data for event in self._of_kind(RESULT_GIVEN)), {})
        promised = sum(event.data["dsp"] for event in self._of_kind(PROMISED))
        return End(max(given.get("dsp", 0) - promised, 0), given.get("assets", 0), given.get("people", 0))

    def _effects_of(self, cause: Event) -> Iterator[Effect]:
        """Give the gains and losses that the log tells. It does not hold the other effects as they were written."""
        for event in self.caused[cause.pk]:
            data, amounts = event.data, {}
            if event.kind == LOOTED.name:
                specs = tuple(self.specs.get(name, ItemSpec(name, Kind.TREASURE, 0)) for name in data["loot"])
                yield from [Effect(EffectKind.GIVE, specs=specs)] * bool(specs)
                amounts = {EffectKind.ASSETS: data["assets"]}
            elif event.kind == MEANS_CHANGED.name:
                amounts = {EffectKind(data["account"]): data["amount"]}
            elif event.kind == PROMISED.name:
                amounts = {EffectKind.DSP: data["dsp"]}
            yield from (Effect(kind, amount=amount) for kind, amount in amounts.items() if amount)

    def _tiers(self, offered: Event) -> list[Tier]:
        """Return an offer's tiers. If the Master may not read its outcomes, they have only the one that was told."""
        for event in self.caused[offered.pk]:
            if event.kind == OUTCOMES_WRITTEN.name:
                return [restore(Tier, tier) for tier in event.data["tiers"]]
        tiers = {tier["target"]: restore(Tier, tier) for tier in offered.data["tiers"]}
        for event in self._of_kind(CHECKED):
            if self.offer_events.get(event.data["offer_id"]) == offered.pk:
                told, tier = (
                    Outcome.of(self.words.get(event.pk, ""), self._effects_of(event)),
                    tiers[event.data["target"]],
                )
                tiers[tier.target] = (
                    replace(tier, success=told) if event.data["success"] else replace(tier, failure=told)
                )
        return list(tiers.values())

    def _check(self, offered: Event, label: str, onward: str) -> Choice:
        def way(outcome: Outcome) -> Way:
            return Way(onward, outcome.text, tuple(each for each in outcome.all_effects if each.kind in PACK_EFFECTS))

        tiers = self._tiers(offered)
        return Choice(
            label or _("Go on"),
            check=Check(offered.data["formula"]["check"] or Check.STANDARD),
            tiers=tuple(ChoiceTier(each.target, way(each.success), way(each.failure), each.hint) for each in tiers),
            text=self.words[offered.pk],
            cost=tiers[0].cost if len({each.cost for each in tiers}) == 1 else FREE,
        )


def _label(declared: Sequence[str]) -> str:
    words = declared[0].replace("【", "").replace("】", "").split() if declared else []
    return " ".join(words)[:NAME_CHARACTERS].strip()


@move("voyages/{voyage_id}/expedition")
def make_voyage_an_expedition(turn: Turn, voyage: Voyage) -> Event:
    """Start an expedition whose draft is a voyage's rulings

    For a Master. It holds only what they may read. The event has its `expedition_id`.
    """
    require_master(turn)
    names = AtlasNames(turn.actor)
    steps = {key: names.by_name(step) for key, step in _Retelling(turn.actor, voyage).steps().items()}
    title = voyage.title or voyage.place_label or voyage.fleet.name
    written = Expedition("", title[:NAME_CHARACTERS], next(iter(steps)), steps, voyage.main_action)
    return begin(turn, names.linked(written))


def new_expedition(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    if not (viewer.is_master and viewer.in_person):
        raise PermissionDenied
    buttons: dict[str, DeclaredMove[...]] = {"start": start_expedition, "retell": make_voyage_an_expedition}
    form = chosen_form(request, "do", buttons, viewer)
    if form and (event := submit(request, form)):
        messages.success(request, event.sentence)
        return redirect("edit_expedition", event.data["expedition_id"])
    is_start = form and form.makes is start_expedition
    context = {
        "start": form if is_start else MoveForm(None, viewer, makes=start_expedition),
        "voyages": voyages(viewer).filter(ruling_count__gt=0, narrator=None).order_by("-pk")[:_VOYAGES_LISTED],
    }
    return page(request, "world/editor/new.html", context, form)
