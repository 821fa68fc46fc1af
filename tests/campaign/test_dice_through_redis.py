from tests.support.site import ROOT, wait_for

OPEN_A_VOYAGE = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from datetime import timedelta
from django.core.management import call_command
from campaign import jobs
from tests.cast import World
call_command("migrate", verbosity=0)
# Out of the sweep's reach, so only its own message can get the job done.
jobs.RESEND_AFTER = timedelta(days=1)
print(World().player.open(place=None, time=None).phase)
"""


def test_the_stage_is_rolled_by_a_separate_worker_that_hears_of_it_through_redis(new_site, postgres_url, redis_url):
    import psycopg

    site = new_site(DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    assert site.python(OPEN_A_VOYAGE) == "stage_dice"
    worker = site.start("worker", "--no-beat")
    with psycopg.connect(postgres_url, autocommit=True) as database:
        staged = "SELECT place, time FROM logbook_voyage WHERE phase = 'formation'"
        stage = wait_for(lambda: database.execute(staged).fetchone(), lambda: worker.output)
        rolls = database.execute("SELECT dice FROM campaign_roll ORDER BY number").fetchall()
    assert stage == tuple(sum(face for _sides, face in dice) for (dice,) in rolls)
