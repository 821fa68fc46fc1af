"""The demo, played twice, so that every kind of row exists in a campaign of one's own and in another."""

from contextlib import contextmanager
from importlib import import_module

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat

from campaign.api.operations import SUBJECTS
from campaign.models import Invitation, Member, User
from campaign.services import invitations
from campaign.writing import Caller
from fleet.models import SavedFormation
from fleetvoyage.demo import play_demo
from forum.models import Post
from notify.services import webhooks
from tests.cast import Person

import_module("fleetvoyage.api")

SECRET = "霧笛岬の隠し入江"


class Demo:
    def __init__(self, prefix=""):
        earlier = list(User.objects.values_list("pk", flat=True))
        play_demo()
        users = User.objects.exclude(pk__in=earlier)
        self.people = {each.user.username: Person(self, each) for each in Member.objects.filter(user__in=users)}
        users.update(username=Concat(Value(prefix), "username"))
        owner = self.people["master"]
        self.campaign_id = owner.member.campaign_id
        invited = invitations.invite(owner.call, as_master=False).data["invitation_id"]
        for name in ("newcomer", "former"):
            member = invitations.join(Invitation.objects.get(pk=invited), User(username=prefix + name))
            self.people[name] = Person(self, member)
        Member.objects.filter(pk=member.pk).update(left_at=member.joined_at)
        sailor = self.people["player1"]
        SavedFormation.objects.create(
            campaign_id=self.campaign_id, fleet=sailor.fleet, name="空の編成", stored_lineup=[]
        )
        # It is never sent: the tests run no worker.
        hook = webhooks.add_webhook(Caller(owner.viewer), webhooks.Setup(url="https://bot.example.org/hook"))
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


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
