"""A task whose name begins with `send_` talks to the outside, and runs on the outbound queue."""

from celery import shared_task

from notify import deliveries, mail, notices, push_devices, pushes, subscriptions
from notify.models import PushDevice


@shared_task
def follow_logs() -> None:
    notices.dispatch()
    subscriptions.gather_mail()


@shared_task
def watch_the_clocks() -> None:
    notices.watch_the_clocks()
    notices.forget_old_notices()
    deliveries.forget_old_deliveries()
    pushes.forget_old_pushes()
    push_devices.forget_signed_out(PushDevice.objects.all())


@shared_task
def send_mail() -> None:
    mail.send_due_mail()


@shared_task
def send_pushes() -> None:
    pushes.send_due_pushes()


@shared_task
def send_webhooks() -> None:
    deliveries.queue_turns()
    deliveries.send_due_deliveries()
