import socket
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from unittest import mock

import pytest
from aiosmtpd.controller import Controller

from notify import notices, tasks


class Clock:
    """Only `datetime.now` is replaced, so that the defaults of models follow it too."""

    def __init__(self):
        self.moment = datetime(2031, 4, 1, 3, tzinfo=UTC)

    def now(self, tz=None):
        self.moment += timedelta(microseconds=1)
        return self.moment

    def passes(self, **time):
        """Let time pass, and run everything that the schedule would."""
        self.moment += timedelta(**time)
        tasks.watch_the_clocks()
        notices.catch_up()
        tasks.follow_logs()
        tasks.send_mail()


@pytest.fixture(autouse=True)
def clock():
    fake = Clock()

    class StandsForDatetime(type):
        now = fake.now

        def __instancecheck__(cls, value):
            return isinstance(value, datetime)

    with mock.patch("django.utils.timezone.datetime", StandsForDatetime("datetime", (), {})):
        yield fake


class Postbox:
    """An SMTP server's handler. Each of `refusals` answers one recipient."""

    def __init__(self):
        self.received, self.refusals = [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.pop(0) if self.refusals else "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.recipients, message.raw = envelope.rcpt_tos, envelope.content
        self.received.append(message)
        return "250 OK"

    def take(self):
        taken, self.received = self.received, []
        return taken


@pytest.fixture
def postbox(settings):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    box = Postbox()
    server = Controller(box, hostname="127.0.0.1", port=port, server_hostname="localhost", ready_timeout=30)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.MAIL_ENABLED, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", port
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = "https://voyage.example.org", "noreply@voyage.example.org"
    yield box
    server.stop()
