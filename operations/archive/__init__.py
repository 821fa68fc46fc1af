"""One campaign in a file, to move between sites and databases. docs/archive.md describes the format."""
