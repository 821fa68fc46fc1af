"""How the two voyages of a scene stand to each other."""

from django.db.models import Q, QuerySet

from campaign.models import Member
from campaign.selectors.lens import private_to
from fleet.models import Fleet
from logbook.models import Action, ActionState, Damage, DamageState, Offer, OfferState, Scene, SealedEntry, Voyage
from logbook.selectors.reading import muster, read_entry
from rules.voyage.moves import Phase
from rules.voyage.scenes import ON_STAGE
from rules.voyage.terms import ActionKind


def scenes(viewer: Member) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=viewer.campaign_id).select_related("challenger__player", "opponent__player")


def involving(fleet: Fleet) -> Q:
    return Q(challenger=fleet) | Q(opponent=fleet)


def other_side(voyage: Voyage) -> Voyage | None:
    if voyage.scene_id is None:
        return None
    return Voyage.objects.filter(scene=voyage.scene_id).exclude(pk=voyage.pk).select_related("fleet").first()


def facing(voyage: Voyage) -> Voyage | None:
    """The other side, for as long as it is on the stage. Once it has left, this voyage plays on like any other."""
    other = other_side(voyage)
    return other if other and other.phase in ON_STAGE else None


def round_is_open(voyage: Voyage) -> bool:
    """Whether either side still has an action, a check or a die to settle. Damage and retreats wait for that."""
    if facing(voyage) is None:
        return False
    in_scene = Q(voyage__scene=voyage.scene_id)
    return (
        Action.objects.filter(in_scene, state=ActionState.WAITING).exclude(kind=ActionKind.RETREAT).exists()
        or Offer.objects.filter(in_scene, state__in=[OfferState.OPEN, OfferState.ROLLING]).exists()
        or Damage.objects.filter(in_scene, state=DamageState.ROLLING).exists()
    )


def entries_are_sealed(voyage: Voyage) -> bool:
    return voyage.phase in (Phase.FORMATION, Phase.PLAY) and facing(voyage) is not None and not round_is_open(voyage)


def ready_entry(voyage: Voyage) -> SealedEntry | None:
    """The side's sealed entry, unless it holds a formation that a correction has since made illegal."""
    sealed = SealedEntry.objects.filter(voyage=voyage).first() if voyage.scene_id else None
    if sealed and voyage.formation_id is None:
        return None if muster(voyage, read_entry(voyage, sealed.text).entry, sealed.picked).problems else sealed
    return sealed


def own_sealed_entry(viewer: Member, voyage: Voyage) -> SealedEntry | None:
    return SealedEntry.objects.filter(private_to(viewer, "voyage__fleet__player"), voyage=voyage).first()
