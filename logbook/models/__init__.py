from logbook.models.play import Action, ActionState, Damage, DamageState, Offer, OfferState
from logbook.models.scenes import Scene, SceneState, SealedEntry
from logbook.models.voyages import Voyage

__all__ = [
    "Action",
    "ActionState",
    "Damage",
    "DamageState",
    "Offer",
    "OfferState",
    "Scene",
    "SceneState",
    "SealedEntry",
    "Voyage",
]
