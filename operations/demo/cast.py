"""The demo's people, all of them sea creatures, and short ways for them to play."""

from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext_noop

from accounts import joining
from administration import campaigns, invitations
from campaign import jobs
from campaign.models import Invitation, Member, User
from campaign.writing import Caller, new_key
from fleet import founding
from fleet.models import CatalogEntry, Fleet, Item
from logbook import offers, stage
from logbook.models import Action, Voyage
from logbook.state import actions_to_rule_on, open_offers
from rules.voyage.founding import FlagshipClass
from rules.voyage.items import ItemSpec
from rules.voyage.terms import BASE_VALUES, MainAction

PASSWORD = "demo"


@dataclass(frozen=True)
class Person:
    username: str
    name: str
    role: str


CAST = (
    Person("master", "うみがめ", gettext_noop("the owner, with rulings to make")),
    Person("master2", "あほうどり", gettext_noop("a second Master")),
    Person("player1", "かもめ", gettext_noop("has a target to pick")),
    Person("player2", "らっこ", gettext_noop("is in a battle")),
    Person("player3", "くじら", gettext_noop("is in port, ready to sail")),
)


@dataclass(frozen=True)
class Seat:
    """One person of the demo, in one campaign."""

    member: Member

    @property
    def call(self) -> Caller:
        """A caller for a new move. Any dice that earlier moves asked for are rolled first."""
        jobs.run_pending()
        return Caller(self.member)

    @property
    def fleet(self) -> Fleet:
        return Fleet.objects.filter(player=self.member).latest("pk")

    @property
    def voyage(self) -> Voyage:
        jobs.run_pending()
        return self.fleet.voyages.latest("pk")

    @property
    def action(self) -> list[Action]:
        """This player's oldest action that waits for a ruling, as the list that a ruling takes."""
        return actions_to_rule_on(self.voyage)[:1]

    def entry(self, name: str) -> CatalogEntry:
        return CatalogEntry.objects.get(campaign=self.member.campaign, name=name)

    def spec(self, name: str) -> ItemSpec:
        return self.entry(name).spec

    def item(self, name: str) -> Item:
        return self.fleet.items.filter(name=name).earliest("pk")

    def apply(
        self,
        names: tuple[str, str, str],
        flagship_class: FlagshipClass,
        points: list[int],
        order: dict[str, int],
        profile: str,
    ) -> None:
        founding.apply_for_fleet(
            self.call,
            name=names[0],
            leader=names[1],
            flagship=names[2],
            flagship_class=flagship_class,
            points=dict(zip(BASE_VALUES, points, strict=True)),
            order=[(self.entry(name), count) for name, count in order.items()],
            profile=profile,
        )

    def open(self, main_action: MainAction, title: str, place: int | None = None, time: int | None = None) -> None:
        stage.open_voyage(self.call, self.fleet, main_action, title=title, place=place, time=time)

    def pick(self, tier: int) -> None:
        """Pick the open offer's lowest tier with 0, the next with 1, and so on."""
        offer = open_offers(self.voyage).get()
        offers.pick_target(self.call, self.voyage, offer, list(offer.tiers)[tier])


def gather(name: str, description: str) -> dict[str, Seat]:
    """Create the demo's accounts and a campaign that all of them have joined. Return their seats by username."""
    password = make_password(PASSWORD)
    owner, *others = (
        User.objects.create(
            username=person.username, display_name=person.name, password=password, is_superuser=person is CAST[0]
        )
        for person in CAST
    )
    created = campaigns.start_campaign(owner, new_key(), name=name, description=description)
    seats = {owner.username: Seat(Member.objects.get(campaign=created.campaign_id))}
    for user in others:
        invited = invitations.invite(seats[owner.username].call, as_master=user.username.startswith("master"))
        invitation = Invitation.objects.get(pk=invited.data["invitation_id"])
        seats[user.username] = Seat(joining.join(invitation, user))
        invitations.revoke_invitation(seats[owner.username].call, invitation)
    return seats
