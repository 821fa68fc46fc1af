import tomllib
from pathlib import Path

import pytest

from campaign.models import Roll
from fleet.audit import audit_balances, audit_guests, audit_items, audit_leaders
from fleet.models import Account, LedgerEntry
from tests.voyages.replay import Replay

pytestmark = pytest.mark.slow

ENDINGS = ["result", "forced_retreat", "succession", "disbanding", "disabled_flagship", "sunk_flagship"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_recorded_voyage_ends_as_recorded_and_every_coin_is_accounted_for(world, ending):
    record = tomllib.loads(Path(__file__).with_name(f"{ending}.toml").read_text(encoding="utf-8"))
    replay = Replay(world)
    replay.play(record["moves"])

    assert replay.sheet() == record["sheet"]
    rolled = [face for roll in Roll.objects.order_by("number") for _sides, face in roll.dice]
    assert rolled == [face for move in record["moves"] for face in move.get("faces", [])]
    money = list(LedgerEntry.objects.filter(account=Account.ASSETS).values_list("amount", flat=True))
    assert money == record["money"]
    assert sum(money) == record["sheet"]["assets"]
    # The audit of the dice is left out, since it rightly objects to scripted faces.
    audits = (audit_balances, audit_items, audit_guests, audit_leaders)
    assert [mismatch for audit in audits for mismatch in audit(world.campaign)] == []
