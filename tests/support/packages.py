PACKAGES = ["rules", "campaign", "notify", "forum", "fleet", "market", "logbook", "tables", "fleetvoyage"]
