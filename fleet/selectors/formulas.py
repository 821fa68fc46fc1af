from django.db.models import QuerySet

from campaign.models import Member
from fleet.models.formulas import SavedFormula
from rules.voyage.checks import FORMULAS, Formula


def formulas(viewer: Member) -> QuerySet[SavedFormula]:
    return SavedFormula.objects.filter(campaign=viewer.campaign_id)


def saved_formulas(campaign_id: int) -> dict[str, Formula]:
    """The campaign's own checks, by a key that a form can send.

    An edit changes the key, so a ruling that was begun before it cannot offer a sum that its Master never saw.
    """
    return {saved.key: saved.formula for saved in SavedFormula.objects.filter(campaign=campaign_id)}


def formulas_by_key(campaign_id: int) -> dict[str, Formula]:
    return {str(check): formula for check, formula in FORMULAS.items()} | saved_formulas(campaign_id)
