"""One secret of every kind, planted in the demo, which gives every other route a row to show.

`captain` is a Master who sails the voyage that most of them are in, `reader` is the player whom they are for, and
`rival` is another player. The lens is `master2` viewing the campaign as `reader`.
"""

from base64 import b64encode
from dataclasses import asdict, dataclass
from pathlib import Path

from django.core.files.storage import default_storage

from campaign.images import clean_image
from campaign.models import Member, Roll, Seed
from fleet.corrections import adjust_fleet
from fleet.guests import introduce_guest
from fleet.models import Guest
from fleet.rulings import void_ruling
from fleet.saved_formations import save_formation
from forum.drafts import save_draft
from forum.editing import change_post
from forum.models import Attachment
from forum.moderation import delete_post, hide_post
from forum.posts import post_comment
from forum.publishing import Upload
from forum.rolls import rotate_seed
from forum.threads import change_thread, pin_thread, start_thread
from logbook import entries, handover, scenes
from logbook.models import Scene
from logbook.saved_offers import keep_offer
from notify.webhooks import Setup, create_webhook
from rules import cards
from rules.voyage.checks import FORMULAS
from rules.voyage.flow import SceneTerms
from rules.voyage.formation import Placement
from rules.voyage.offers import OfferTemplate, Outcome, Tier
from rules.voyage.terms import Check, MainAction
from tables.models import Table
from tests.cast import TWO_BOATS, Person, World
from tests.images import plain
from tests.tables.sitting import ANN, Sitting

# Every secret's words begin so. One search finds them all, and a page that repeats the search repeats no secret.
STEM = "hush"
DRAFT_BOX = "box"
MASTERS = {"owner", "master2"}
# Whoever a secret mentions would be notified of it, were they able to read it.
_ALL = "@master @master2 @captain @reader @rival"


def _rest_of(kind):
    return f"qz{kind.replace(' ', '')}qz"


# A card that no other deck has, so that it can be looked for on every page.
CARD = cards.Card(f"♠{STEM}{_rest_of('card')}")


@dataclass(frozen=True)
class Secret:
    readers: set[str]
    # Any of these in an answer gives it away.
    traces: tuple[bytes, ...]


