from django.apps import AppConfig


class FleetVoyageConfig(AppConfig):
    name = "fleetvoyage"

    def ready(self) -> None:
        from fleet.voiding.unwinding import check_reversals

        # This app is the last of ours, so every other has declared its kinds of event by now.
        check_reversals()
