"""People, roles, invitations, house rules, the event log, fair dice and jobs."""

from campaign import moved  # noqa: F401 - it keeps old import paths working
