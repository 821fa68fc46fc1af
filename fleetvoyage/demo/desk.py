"""More for the Masters' desks, and offers that the first Master has saved."""

from campaign.models import Event
from fleet.services.corrections import flag_ruling
from fleetvoyage.demo.cast import Seat
from logbook import events
from logbook.services import entries
from logbook.services.saved_offers import save_offer
from rules.voyage.checks import FORMULAS
from rules.voyage.offers import Outcome, Tier
from rules.voyage.saved_offers import Pattern
from rules.voyage.terms import Check


def fill_the_desk(master: Seat, explorer: Seat, raider: Seat) -> None:
    entries.write_entry(explorer.call, explorer.voyage, "進路を決める前に。【水深を測り、笛の節を解析する】")
    volley = Event.objects.filter(kind=events.NARRATED.name, data__voyage_id=raider.voyage.pk).latest("number")
    flag_ruling(raider.call, volley, "先に偵察しています。防御判定の機会はありませんか。")

    salvage = (
        Tier(10, "甲板だけ見て回る", Outcome("樽の底に、小銭が残っていた。", assets=5)),
        Tier(13, "船倉へ降りる", Outcome("船長の行李を見つけた。", assets=15), Outcome("床が抜けた。", damage="1")),
        Tier(17, "水没した船底へ潜る", Outcome("金庫は無事だった。", assets=40), Outcome("船が傾いた。", damage="1D3")),
    )
    save_offer(master.member, "漂流船", Pattern(FORMULAS[Check.STANDARD], 10, salvage, "無人の船が波間に揺れている。"))
    squall = (Tier(12, "帆を畳んでやり過ごす", failure=Outcome("大波が甲板を洗った。", damage="1D3")),)
    save_offer(
        master.member, "突風", Pattern(FORMULAS[Check.STANDARD], 10, squall, "空が暗くなった。", compulsory=True)
    )
