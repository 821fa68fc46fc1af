"""Settings, URLs, the Celery app, the command, the demo, and the pages that span all apps."""
