"""Read the operator's variables into settings, refusing a malformed one by name."""

import os
from dataclasses import dataclass
from email.utils import parseaddr
from operator import methodcaller
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from operations.datafolder import DATABASE

DEMO_SWITCH = "FLEET_VOYAGE_DEMO"
REQUEST_THREADS = 8
JOB_THREADS = 2
OUTBOUND_THREADS = 2
JOB_QUEUE = "celery"
OUTBOUND_QUEUE = "outbound"
LOCK_WAIT_SECONDS = 30
SQLITE_PRAGMAS = (
    # A checkpoint after a commit could meet another write: see `operations.checkpoints`.
    "PRAGMA wal_autocheckpoint=0; PRAGMA journal_mode=WAL; PRAGMA journal_size_limit=4000000; "
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
)
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def database(data_dir: Path) -> dict[str, Any]:
    url = _url("DATABASE_URL", "postgres", "postgresql")
    if url is None:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / DATABASE,
            "OPTIONS": {
                # A deferred transaction that later writes fails at once instead of waiting its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": LOCK_WAIT_SECONDS,
                "init_command": SQLITE_PRAGMAS,
            },
        }
    config: dict[str, Any] = environ.Env.db_url_config(os.environ["DATABASE_URL"].strip())
    pool = {
        "min_size": 1,
        "max_size": REQUEST_THREADS + JOB_THREADS + OUTBOUND_THREADS + 2,
        "timeout": 10,
        # The pool would double its pause between attempts for five minutes. Starting over keeps the pause short.
        "reconnect_timeout": 2,
        "reconnect_failed": methodcaller("check"),
    }
    # Without keepalive probes, a query to a server that has vanished waits for two hours.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
    config["OPTIONS"] = {**timeouts, "tcp_user_timeout": 60_000, **config.get("OPTIONS", {}), "pool": pool}
    config["ENGINE"] = "operations.postgresql"
    return config


def redis_url() -> str:
    return os.environ["REDIS_URL"].strip() if _url("REDIS_URL", "redis", "rediss") else ""


def log_level() -> str:
    level = os.environ.get("LOG_LEVEL", "").strip().upper() or "WARNING"
    if level not in ("INFO", "WARNING"):
        raise ImproperlyConfigured("LOG_LEVEL must be info or warning")
    return level


def requests_per_minute() -> int:
    value = os.environ.get("REQUESTS_PER_MINUTE", "").strip() or "600"
    if not (value.isascii() and value.isdecimal() and len(value) < 10):
        raise ImproperlyConfigured("REQUESTS_PER_MINUTE must be a whole number, or 0 for no limit")
    return int(value)


def site_url() -> str:
    """Return the site's origin as a browser sends it: in lower case, with no default port and no final slash."""
    url = _url("SITE_URL", "https", "http")
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ImproperlyConfigured("SITE_URL must be a host with no path, such as https://voyage.example.org")
    try:
        host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    except UnicodeError:
        raise ImproperlyConfigured("SITE_URL has a malformed host") from None
    port = "" if url.port in (None, 443 if url.scheme == "https" else 80) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


@dataclass(frozen=True)
class MailServer:
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    scheme: str = "smtp"
    sender: str = ""


def mail_server(site: str) -> MailServer:
    """Read EMAIL_URL and EMAIL_FROM. The host is empty if the site sends no mail."""
    url = _url("EMAIL_URL", *_SMTP_PORTS)
    if url is None:
        return MailServer()
    if not url.hostname or url.path.strip("/") or url.query or url.fragment:
        raise ImproperlyConfigured("EMAIL_URL must be a host with no path, such as smtp+tls://name:secret@example.org")
    if not site:
        raise ImproperlyConfigured("EMAIL_URL needs SITE_URL, because mail links to the site")
    sender = os.environ.get("EMAIL_FROM", "").strip() or f"Fleet Voyage <noreply@{urlsplit(site).hostname}>"
    if not sender.isprintable() or not all(parseaddr(sender)[1].partition("@")):
        raise ImproperlyConfigured("EMAIL_FROM must be an address, such as Fleet Voyage <voyage@example.org>")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return MailServer(url.hostname, url.port or _SMTP_PORTS[url.scheme], user, password, url.scheme, sender)


def private_hosts() -> set[tuple[str, int | None]]:
    """Return the private hosts that webhooks may reach, each with its port, or None for any port."""
    hosts = set()
    for entry in os.environ.get("WEBHOOK_PRIVATE_HOSTS", "").replace(",", " ").split():
        try:
            url = urlsplit(f"//{entry}")
            if not url.hostname or url.netloc != entry or url.username or "*" in entry:
                raise ValueError
            hosts.add((url.hostname.encode("idna").decode(), url.port))
        except ValueError:
            raise ImproperlyConfigured("WEBHOOK_PRIVATE_HOSTS must list hosts, such as bot.lan,10.0.0.5:8080") from None
    return hosts


def _url(name: str, *schemes: str) -> SplitResult | None:
    """Parse a variable that holds a URL. Errors never quote the value, because it may hold a password."""
    value = os.environ.get(name, "").strip()
    if not value:
        return None
    try:
        url = urlsplit(value)
        url.port  # noqa: B018 - parsed, and so checked, only when read
    except ValueError:
        raise ImproperlyConfigured(f"{name} has a malformed host or port") from None
    if url.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with " + " or ".join(f"{scheme}://" for scheme in schemes))
    return url
