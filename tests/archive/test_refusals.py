"""A damaged or hostile archive is refused whole, with its cause."""

import json
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from django.db import transaction
from django.test import Client
from django.utils import translation

from campaign.images import clean_image
from campaign.models import Campaign
from forum.models import Post
from forum.posts import post_comment
from forum.publishing import Upload
from logbook.models import Voyage
from operations.archive.layout import FORMAT, LONGEST_LINE
from rules import Refusal
from tests.archive.moving import everything, exported, files_in, imported, rows_in, signed, with_row, with_rows, zipped
from tests.cast import World
from tests.images import plain

PICTURE = "pictures/1.webp"
_SOUND = {}


@pytest.fixture
def files(db):
    """The files of a sound archive, made once. No row of its campaign is left."""
    if not _SOUND:
        with transaction.atomic():
            world = World()
            voyage = world.player.sail()
            post_comment(world.master.call, voyage.thread, "[[2D6]]", pictures=[Upload(clean_image(plain()), "海図")])
            _SOUND.update(files_in(exported(world.campaign)))
            transaction.set_rollback(True)
    return dict(_SOUND)


@pytest.fixture
def opening(tmp_path):
    def open_archive(content):
        (tmp_path / "given.zip").write_bytes(content)
        return imported(tmp_path / "given.zip")

    return open_archive


@pytest.fixture
def refusal_of(opening):
    def refusal(content):
        before = everything()
        with translation.override("en"), pytest.raises(Refusal) as caught:
            opening(content)
        assert everything() == before
        return caught.value.message

    return refusal


def without(files, name):
    return {each: data for each, data in files.items() if each != name}


def with_a_flipped_byte(files):
    content = bytearray(zipped(files))
    content[ZipFile(BytesIO(content)).getinfo("tables/events.jsonl").header_offset + 200] ^= 1
    return content


def with_a_name_twice(files):
    return zipped(files | {"tables/postz.jsonl": b""}).replace(b"postz", b"posts")


def understated(files):
    """Its directory says that a file of many megabytes has ten bytes."""
    content = BytesIO()
    with ZipFile(content, "w", 8) as file:
        for name, data in signed(files | {"tables/voids.jsonl": b"\n" * 2**23}).items():
            file.writestr(name, data)
        file.getinfo("tables/voids.jsonl").file_size = 10
    return content.getvalue()


FILES = {
    "empty": (lambda files: b"", "not a zip"),
    "cut short": (lambda files: zipped(files)[:-900], "cut short"),
    "without its beginning": (lambda files: zipped(files)[900:], "cannot be unpacked"),
    "a flipped byte": (with_a_flipped_byte, "'tables/events.jsonl' cannot be unpacked"),
    "an edited table": (lambda files: zipped(with_row(files, "campaign", name="x")), "does not match its checksum"),
    "a lost table": (lambda files: zipped(without(files, "tables/posts.jsonl")), "'tables/posts.jsonl' is missing"),
    "a lost picture": (lambda files: zipped(signed(without(files, PICTURE))), "'pictures/1.webp' is missing"),
    "another zip": (lambda files: zipped({"a.txt": b""}), "was not made by"),
    "a backup": (lambda files: zipped(signed(files, format="fleet-voyage-backup")), "`fleet-voyage restore`"),
    "a later version": (lambda files: zipped(signed(files, version=99)), "version 99"),
    "a version that is text": (lambda files: zipped(signed(files, version="1")), "version cannot be '1'"),
    "a manifest of brackets": (lambda files: zipped(files | {"manifest.json": b"[" * 10**5}), "is not JSON"),
    "a name twice": (with_a_name_twice, "does not belong"),
    "an unbounded method": (lambda files: zipped(files, ZIP_BZIP2), "cannot be unpacked"),
    "an understated size": (understated, "'tables/voids.jsonl' cannot be unpacked"),
    **{
        name: (lambda files, name=name: zipped(signed(files | {name: b"x"})), "does not belong")
        for name in ("../secret-key", "/etc/x", "pictures/../../x", "C:\\x", "pictures/2.webp", "tables/tokens.jsonl")
    },
}


