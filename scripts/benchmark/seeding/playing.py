"""A Master and five players, who play through the real services."""

from dataclasses import dataclass
from itertools import count

from accounts import joining
from administration import campaigns, invitations
from campaign.models import Invitation, Member, User
from campaign.writing import Caller, new_key
from fleet import fleets, founding
from fleet.formations import force_of
from forum.reading import threads
from forum.unread import mark_threads_read
from logbook import entries, homecoming, rulings
from logbook.state import actions_to_rule_on
from market import market, shop
from market.models import Lot
from notify.notices import catch_up
from operations.demo.cast import Seat
from rules.voyage import checks
from rules.voyage.founding import FlagshipClass
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import BASE_VALUES, Check, MainAction
from scripts.benchmark.cast import FLEETS
from scripts.benchmark.prose import POSTS_PER_PAGE, entry, prose

_FORMATION = "１【砲艇】\n　Ｌ装【照準器】\n２【短艇】\n\n"
_ORDER = {"砲艇": 1, "短艇": 2, "照準器": 1, "水兵": 1, "古い海図": 1}
_FINDS = ("黒真珠", "虹色珊瑚")
# With the market, the homecoming and the port log, a voyage comes to 45 posts.
_POSTS_AT_SEA = 35
_numbers = count(POSTS_PER_PAGE)


@dataclass(frozen=True)
class Group:
    master: Seat
    players: list[Seat]

    def read_everything(self) -> None:
        catch_up()
        for seat in (self.master, *self.players):
            mark_threads_read(seat.member, threads(seat.member))

    def set_sail(self, player: Seat) -> None:
        player.open(MainAction.EXPLORE, "霧の向こうへ")
        entries.set_sail(player.call, player.voyage, _FORMATION + entry(next(_numbers)))

    def write(self, player: Seat, text: str = "", *, with_dice: bool = False) -> None:
        entries.write_entry(Caller(player.member), player.voyage, text or entry(next(_numbers), with_dice=with_dice))

    def reply(self, player: Seat, text: str = "") -> None:
        outcome = Outcome(text or prose(next(_numbers)))
        voyage = player.voyage
        rulings.narrate(Caller(self.master.member), voyage, outcome, actions=actions_to_rule_on(voyage))

    def check(self, player: Seat, text: str = "", finds: tuple[str, ...] = ()) -> None:
        """An offer, a pick and a die. Either outcome is the same, so that no seeding depends on a face."""
        voyage = player.voyage
        outcome = Outcome(text or prose(next(_numbers)), tuple(map(self.master.spec, finds)))
        value = checks.totals(force_of(voyage.fleet, voyage.formation))[Check.STANDARD]
        tiers = [Tier(value + 2, "岸沿いに進む", outcome, outcome), Tier(value + 4, "奥まで踏み込む", outcome, outcome)]
        formula, actions = checks.FORMULAS[Check.STANDARD], actions_to_rule_on(voyage)
        rulings.make_offer(self.master.call, voyage, formula, tiers, text=prose(next(_numbers)), actions=actions)
        player.pick(0)

    def talk_until(self, player: Seat, posts: int) -> None:
        """Entries and replies, ending on a reply."""
        for left in range(posts - player.voyage.thread.post_count, 0, -1):
            if left % 2:
                self.reply(player)
            else:
                self.write(player, with_dice=left % 6 == 0)

    def whole_voyage(self, player: Seat, *, buys: bool) -> None:
        """It sells whatever it has found, or bought on the voyage before."""
        self.set_sail(player)
        self.check(player, finds=_FINDS)
        self.write(player)
        self.check(player)
        self.talk_until(player, _POSTS_AT_SEA + (not buys))
        self.write(player, prose(next(_numbers), "\n【撤退】"))
        market.sell_items(player.call, player.fleet, list(player.fleet.items.filter(name__in=_FINDS)))
        if buys:
            market.buy_lot(player.call, player.fleet, Lot.objects.filter(taken=None).earliest("pk"))
        shop.recruit(player.call, player.fleet, 1)
        homecoming.send_report(player.call, player.voyage, prose(next(_numbers)))
        homecoming.give_result(self.master.call, player.voyage, prose(next(_numbers)), dsp=1, assets=5)
        fleets.allocate_dsp(player.call, player.fleet, {BASE_VALUES[player.voyage.number % len(BASE_VALUES)]: 1})


def gather(name: str) -> Group:
    owner = User.objects.create(username=f"{name}-master", display_name="うみがめ", is_superuser=True)
    created = campaigns.start_campaign(owner, new_key(), name=f"{name}海域")
    master = Seat(Member.objects.get(campaign=created.campaign_id))
    invitation = Invitation.objects.get(pk=invitations.invite(master.call, as_master=False).data["invitation_id"])
    players = []
    for number in range(1, FLEETS + 1):
        player = Seat(joining.join(invitation, User(username=f"{name}-{number}", display_name=f"かもめ{number}")))
        player.apply((f"第{number}船団", "提督", "あけぼの"), FlagshipClass.KOU, [1, 4, 3, 2, 0], _ORDER, "")
        founding.approve_application(master.call, player.fleet)
        players.append(player)
    return Group(master, players)
