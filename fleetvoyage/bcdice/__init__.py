"""A BCDice-API server, for the chat tools that groups already run."""
