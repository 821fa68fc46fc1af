"""A BCDice-API v2 server, for the chat tools that groups already run."""
