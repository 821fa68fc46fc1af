from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"
    # Stored sites know its tables and migrations by this label.
    label = "fleetvoyage"
