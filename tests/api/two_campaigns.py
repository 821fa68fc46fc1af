"""The demo, which has a row for every path, and a small campaign with a row for every id that a body can hold."""

from contextlib import contextmanager

from django.db import transaction

from accounts import joining
from administration import invitations
from campaign.images import clean_image
from campaign.models import Invitation, Member, User
from campaign.writing import Caller
from fleet.corrections import adjust_fleet
from fleet.guests import introduce_guest
from fleet.models import SavedFormation
from fleet.rulings import void_ruling
from forum.models import Post
from forum.posts import post_comment
from forum.publishing import Upload
from logbook.saved_offers import keep_offer
from market.market import sell_items
from notify import webhooks
from rules.voyage.checks import FORMULAS
from rules.voyage.offers import OfferTemplate, Tier
from rules.voyage.terms import Check
from tables.characters import make_character
from tests.cast import Person, World
from tests.images import plain
from tests.support.snapshots import played_demo
from tests.world.setting_out import install
from tests.world.telling import foe, place, project
from web.api.operations import SUBJECTS

SECRET = "霧笛岬の隠し入江"


class Demo:
    def __init__(self):
        played_demo()
        self.people = {each.user.username: Person(self, each) for each in Member.objects.all()}
        owner = self.people["master"]
        self.campaign_id = owner.member.campaign_id
        invited = invitations.invite(owner.call, as_master=False).data["invitation_id"]
        for name in ("newcomer", "former"):
            member = joining.join(Invitation.objects.get(pk=invited), User(username=name))
            self.people[name] = Person(self, member)
        Member.objects.filter(pk=member.pk).update(left_at=member.joined_at)
        sailor = self.people["player1"]
        SavedFormation.objects.create(
            campaign_id=self.campaign_id, fleet=sailor.fleet, name="空の編成", stored_lineup=[]
        )
        # It is never sent: the tests run no worker.
        hook = webhooks.create_webhook(Caller(owner.viewer), webhooks.Setup(url="https://bot.example.org/hook"))
        webhooks.ping(Caller(owner.viewer), hook)
        self.ids = self._ids()

    def row(self, shown):
        """A row that this selector shows one of its people."""
        for name in ("master", "master2", "player1", "player2", "player3"):
            if row := shown(self.people[name].viewer).order_by("pk").last():
                return row
        return None

    def _ids(self):
        """A row for every parameter. Those about the secret are preferred, so that a leak would show."""
        post = Post.objects.get(campaign=self.campaign_id, body__contains=SECRET)
        voyage = post.thread.voyages.get()
        rows = {name: self.row(subject.shown) for name, subject in SUBJECTS.items()}
        rows |= {"post_id": post, "thread_id": post.thread, "event_id": post.event, "voyage_id": voyage}
        rows |= {"fleet_id": voyage.fleet, "member_id": self.people["player1"].member}
        return {name: row.pk for name, row in rows.items() if row}


class Elsewhere(World):
    def __init__(self):
        super().__init__("other_")
        master, player = self.master, self.player
        gift = adjust_fleet(master.call, self.rival.found(), "贈り物", give=[self.entry("測量艇").spec])
        self.rival.sail("１【測量艇】")
        void_ruling(master.call, gift, "誤り。")
        player.reach_market("黒真珠")
        sell_items(player.call, player.fleet, [player.item("黒真珠")])
        chart = Upload(clean_image(plain()), "海図")
        post_comment(master.call, player.voyage.thread, "内緒", readers=[player.member], pictures=[chart])
        introduce_guest(master.call, "水先人")
        place(master)
        foe(master)
        project(master, "大灯台", "完成した。", shared=True)
        install(master)
        SavedFormation.objects.create(campaign_id=self.campaign_id, fleet=master.found(), name="空", stored_lineup=[])
        make_character(master.call, "contest", "見張り", {})
        keep_offer(master.viewer, "難破船", OfferTemplate(formula=FORMULAS[Check.STANDARD], value=7, tiers=(Tier(9),)))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
