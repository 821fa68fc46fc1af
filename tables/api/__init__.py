"""Side tables, for programs."""
