"""What we are measured against. This runs in an environment of its own, and may import only `prose` and `rules`."""
