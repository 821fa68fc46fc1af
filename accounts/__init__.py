"""Signing in, passwords, tokens, joining a campaign, and deleting an account."""
