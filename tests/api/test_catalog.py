import base64

import pytest

SPEC = {"name": "灯船", "kind": "ship", "price": 12}


@pytest.fixture
def campaign(world):
    return f"campaigns/{world.campaign_id}"


def encoded(content):
    return base64.b64encode(content).decode()


def test_an_entry_is_sent_back_as_it_was_read(campaign, as_master, as_player):
    assert as_player.refusal("POST", f"{campaign}/catalog-entries", spec=SPEC) == (403, "masters_only")
    path = f"catalog-entries/{as_master.post(f'{campaign}/catalog-entries', spec=SPEC)['data']['catalog_entry_id']}"
    entry = as_master.get(path)
    as_master.put(path, spec=entry["spec"] | {"price": 13}, seen=entry["version"])
    assert as_master.refusal("PUT", path, spec=entry["spec"], seen=entry["version"]) == (409, "moved_on")
    (found,) = as_player.all(f"{campaign}/catalog-entries", q="灯船", purchasable=False)
    assert found["spec"] == entry["spec"] | {"price": 13}


def test_a_repeat_gets_the_first_answer_even_when_its_row_is_gone(world, as_master):
    path, key = f"catalog-entries/{world.entry('短艇').pk}", {"Idempotency-Key": "once"}
    first, again = (as_master.send("DELETE", path, headers=key) for _ in range(2))
    assert (again.json(), again["Idempotent-Replayed"]) == (first.json(), "true")
    assert as_master.refusal("DELETE", path) == (404, "not_found")
    other = as_master.send("DELETE", f"catalog-entries/{world.entry('砲艇').pk}", headers=key)
    assert (other.status_code, other.json()["code"]) == (409, "key_reused")


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
def test_an_export_imports_as_no_change(campaign, as_master, kind):
    file = encoded(as_master.send("GET", f"{campaign}/catalog.{kind}").content)
    preview = as_master.post(f"{campaign}/catalog/import/preview", file=file, remove_missing=True)
    assert preview["added"] == preview["changed"] == preview["removed"] == []
    assert preview["unchanged"] == len(as_master.all(f"{campaign}/catalog-entries"))


def test_an_import_is_refused_by_row_and_column_or_applied(campaign, as_master):
    path = f"{campaign}/catalog/import"
    (problem,) = as_master.send("POST", path, {"file": encoded(b"name,kind,price\nA,ship,x\n")}).json()["problems"]
    assert (problem["row"], problem["column"]) == (2, "price")
    as_master.post(path, file=encoded(b"name,kind,price\nA,ship,3\n"), remove_missing=True)
    assert [entry["spec"]["name"] for entry in as_master.all(f"{campaign}/catalog-entries")] == ["A"]


def test_a_formula_is_offered_by_a_key_that_an_edit_retires(campaign, player, as_master):
    preview = f"voyages/{player.sail().pk}/offers/preview"
    added = as_master.post(f"{campaign}/formulas", name="潜水", stats=["craft", "wit"])
    (saved,) = as_master.all(f"{campaign}/formulas")
    assert as_master.get(f"events/{added['id']}")["data"]["formula_id"] == saved["id"]
    assert as_master.post(preview, formula_key=saved["key"])["value"] == 5
    as_master.put(f"formulas/{saved['id']}", name="潜水", stats=["craft"], seen=saved["version"])
    assert as_master.refusal("POST", preview, formula_key=saved["key"]) == (400, "invalid")
    as_master.delete(f"formulas/{saved['id']}")
    assert as_master.all(f"{campaign}/formulas") == []
