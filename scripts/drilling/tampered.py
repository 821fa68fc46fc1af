"""`fleet-voyage` with the drill's patches. The product itself has no switch for any of them."""

import os
from contextlib import suppress
from pathlib import Path

import django

from fleetvoyage.cli import main

# While this file is in the working folder, each job is sent twice, and the file grows to say so.
ECHO = Path("echo")


def tamper(sabotage: str) -> None:
    from campaign import jobs, writing
    from web.api import views

    send = jobs.send

    def send_and_echo(job_id: int) -> None:
        send(job_id)
        if ECHO.exists():
            send(job_id)
            with suppress(FileNotFoundError):
                os.truncate(ECHO, 1)

    patches: list[tuple[object, str, object]] = [(jobs, "send", send_and_echo)]
    if sabotage == "sweep":
        patches.append((jobs, "sweep", lambda: None))
    if sabotage == "idempotency":
        patches.append((views, "first_event", lambda *request: None))
        patches.append((writing, "once", lambda user, key, request, carry_out, fingerprint: carry_out()))
    for module, name, replacement in patches:
        # A patch that missed its mark would prove nothing.
        assert hasattr(module, name), name
        setattr(module, name, replacement)


# The second name is that of a serving process which was spawned and not forked.
if __name__ in ("__main__", "__mp_main__"):
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleetvoyage.settings"
    django.setup()
    tamper(os.environ["DRILL_SABOTAGE"])
if __name__ == "__main__":
    main()
