from logbook.models.notes import VoyageNotes
from logbook.models.play import Action, ActionState, Damage, DamageState, Offer, OfferState
from logbook.models.saved_offers import SavedOffer
from logbook.models.scenes import Scene, SceneState, SealedEntry
from logbook.models.voyages import Voyage

__all__ = [
    "Action",
    "ActionState",
    "Damage",
    "DamageState",
    "Offer",
    "OfferState",
    "SavedOffer",
    "Scene",
    "SceneState",
    "SealedEntry",
    "Voyage",
    "VoyageNotes",
]
