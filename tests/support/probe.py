"""`fleet-voyage` with one more kind of job, which writes down the process that ran it."""

import os

import django

from fleetvoyage.cli import main


def sign(turn, job):
    turn.campaign.description += f"{os.getpid()} "
    turn.campaign.save(update_fields=["description"])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleetvoyage.settings"
    django.setup()
    from campaign.jobs import JobKind

    JobKind("probe", sign)
    main()
