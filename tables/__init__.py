"""Side tables. This app knows the games only through `rules.table`."""
