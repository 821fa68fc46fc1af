import gc

from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()

# Our own server spares the collector, and any site could.
gc.set_threshold(20_000)
gc.freeze()
