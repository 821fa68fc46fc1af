"""The frame of the REST API. Declaring an operation gives it its route and its place in the schema."""
