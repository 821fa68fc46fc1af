"""`fleet-voyage` with one more kind of job, which writes down the process that ran it."""

import os

from campaign.jobs import JobKind
from fleetvoyage.cli import main


def sign(turn, job):
    turn.campaign.description += f"{os.getpid()} "
    turn.campaign.save(update_fields=["description"])


JobKind("probe", sign)

if __name__ == "__main__":
    main()
