"""Sending pushes. A notice is due to a device until its push service has taken it, so no failure loses one."""

import logging
import random
import threading
import traceback
from collections.abc import Iterable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from campaign.members import memberships
from notify import web_push
from notify.deliveries import rest_asked
from notify.mail import subscription_of
from notify.models import Notice, PushDevice, PushedNotice, Subscription
from notify.outgoing import Fault, HttpAnswer, Unanswered
from notify.push_devices import is_signed_in
from notify.push_messages import MOST_NOTICES, Covering, pushes_for, trial_push

logger = logging.getLogger(__name__)

BACKOFFS = [timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 30, 60)]
# How long a sender holds a device. It outlasts any turn, and lets another take over from one that died.
LEASE = timedelta(minutes=2)
BATCH_TIME = timedelta(seconds=10)
# How long a service that timed out is left alone, so that its many devices do not keep other services waiting.
REST_AFTER_TIMEOUT = timedelta(minutes=1)

# Pushes take one outbound thread of a process at most. Mail keeps the other, however long a push service hangs.
_sending = threading.Lock()


def is_quiet(subscription: Subscription) -> bool:
    """Whether it is now within the person's quiet hours, in their time zone."""
    start, end = subscription.quiet_from, subscription.quiet_until
    if start is None or end is None:
        return False
    hour = timezone.localtime(timezone=ZoneInfo(subscription.user.time_zone)).hour
    return (hour - start) % 24 < (end - start) % 24


def _unpushed(device: object, user: object, since: object) -> QuerySet[Notice]:
    pushed = PushedNotice.objects.filter(Q(device=device), notice=OuterRef("pk"))
    return Notice.objects.filter(~Exists(pushed), Q(member__user=user, created_at__gte=since), seen_at=None)


def _ready_devices() -> QuerySet[PushDevice]:
    now = timezone.now()
    return PushDevice.objects.filter(ready_at__lte=now, retry_at__lte=now)


def send_due_pushes() -> None:
    """Give each device with news a turn. Those that have been failing go last."""
    if not web_push.is_available() or not _sending.acquire(blocking=False):
        return
    try:
        until = timezone.now() + BATCH_TIME
        has_news = Exists(_unpushed(OuterRef(OuterRef("pk")), OuterRef("user"), OuterRef("created_at")))
        due = _ready_devices().filter(Q(has_news) | Q(wants_test=True)).select_related("user")
        for device in due.order_by("failures", "ready_at"):
            if timezone.now() > until:
                break
            subscription = subscription_of(device.user)
            if device.wants_test or not is_quiet(subscription):
                _take_turn(device.pk, subscription)
    finally:
        _sending.release()


def _take_turn(device_id: int, subscription: Subscription) -> None:
    leased, row = timezone.now() + LEASE, PushDevice.objects.filter(pk=device_id)
    if not _ready_devices().filter(pk=device_id).update(ready_at=leased):
        return
    device = row.select_related("user").first()
    if device is None or not is_signed_in(device):
        row.delete()
        return
    try:
        _push_to(device, subscription)
    except Unanswered as unanswered:
        _note_failure(device, fault=unanswered.fault)
        if unanswered.fault is Fault.TIMEOUT:
            _rest(PushDevice.objects.filter(service=device.service), timezone.now() + REST_AFTER_TIMEOUT)
    except Exception as error:
        # The error's text is not logged, because it may quote the endpoint.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error("A push to device %s failed with %s\n%s", device_id, type(error).__name__, where)
        _note_failure(device, fault=Fault.INTERNAL)
    row.filter(ready_at=leased).update(ready_at=timezone.now())


def _push_to(device: PushDevice, subscription: Subscription) -> None:
    """Send what is due to the device, and stop at the first push that its service does not take."""
    user, members = device.user, list(memberships(device.user))
    unpushed = _unpushed(device, user, device.created_at).order_by("pk").values_list("pk", flat=True)
    new_ids = set() if is_quiet(subscription) else set(unpushed[:MOST_NOTICES])
    with translation.override(user.language or device.language or settings.LANGUAGE_CODE):
        due = pushes_for(members, new_ids, subscription.not_pushed) if new_ids else []
        if PushDevice.objects.filter(pk=device.pk, wants_test=True).update(wants_test=False):
            due.insert(0, Covering(trial_push(), frozenset()))
    # These are muted, or their move is made, or their post is gone.
    _mark_pushed(device, new_ids.difference(*(each.notice_ids for each in due)))
    for each in due:
        answer = web_push.send(device, each.push)
        if not 200 <= answer.status < 300:
            _note_refusal(device, answer)
            return
        device.failures = 0
        _unchanged(device).update(failures=0, tried_at=timezone.now(), status=answer.status, fault=None)
        _mark_pushed(device, each.notice_ids & new_ids)


def _unchanged(device: PushDevice) -> QuerySet[PushDevice]:
    """Return the device's row, unless its browser has subscribed anew since, of which an answer says nothing."""
    return PushDevice.objects.filter(pk=device.pk, endpoint=device.endpoint)


@transaction.atomic
def _mark_pushed(device: PushDevice, notice_ids: Iterable[int]) -> None:
    rows = [PushedNotice(device=device, notice_id=notice_id) for notice_id in notice_ids]
    # Its owner may have signed out meanwhile.
    if rows and PushDevice.objects.select_for_update().filter(pk=device.pk).first():
        PushedNotice.objects.bulk_create(rows, ignore_conflicts=True)


def _note_refusal(device: PushDevice, answer: HttpAnswer) -> None:
    if answer.status in (404, 410):
        _unchanged(device).delete()
        return
    _note_failure(device, status=answer.status)
    if rest := rest_asked(answer):
        # The service's own time replaces the backoff, and holds for a test too.
        _unchanged(device).update(ready_at=timezone.now() + rest, retry_at=timezone.now())


def _note_failure(device: PushDevice, *, status: int | None = None, fault: Fault | None = None) -> None:
    now, backoff = timezone.now(), BACKOFFS[min(device.failures, len(BACKOFFS) - 1)] * random.uniform(0.8, 1)
    logger.warning("%s did not take a push for device %s: %s", device.service, device.pk, status or fault)
    _unchanged(device).update(
        failures=device.failures + 1, retry_at=now + backoff, tried_at=now, status=status, fault=fault
    )


def _rest(devices: QuerySet[PushDevice], until: datetime) -> None:
    devices.filter(ready_at__lt=until).update(ready_at=until)


def forget_old_pushes() -> None:
    """Forget the marks of notices that have been seen or deleted, which are never pushed anyway."""
    PushedNotice.objects.filter(~Exists(Notice.objects.filter(pk=OuterRef("notice"), seen_at=None))).delete()
