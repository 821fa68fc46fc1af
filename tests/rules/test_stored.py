import json
from dataclasses import asdict

from rules.stored import restore
from rules.voyage.house import HouseRules, Undermanned
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check
from tests.rules.voyage.things import ARMOUR, OWNED


def test_nested_values_come_back_from_json_with_their_types():
    tier = Tier(9, "手がかり", success=Outcome("宝だ", loot=(OWNED[ARMOUR],)), failure=Outcome(damage="1D6", hit_id=3))
    restored = restore(Tier, json.loads(json.dumps(asdict(tier))))
    assert restored == tier
    assert restored.success.loot[0].only_for is Check.DEFENCE


def test_a_row_from_another_version_stays_readable():
    stored = {"undermanned": "no_crew", "since_removed": 1}
    assert restore(HouseRules, stored) == HouseRules(undermanned=Undermanned.NO_CREW)
