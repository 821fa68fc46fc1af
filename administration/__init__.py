"""Running a campaign: its settings and house rules, members, invitations, absence and the review queue."""
