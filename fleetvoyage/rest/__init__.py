"""The API's operations that span all apps, and the routes that describe it."""
