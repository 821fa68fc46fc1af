"""What the demo's Masters have made their own: a setting, a check and the catalogue."""

from dataclasses import replace

from campaign.models import Campaign
from campaign.services.campaigns import set_house_rules
from fleet.catalog_files import read_catalog_file
from fleet.services import catalog, formulas
from fleetvoyage.demo.cast import Seat
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind, Stat


def make_it_their_own(master: Seat, master2: Seat) -> None:
    house = Campaign.objects.get(pk=master.member.campaign_id).house_rules
    reason = "霧の海域は人手が要るので、これから旗揚げする船団の予備人員を増やします。"
    set_house_rules(master.call, replace(house, spare_people=30), reason=reason)
    formulas.save_formula(master2.call, "操船判定", [Stat.WIT, Stat.CRAFT])
    whistle = master.entry("号笛")
    foggy = replace(
        whistle.spec, price=whistle.price + 2, description="霧の中では命綱。このところ品薄で、値が上がった。"
    )
    catalog.change_entry(master.call, whistle, foggy)
    lamp = ItemSpec("霧中灯", Kind.EQUIPMENT, 9, intel=1, description="黄色い光が、霧を三間だけ押し返す。")
    catalog.add_entry(master2.call, lamp)
    pasted = "| 名称 | 種別 | 価格 | 備考 |\n|---|---|---|---|\n| 霧笛の欠片 | 宝 | 18 | 風が通ると、かすかに鳴る。 |"
    catalog.import_catalog(master2.call, read_catalog_file(pasted))