@pytest.mark.parametrize("case", FILES)
def test_a_file_that_is_not_a_whole_archive_is_refused(case, files, refusal_of):
    spoil, cause = FILES[case]
    assert cause in refusal_of(spoil(files))


@pytest.mark.parametrize(
    ("table", "changes", "cause"),
    [
        ("campaign", {"name": 7}, "tables/campaign.jsonl, line 1: name cannot be 7."),
        ("campaign", {"name": "長" * 61}, "name cannot be"),
        ("campaign", {"name": None}, "name cannot be None"),
        ("campaign", {"description": "a\x00"}, "description cannot be 'a\\x00'"),
        ("campaign", {"description": "\ud800"}, "description cannot be"),
        ("campaign", {"open_to_spectators": 1}, "open_to_spectators cannot be 1"),
        ("campaign", {"created_at": "2026-01-01T00:00"}, "created_at cannot be"),
        ("campaign", {"created_at": "9999-12-31T23:59:59-09:00"}, "created_at cannot be"),
        ("campaign", {"settings": {"spare_people": "many"}}, "settings cannot be"),
        ("campaign", {"settings": {"x": float("nan")}}, "settings cannot be"),
        ("campaign", {"settings": json.loads('{"x":' + "[" * 40 + "]" * 40 + "}")}, "settings cannot be"),
        ("campaign", {"id": 2}, "id cannot be 2"),
        ("people", {"is_superuser": True}, "'is_superuser' does not belong"),
        ("people", {"time_zone": "../../etc/passwd"}, "time_zone cannot be"),
        ("people", {"username": "<b>"}, "username cannot be"),
        ("members", {"user": 5}, "people has no row 5"),
        ("members", {"user": 0}, "people has no row 0"),
        ("members", {"user": True}, "user cannot be True"),
        ("members", {"campaign": 1}, "'campaign' does not belong"),
        ("audiences", {"readers": [1, 99]}, "members has no row 99"),
        ("events", {"kind": "no.such"}, "kind cannot be 'no.such'"),
        ("events", {"data": {}}, "data cannot be {}"),
        ("events", {"data": {"name": "x", "deep": [{"fleet_ids": [2]}]}}, "fleets has no row 2"),
        ("events", {"data": {"name": "x", "user_id": 1}}, "in an unknown way ('user')"),
        ("events", {"cause": 1}, "cause cannot be"),
        ("waiting", {"topic": "voyage:2"}, "voyages has no row 2"),
        ("waiting", {"subject_id": 99}, "has no row 99"),
        ("pictures", {"file": "../secret-key"}, "'file' does not belong"),
        ("pictures", {"width": 61}, "is not a picture"),
        ("posts", {"html": "<script>"}, "'html' does not belong"),
        ("posts", {"body": "あ" * 40_001}, "body cannot be"),
        ("fleets", {"phase": "flying"}, "phase cannot be 'flying'"),
        ("fleets", {"assets": -1}, "assets cannot be -1"),
        ("catalog", {"price": 2**31}, "price cannot be 2147483648"),
        ("catalog", {"chart_place": 99}, "chart_place cannot be 99"),
        ("members", {"user": 2}, "contradict each other"),
        ("fleets", {"assets": 999}, "has assets 999, but its ledger gives 96"),
        ("campaign", {"event_count": 1}, "the log holds"),
        ("threads", {"post_count": 0}, "a gap in its posts"),
        ("rolls", {"dice": [[6, 7], [6, 7]]}, "does not follow from its seed"),
        ("seeds", {"secret": "0" * 64}, "does not match its published hash"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_forged_row_is_refused_though_the_checksums_match(table, changes, cause, files, refusal_of):
    assert cause in refusal_of(zipped(signed(with_row(files, table, **changes))))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[]\n", "not a JSON object"),
        (b"\xff\n", "not a JSON object"),
        (b'{"id":1}\n', "'by' is missing"),
        (b"{}", "no end"),
    ],
)
def test_a_line_that_is_no_row_is_refused(content, cause, files, refusal_of):
    assert cause in refusal_of(zipped(signed(files | {"tables/voids.jsonl": content})))


def test_each_limit_is_named_before_anything_is_read_into_memory(files, refusal_of, monkeypatch):
    def with_voids(content):
        return zipped(signed(files | {"tables/voids.jsonl": content}))

    assert "line 1: it is too long" in refusal_of(with_voids(b" " * LONGEST_LINE + b"{}\n"))
    monkeypatch.setattr("operations.archive.importing.MOST_ROWS", 1000)
    assert "at most 1,000 rows" in refusal_of(with_voids(b"\n" * 1000))
    assert FORMAT.largest_unpacked == 2 * 1024**3
    monkeypatch.setattr("operations.archive.importing.FORMAT", replace(FORMAT, largest_unpacked=2**20))
    assert "at most 1 MB unpacked" in refusal_of(with_voids(b" " * 2**20))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda picture: b"<svg onload=alert(1)>",
        lambda picture: plain("PNG"),
        lambda picture: picture[:-10],
        lambda picture: picture + b"<script>",
        lambda picture: picture[:20] + bytes(len(picture) - 20),
        lambda picture: plain("WEBP", xmp=b"<script>"),
    ],
)
def test_a_picture_that_is_more_or_less_than_pixels_is_refused(spoil, files, refusal_of):
    assert "is not a picture" in refusal_of(zipped(signed(files | {PICTURE: spoil(files[PICTURE])})))


