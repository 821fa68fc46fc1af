"""People, roles, invitations, house rules, the event log, fair dice and jobs."""
