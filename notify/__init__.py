"""Telling people what happened: the inbox, reminders, mail and webhooks."""
