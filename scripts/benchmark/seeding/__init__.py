"""Fills a database with a campaign. It runs in a process of its own, as the site that it fills."""
