"""What an operator runs: serve, the worker, backups, archives, the audit, the demo and BCDice-API."""
