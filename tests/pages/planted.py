"""One secret of every kind, planted in the demo, which gives every other route a row to show.

`captain` is a Master who sails the voyage that most of them are in, `reader` is the player whom they are for, and
`rival` is another player. The lens is `master2` viewing the campaign as `reader`. The owner prepares the world.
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
from logbook.battles import command_foe
from logbook.happenings import make_happen
from logbook.models import Scene
from logbook.saved_offers import keep_offer
from market.market import sell_items
from notify.group_channel import connect_channel
from notify.webhooks import Setup, create_webhook
from rules import cards
from rules.voyage.checks import FORMULAS
from rules.voyage.flow import SceneTerms
from rules.voyage.formation import Placement
from rules.voyage.items import ItemSpec
from rules.voyage.offers import OfferTemplate, Outcome, Tier
from rules.voyage.terms import Check, Kind, MainAction
from rules.world.atlas import EntryKind
from rules.world.battles import Order
from rules.world.marks import MarkRules
from rules.world.npc_fleets import NpcFleet, NpcUnit
from rules.world.places import Place
from tables.models import Table
from tests.cast import TWO_BOATS, Person, World
from tests.images import plain
from tests.tables.sitting import ANN, Sitting
from tests.world import setting_out, telling
from world.expedition_drafts import start_expedition
from world.expeditions import open_expedition
from world.models import PreparedExpedition
from world.preparing import set_atlas_picture, share_atlas_entry

# Every secret's words begin so. One search finds them all, and a page that repeats the search repeats no secret.
STEM = "hush"
DRAFT_BOX = "box"
MASTERS = {"owner", "master2"}
_ISLE = "道標島"
# Whoever a secret mentions would be notified of it, were they able to read it. The isle's page would quote it.
_ALL = f"@master @master2 @captain @reader @rival @{_ISLE}"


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
        self.world_rows, self.effects_applied = [], set()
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
        connect_channel(self.master2.call, "https://discord.example/api/webhooks/1/token")
        self.webhooks = [
            (role, create_webhook(person.call, Setup("https://bot.example/", with_secrets=with_secrets)))
            for role, person in self.people.items()
            for with_secrets in ([True, False] if role == "owner" else [True])
        ]

    def plant_the_rest(self):
        self._plant_within_posts()
        self._plant_a_masters_thread()
        self._plant_in_the_atlas()
        self._plant_on_a_finished_voyage()
        self._plant_in_a_battle()
        self._plant_in_an_expedition()
        self._hit_a_rival()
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
        text = f"{words} {_ALL} [[1D100+192837465]]"
        self.keep("masters roll", masters, b"192837465")
        first = start_thread(master.call, "talk", title, text, for_masters=True).post
        change_thread(master.call, first.thread, f"{title}改")
        pin_thread(master.call, first.thread)
        rotate_seed(master.call, first.thread)
        self.masters_rows = [first.thread, first, first.event]

    def tell(self, person, *lines):
        typed = "\n".join(lines)
        self.effects_applied |= {effect.kind for effect in telling.outcome(self.master, typed).all_effects}
        return telling.tell(person, typed)

    def _prepare(self, kind, name, details=None, *, shared_with=(), **options):
        """Add an entry that a search for the stem finds, with a Masters' text for its keepers."""
        keepers = {"owner", *shared_with}
        texts = {"text": STEM, "masters_text": self.keep(f"masters text {len(self.world_rows)}", keepers)}
        entry = telling.prepare(self.master, kind, name, details, **texts | options)
        if shared_with:
            share_atlas_entry(self.master.call, entry, [self.people[each].member for each in shared_with])
        self.world_rows.append(entry)
        return entry

    def _plant_in_the_atlas(self):
        own = {"owner"}
        faction = self._prepare(EntryKind.FACTION, self.keep("hidden faction", own))
        self._prepare(EntryKind.PLACE, _ISLE, Place(7, 1, by_dice=False, faction_id=faction.pk))
        name, text = self.keep("hidden place", own), self.keep("hidden text", own)
        self.hidden_place = self._prepare(EntryKind.PLACE, name, Place(3, 3, by_dice=False), text=text)
        set_atlas_picture(self.master.call, self.hidden_place, clean_image(plain(colour=(4, 90, 6))))
        self.hidden_place.refresh_from_db()
        stored = Path(default_storage.path(self.hidden_place.picture.file)).read_bytes()
        self.keep("atlas picture", own, stored, b64encode(stored), self.hidden_place.picture.file.encode())
        self._prepare(EntryKind.PAGE, self.keep("shared page", MASTERS), shared_with=["master2"])
        self.world_rows.append(telling.prepare(self.captain, EntryKind.PERSON, self.keep("captains own", {"captain"})))

    def _plant_on_a_finished_voyage(self):
        master, reader, own = self.master, self.player, {"owner"}
        name = self.keep("discovery", {"owner", "reader"})
        self._prepare(EntryKind.PLACE, name, Place(9, 2, by_dice=False))
        self._prepare(EntryKind.PERSON, "漂流者")
        reward = f"{self.keep('completion', own)}\n＋発見 {self.hidden_place.name}"
        table = telling.table(master, self.keep("table", own), "1-2 流木だった。\n＋燃料 1")
        unrolled = telling.table(master, self.keep("unrolled table", own), f"1-2 {self.keep('unrolled row', own)}")
        self.world_rows += [unrolled, telling.project(master, "新型砲", reward)]
        curse = telling.outcome(master, f"＋称号 {self.keep('lapsed mark', own)} 秘密 1航海")
        make_happen(master.call, reader.found(), "胸騒ぎがする。", effects=curse.all_effects)

        reader.sail()
        self.tell(
            reader,
            f"＋地名 {_ISLE}\n＋領有\n＋発見 {name}\n＋表 {table.name}\n＋進捗 新型砲 1\n＋乗船 漂流者",
            f"＋入手 円盤 価格3 → {self.keep('true form', own, b'8675309')} 価格8675309",
            f"＋入手 石板 価格2 → 黒真珠\n＋入手 小箱 価格1 → {self.keep('lost find', own)} 価格9",
            "＋資産 -1\n＋人員 1\n＋燃料 1\n＋DSP 1\n＋約束 勲章\n＋損害 0",
        )
        lost = reader.item("小箱")
        self.tell(reader, "＋失陥\n＋下船 漂流者\n＋鑑定 石板\n＋改装 円盤 文化+1\n＋喪失 小箱\n＋取引 水兵 → 5")
        reader.write("【撤退】")
        self.roll()
        sell_items(reader.call, reader.fleet, [find := reader.item("円盤")])
        result = (
            f"＋称号 {self.keep('results mark', own)} 秘密\n＋入手 壺 価格1 → {self.keep('results find', own)} 価格9"
        )
        reader.come_home(effects=telling.outcome(master, result).all_effects)
        self.world_rows += [reader.voyage, find, lost, reader.item("壺")]

    def _plant_in_a_battle(self):
        """The captain keeps the secret mark too, but may not know that it is on their own fleet."""
        master, captain, own = self.master, self.captain, {"owner"}
        unknown = NpcUnit(ItemSpec(self.keep("unscouted unit", own), Kind.SHIP, 1, crew=1))
        gun = ItemSpec(self.keep("foes gun", own), Kind.EQUIPMENT, 1)
        # Its attack and its defence begin with the same digits.
        self.keep("unscouted power", own, b"5170839")
        giant = NpcUnit(ItemSpec("巨艦", Kind.SHIP, 1, crew=1, slots=1, power=517083900), (gun,))
        units = (unknown, giant, unknown, unknown, NpcUnit(self.entry("短艇").spec))
        self._prepare(EntryKind.NPC_FLEET, "霧の船団", NpcFleet(units, weak_spot=self.keep("weak spot", own)))
        name = self.keep("mark", {*MASTERS, "captain"})
        self._prepare(EntryKind.MARK, name, MarkRules(secret=True), shared_with=["master2", "captain"])
        self.keep("value of the mark", MASTERS, b"4071926")

        ruling = self.tell(captain, f"＋地名 {_ISLE}\n＋称号 {name} 4071926")
        self.posts.append(self.thread.posts.last())
        self.tell(captain, "＋敵出現 霧の船団\n＋敵逃走")
        self.tell(captain, "＋敵出現 霧の船団")
        command_foe(master.call, captain.voyage, units=[Order("B")])
        captain.write("【撃ち合う】")
        self.tell(captain, "＋偵察 1 B\n＋損傷 C\n＋撃沈 D\n＋拿捕 E\n＋損傷 A")
        assert captain.voyage.offers.filter(state="succeeded").count() == 2, "The foe has fired."
        for line in (
            f"＋発見 {self.hidden_place.name}",
            f"＋入手 鏡 価格1 → {self.keep('offered find', own)} 価格9",
            f"＋称号 {self.keep('offered mark', own)} 秘密",
            f"＋敵逃走\n＋敵出現 {self.keep('offered foe', own)}：砲艇",
        ):
            self.world_rows.append(captain.is_offered(telling.tier(master, 9, line)))
        self.world_rows += [ruling, captain.fleet, captain.voyage.battle]
        captain.write("【舵を切る】")

    def _plant_in_an_expedition(self):
        """Only `master2` opens it, and no one opens its pack's atlas. A newcomer stands before its check."""
        opener = {"master2"}
        words = {
            "鍵が落ちていた。": self.keep("unpicked outcome", opener),
            "門の奥から櫂の音がする。": self.keep("later step", opener),
            "鍵を使う": self.keep("later choice", opener),
            "thanked": self.keep("key of a step", opener),
            "礁は生きている": self.keep("unopened entry", ()),
            "かもめが舞う。": self.keep("undrawn encounter", ()),
        }
        text = setting_out.REEF
        for plain_words, secret in words.items():
            text = text.replace(plain_words, secret)
        setting_out.install(self.master, text)
        expedition = setting_out.prepared(self)
        open_expedition(self.master2.call, expedition)
        newcomer = self.join("newcomer")
        newcomer.found()
        voyage = setting_out.set_out(newcomer)
        setting_out.choose(newcomer, "門を調べる")
        begun = start_expedition(self.master2.call, "書きかけ").data["expedition_id"]
        self.world_rows += [expedition, PreparedExpedition.objects.get(pk=begun), voyage, voyage.thread, newcomer.offer]

    def _hit_a_rival(self):
        one, other = self.join("duellist"), self.join("second")
        terms = SceneTerms(MainAction.DAILY, stakes="意地", place=7, time=7)
        proposed = scenes.propose_scene(one.call, one.found(), other.found(), terms)
        scenes.accept_scene(other.call, Scene.objects.get(pk=proposed.data["scene_id"]))
        for each in (one, other):
            entries.set_sail(each.call, each.voyage, f"{TWO_BOATS}【睨み合う】")
        self.tell(one, "＋相手損害 0")

    def _plant_in_the_game(self):
        master, reader, rival = self.master, self.player, self.rival
        handover.hand_over_voyage(master.call, self.voyage, master.member)
        handover.keep_voyage_notes(master.call, self.voyage, self.keep("voyage notes", {"owner"}))
        introduce_guest(master.call, "密偵", notes=self.keep("guest notes", {"owner"}), host=reader.fleet)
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
            *self.world_rows,
            *(self.voyage, self.player.voyage, self.thread, self.table.thread, self.table, self.scene),
            *(self.posts[-1].event, self.offer.event, self.offer, *self.captain.actions),
            *(self.picture, self.guest, self.player.fleet, self.player.member, self.campaign),
        ]

    def shown_in(self, content):
        return {kind for kind, secret in self.secrets.items() if any(trace in content for trace in secret.traces)}
