from tests.support.site import ROOT, wait_for

OPEN_A_VOYAGE_AND_BEGIN_A_PLAYTEST = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from datetime import timedelta
from django.core.management import call_command
from campaign import jobs
from tests.cast import World
call_command("migrate", verbosity=0)
# Out of the sweep's reach, so only its own message can get the job done.
jobs.RESEND_AFTER = timedelta(days=1)
world = World()
print(world.player.open(place=None, time=None).phase)

from tests.world.setting_out import install, prepared
from world import playtests
from world.expedition_drafts import Manuscript
from world.expeditions import open_expedition
from world.models import InstalledPack
from world.packs import open_pack
install(world.master)
open_pack(world.master.call, InstalledPack.objects.get())
open_expedition(world.master.call, prepared(world))
playtests.begin_playtest(Manuscript(world.master.viewer, prepared(world)), world.player.fleet)
"""


def test_a_separate_worker_rolls_the_stage_and_runs_a_playtest_sent_through_redis(new_site, postgres_url, redis_url):
    import psycopg

    site = new_site(DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    assert site.python(OPEN_A_VOYAGE_AND_BEGIN_A_PLAYTEST) == "stage_dice"
    worker = site.start("worker", "--no-beat")
    with psycopg.connect(postgres_url, autocommit=True) as database:
        staged = "SELECT place, time FROM logbook_voyage WHERE phase = 'formation'"
        stage = wait_for(lambda: database.execute(staged).fetchone(), lambda: worker.output)
        rolls = database.execute("SELECT dice FROM campaign_roll ORDER BY number").fetchall()
        over = "SELECT has_failed, done FROM world_playtest WHERE has_failed OR done = runs"
        assert wait_for(lambda: database.execute(over).fetchone(), lambda: worker.output) == (False, 1000)
    assert stage == tuple(sum(face for _sides, face in dice) for (dice,) in rolls)
