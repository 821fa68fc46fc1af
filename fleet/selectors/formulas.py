from rules.voyage.checks import Formula


def saved_formulas(campaign_id: int) -> dict[str, Formula]:
    """The campaign's own checks, by a key that a form can send."""
    return {}
