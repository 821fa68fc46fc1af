import pytest
from playwright.sync_api import expect

from tests.browser.pages import press

pytestmark = pytest.mark.slow


def test_a_master_imports_a_catalogue_and_moves_a_fleet_in(cast_site, visit, world, player):
    page = visit(cast_site, "master")
    page.goto(f"/campaigns/{world.campaign_id}/catalog/")
    press(page, "カタログを取り込む")
    content = "名称,種別,価格,必要人数\n短艇,船舶,９,4\n=筏,船舶,1,2\n".encode("cp932")
    page.set_input_files("#id_file", {"name": "品書き.csv", "mimeType": "text/csv", "buffer": content})
    press(page, "変更内容を確かめる")
    press(page, "削除する")
    press(page, "この内容で取り込む")

    press(page, "船団の移行")
    page.select_option("#id_player", label="player")
    for field, typed in {
        "name": "古参船団",
        "leader": "三代目",
        "flagship": "ながと",
        "items": "・=筏×2\n短挺",
    }.items():
        page.fill(f"#id_{field}", typed)
    press(page, "カタログにない品を追加")
    page.fill("#id_one_off_0-name", "竜の鱗")
    press(page, "プレビューで確かめる")
    expect(page.locator("#failure")).to_contain_text("2行目")
    page.fill("#id_items", "・=筏×2\n短艇")
    press(page, "プレビューで確かめる")
    # Enter previews again, and never confirms.
    with page.expect_navigation():
        page.press("#id_name", "Enter")
    press(page, "この船団を登録する")
    assert [item.name for item in player.fleet.items.all()] == ["ながと", "=筏", "=筏", "短艇", "竜の鱗"]
