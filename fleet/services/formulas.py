from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.services.campaigns import require_master
from campaign.services.staleness import gone, require_unchanged
from campaign.writing import Turn, write
from fleet.catalog_files.columns import CHECKS, word_key
from fleet.events import catalog as events
from fleet.models.formulas import SavedFormula
from fleet.selectors.formulas import formulas
from rules import Refusal
from rules.text import fold_name
from rules.voyage.own_formulas import MOST_FORMULAS, own_formula
from rules.voyage.terms import Stat


@write
def save_formula(
    turn: Turn,
    name: str,
    stats: Sequence[Stat],
    *,
    combat_only: bool = False,
    one_unit: bool = False,
    replacing: SavedFormula | None = None,
    seen: int | None = None,
) -> Event:
    require_master(turn)
    formula = own_formula(name, stats, combat_only=combat_only, one_unit=one_unit)
    if replacing:
        require_unchanged(turn, seen, Q(pk=replacing.saved_by_id))
    others = [saved.formula for saved in formulas(turn.actor) if saved != replacing]
    if word_key(name) in CHECKS or any(fold_name(name) == fold_name(other.name) for other in others):
        raise Refusal("name_taken", _("There is already a check named “%(name)s”."), name=formula.name)
    if len(others) >= MOST_FORMULAS:
        raise Refusal("too_many_formulas", _("A campaign keeps at most %(limit)s formulas."), limit=MOST_FORMULAS)
    saved = replacing or SavedFormula(campaign=turn.campaign)
    saved.stored_formula = asdict(formula)
    saved.saved_by = turn.record(events.FORMULA_SAVED, name=formula.name, formula=saved.stored_formula)
    saved.save()
    # Each names the other, so the event learns the id last.
    saved.saved_by.data["formula_id"] = saved.pk
    saved.saved_by.save(update_fields=["data"])
    return saved.saved_by


@write
def remove_formula(turn: Turn, formula_id: int) -> Event:
    """It takes an id, so that a repeat of the request still makes sense once the row is gone."""
    require_master(turn)
    saved = formulas(turn.actor).filter(pk=formula_id).first()
    if saved is None:
        raise gone()
    saved.delete()
    return turn.record(
        events.FORMULA_REMOVED, formula_id=formula_id, name=saved.formula.name, formula=saved.stored_formula
    )
