"""The tables that a release stored in mid-scene play on to their end, and their characters can then be changed."""

import random
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection

from campaign.models import Member, Waiting
from campaign.waiting import waiting_on
from campaign.writing import Caller
from rules import Refusal
from rules.table import MASTER
from tables import characters, playing
from tables.models import Character, Table, TablePhase
from tables.state import players_at
from tests.archive.moving import exported, imported
from tests.archive.sites import RELEASES, run, unpacked
from tests.cast import signed_in
from tests.rules.table.playing import random_answer
from tests.tables.sitting import GAMES, Sitting


def move_at_random(table, person, options, rng):
    option = rng.choice(options)
    answers = {ask.name: random_answer(ask, rng) for ask in option.asks}
    playing.make_table_move(Caller(person), table, option.rule.name, answers, actor=option.actor, seen=table.version)


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_its_tables_play_on_and_close(release, site_in, tmp_path):
    with site_in(unpacked(release, tmp_path)):
        run("migrate", "--skip-checks")
        master, rng = Member.objects.get(user__username="master"), random.Random(0)
        tables = list(Table.objects.filter(phase=TablePhase.PLAY))
        assert sorted(table.game_key for table in tables) == GAMES
        for table in tables:
            people, began_at = {MASTER: master, **players_at(table)}, table.version
            for _move in range(8):
                seat = rng.choice(sorted(table.game.awaited(table.state)))
                legal = table.game.moves(table.state, seat)
                with suppress(Refusal):
                    move_at_random(table, people[seat], [each for each in legal if each.rule.name != "end_scene"], rng)
                table.refresh_from_db()
            move_at_random(table, master, [table.game.option(table.state, MASTER, "end_scene", None)], rng)
            assert (table.phase, table.version > began_at + 1) == (TablePhase.CLOSED, True)

        client = signed_in(master.user)
        for character in Character.objects.all():
            sheet, proposal = character.sheet, character.proposal
            characters.change_character(Caller(character.player or master), character, character.name, {})
            assert (character.sheet, character.proposal) == (sheet, proposal)
            assert client.get(character.get_absolute_url()).status_code == 200
        assert "Clean. Campaigns audited: 1" in run("audit").stdout


def an_empty_table_as_it_was_stored(world):
    Sitting(world, "hero", seated=False)
    Waiting.objects.all().delete()


def test_an_empty_table_from_before_comes_to_the_masters_with_the_upgrade(world, master):
    an_empty_table_as_it_was_stored(world)
    migration = import_module("tables.migrations.0003_await_empty_tables")

    migration.await_empty_tables(apps, SimpleNamespace(connection=connection))

    assert ([row.kind for row in waiting_on([master.viewer])], world.mismatches()) == (["table_start"], [])


def test_an_empty_table_in_an_older_archive_comes_to_the_masters_too(world):
    an_empty_table_as_it_was_stored(world)
    # The release that wrote it saw nothing amiss.
    with mock.patch("operations.archive.exporting.mismatches_of", return_value=iter(())):
        archive = exported(world.campaign)

    imported(archive)

    assert [row.kind for row in Waiting.objects.exclude(campaign=world.campaign)] == ["table_start"]