def test_an_archive_of_two_campaigns_is_refused(files, refusal_of):
    (campaign,) = rows_in(files, "campaign")
    assert "one campaign" in refusal_of(zipped(signed(with_rows(files, "campaign", [campaign, campaign | {"id": 2}]))))


def with_a_stage_die(files, die):
    events = rows_in(files, "events")
    (stage,) = (event for event in events if "how" in event["data"])
    stage["data"]["how"] |= {"dice": {"place": [die], "time": [[6, 1]]}, "place": 1, "time": 1}
    return zipped(signed(with_rows(files, "events", events)))


@pytest.mark.parametrize("die", [[6, 7], [6], "6"])
def test_an_event_whose_card_cannot_be_drawn_is_refused(die, files, refusal_of):
    assert "the data of its event cannot be shown" in refusal_of(with_a_stage_die(files, die))


def test_markup_in_a_card_arrives_as_text(files, opening):
    campaign = opening(with_a_stage_die(files, ["<script>", "<script>"])).campaign
    Campaign.objects.update(open_to_spectators=True)
    page = Client().get(Voyage.objects.get(campaign=campaign).get_absolute_url()).text
    assert ("&lt;script&gt;" in page, "<script>" in page) == (True, False)


def test_markup_in_a_post_arrives_as_text(files, opening):
    body = "<img src=x onerror=alert(1)> [a](javascript:alert(1)) @<i>"
    opening(zipped(signed(with_row(files, "posts", body=body, mentions=["<i>", ""]))))
    assert Post.objects.earliest("pk").html == (
        '<p>&lt;img src=x onerror=alert(1)&gt; [a](javascript:alert(1)) <b class="mention">@&lt;i&gt;</b></p>'
    )


def test_an_archive_that_a_desktop_unpacked_and_packed_again_opens(files, opening):
    litter = dict.fromkeys(["航海/", "航海/tables/", "航海/.DS_Store", "__MACOSX/航海/._manifest.json"], b"")
    arrival = opening(zipped(litter | {f"航海/{name}": data for name, data in files.items()}))
    assert arrival.campaign.name == "試験海域"