class Planted(World):
    def __init__(self, demo):
        self.campaign_id, self.secrets, self.posts, self.masters_rows = demo.pk, {}, [], []
        self.master, self.master2 = (
            Person(self, Member.objects.get(campaign=demo, user__username=name)) for name in ("master", "master2")
        )
        self.captain = self.join("captain", as_master=True)
        self.player, self.rival = self.join("reader"), self.join("rival")
        self.people = {
            "owner": self.master,
            "master2": self.master2,
            "captain": self.captain,
            "reader": self.player,
            "rival": self.rival,
        }
        self.voyage = self.captain.sail()
        self.thread = self.voyage.thread
        for person in self.people.values():
            post_comment(person.call, self.thread, "読んでいます。")

    def keep(self, kind, readers, *traces):
        """Note who may read a secret, and return the words to write in it."""
        # A search marks what it found, so the stem is no part of what is looked for.
        rest = _rest_of(kind)
        self.secrets[kind] = Secret(set(readers), (rest.encode(), *traces))
        return STEM + rest

    def say(self, person, text, **options):
        self.posts.append(post_comment(person.call, self.thread, text, **options).post)
        return self.posts[-1]

    def plant_whole_posts(self):
        master, reader = self.master, self.player
        self.say(master, f"{self.keep('post for masters', MASTERS)} {_ALL}", for_masters=True)
        chart = Upload(clean_image(plain(colour=(1, 2, 3))), self.keep("alt text", {"owner", "reader"}))
        words = self.keep("post for a player", {"owner", "reader"})
        post = self.say(master, f"{words} {_ALL}", readers=[reader.member], pictures=[chart])
        self.picture = Attachment.objects.get(post=post).picture
        stored = Path(default_storage.path(self.picture.file)).read_bytes()
        self.keep("picture", {"owner", "reader"}, stored, b64encode(stored))
        words = self.keep("post for both", {*MASTERS, "reader", "lens"})
        self.say(reader, f"{words} {_ALL}", for_masters=True)

    def add_webhooks(self):
        """Their messages are only read, never sent."""
        self.webhooks = [
            (role, create_webhook(person.call, Setup("https://bot.example/", with_secrets=with_secrets)))
            for role, person in self.people.items()
            for with_secrets in ([True, False] if role == "owner" else [True])
        ]

    def plant_the_rest(self):
        self._plant_within_posts()
        self._plant_a_masters_thread()
        self._plant_in_the_game()
        self._stop_a_void()
        self.roll()

    def _plant_within_posts(self):
        master, rival = self.master, self.rival
        masters_part, players_part = (
            self.keep("part for masters", MASTERS),
            self.keep("part for one", {"owner", "reader"}),
        )
        old = self.keep("old revision", {"owner", "reader"})
        text = f"表[secret]{masters_part} {_ALL}[/secret][secret=reader]%s {_ALL}[/secret]"
        # Some places show a roll's result without its label.
        label = self.keep("roll", MASTERS, b"987654321")
        rolled = self.say(master, f"{text % old}[[S1D100+987654321 {label}]]")
        change_post(master.call, rolled, text % players_part)
        self.keep("salt", MASTERS, Roll.objects.get(event=rolled.event).salt.encode())
        seed = Seed.objects.get(seed_chain=self.thread.seed_chain)
        self.keep("live seed", [], seed.secret.encode(), seed.next_salt.encode())

        keepers = {*MASTERS, "captain", "rival"}
        hidden = self.say(rival, f"{self.keep('hidden post', keepers)} {_ALL}")
        hide_post(master.call, hidden, self.keep("reason for hiding", keepers))
        delete_post(rival.call, self.say(rival, f"{self.keep('deleted post', keepers)} {_ALL}"))
        draft = self.keep("draft", {"reader"})
        save_draft(self.player.user, "planted", DRAFT_BOX, {"text": [draft]}, text=draft)

    def _plant_a_masters_thread(self):
        master, masters = self.master, {*MASTERS, "captain"}
        title, words = self.keep("masters title", masters), self.keep("masters thread", masters)
        text = f"{words} {_ALL} [[1D100+123456789]]"
        self.keep("masters roll", masters, b"123456789")
        first = start_thread(master.call, "talk", title, text, for_masters=True).post
        change_thread(master.call, first.thread, f"{title}改")
        pin_thread(master.call, first.thread)
        rotate_seed(master.call, first.thread)
        self.masters_rows = [first.thread, first, first.event]

    def _plant_in_the_game(self):
        master, reader, rival = self.master, self.player, self.rival
        handover.hand_over_voyage(master.call, self.voyage, master.member)
        handover.keep_voyage_notes(master.call, self.voyage, self.keep("voyage notes", {"owner"}))
        introduce_guest(master.call, "密偵", notes=self.keep("guest notes", {"owner"}), host=reader.found())
        self.guest = Guest.objects.latest("pk")
        outcomes = Outcome(self.keep("success", MASTERS)), Outcome(self.keep("failure", MASTERS))
        self.offer = self.captain.is_offered(Tier(9, "", *outcomes))
        self.posts.append(self.thread.posts.last())
        pattern = OfferTemplate(FORMULAS[Check.STANDARD], 7, (Tier(9),))
        keep_offer(master.member, self.keep("saved offer", {"owner"}), pattern)
        self.captain.write("【浜を調べる】")

        proposed = scenes.propose_scene(
            reader.call, reader.fleet, rival.found(), SceneTerms(MainAction.DAILY, stakes="名誉", place=7, time=7)
        )
        self.scene = Scene.objects.get(pk=proposed.data["scene_id"])
        lineup = [Placement(reader.item("短艇").pk)]
        save_formation(reader.call, reader.fleet, self.keep("saved formation", {"reader"}), lineup)
        scenes.accept_scene(rival.call, self.scene)
        entries.set_sail(reader.call, reader.voyage, f"{TWO_BOATS}【{self.keep('sealed entry', {'reader'})}を探す】")

        self.table = Sitting(self, "hero").table
        self.keep("card", {"reader"})
        self.table.state.who(ANN).hand[0] = CARD
        Table.objects.filter(pk=self.table.pk).update(stored_state=asdict(self.table.state))

    def _stop_a_void(self):
        sailor = self.join("sailor")
        gift = adjust_fleet(self.master.call, sailor.found(), "贈り物", give=[self.entry("測量艇").spec])
        sailor.sail("１【測量艇】")
        void_ruling(self.master.call, gift, "誤り。")

    @property
    def rows(self):
        """What a route's parameters are filled with: every row that holds a secret or leads to one."""
        return [
            *self.posts,
            *self.masters_rows,
            *(self.voyage, self.player.voyage, self.thread, self.table.thread, self.table, self.scene),
            *(self.posts[-1].event, self.offer.event, self.offer, *self.captain.actions),
            *(self.picture, self.guest, self.player.fleet, self.player.member, self.campaign),
        ]

    def shown_in(self, content):
        return {kind for kind, secret in self.secrets.items() if any(trace in content for trace in secret.traces)}
