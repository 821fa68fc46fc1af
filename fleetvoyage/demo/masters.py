"""Two Masters share the work, and one of them stands in."""

from datetime import timedelta

from django.utils import timezone

from campaign.selectors.lens import through_lens
from campaign.services.absence import come_back, declare_leave
from campaign.writing import Caller
from fleetvoyage.demo.cast import Seat
from logbook.services.handover import hand_over_voyage, keep_voyage_notes
from market.services.shop import recruit


def hire_for_one_on_leave(master: Seat, player: Seat) -> None:
    last_day = timezone.localdate() + timedelta(days=3)
    declare_leave(player.call, last_day.isoformat(), note="留守のあいだに、水夫を二人雇っておいてください。")
    recruit(Caller(through_lens(master.member, player.member)), player.fleet, 2)
    come_back(player.call)


def pass_the_foghorn_on(former: Seat, master: Seat, player: Seat) -> None:
    hand_over_voyage(former.call, player.voyage, former.member)
    notes = "霧笛の正体は、岩穴を抜ける引き潮の風。まだ明かさない。\n撤退を宣言されたら、笛をもう一度だけ鳴らす。"
    keep_voyage_notes(former.call, player.voyage, notes)
    hand_over_voyage(former.call, player.voyage, master.member)
