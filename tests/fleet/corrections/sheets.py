from fleet.models import BALANCES, FormationSlot, Guest


def sheet_of(fleet):
    """Everything that a fleet's sheet shows, and where the fleet stands."""
    return {
        "phase": fleet.phase,
        "balances": {account: getattr(fleet, account) for account in BALANCES},
        "items": list(fleet.items.values_list("pk", "disabled", "times_received")),
        "leaders": list(fleet.leaders.values_list("pk", "death")),
        "guests": list(Guest.objects.filter(stay__fleet=fleet).values_list("pk", "death")),
        "formations": list(
            FormationSlot.objects.filter(formation__fleet=fleet).values_list("crew", "disabled", "lost")
        ),
    }
