"""What events cause outside a campaign: notices, reminders and mail."""
