"""Django's PostgreSQL backend, made to come back quickly from an outage."""
