"""Web Push: a request (RFC 8030), encrypted for one browser (RFC 8291) and signed by the site (RFC 8292)."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from py_vapid import Vapid

from notify import outgoing
from notify.models import PushDevice
from rules import Refusal

# How long the push service keeps a push for a device that is switched off.
TTL_SECONDS = 7 * 24 * 60 * 60
TOKEN_HOURS = 12
# JSON spends at most 6 bytes on a character, so these stay well within the 3,993 bytes that 4,096 can carry encrypted.
TITLE_CHARACTERS = 100
BODY_CHARACTERS = 300

_CURVE = ec.SECP256R1()
_POINT_BYTES, _AUTH_BYTES = 65, 16


@dataclass(frozen=True)
class Push:
    title: str
    body: str
    # The page that a tap opens.
    path: str
    # A later push with the same topic replaces this one, at the push service and on the screen.
    topic: str
    is_urgent: bool = False


def is_available() -> bool:
    """Whether the site can push. Browsers subscribe only on a page that came over HTTPS."""
    return bool(settings.SITE_URL.startswith("https://") and not settings.DEMO)


def _signing_key() -> ec.EllipticCurvePrivateKey:
    """Derive the VAPID key from the site's secret key, which every process shares and every backup holds."""
    number = int.from_bytes(salted_hmac("web push signing key", "", algorithm="sha512").digest())
    return ec.derive_private_key(number % (_CURVE.group_order - 1) + 1, _CURVE)


def public_key() -> str:
    """Return the key to which a browser restricts its subscription."""
    return urlsafe_base64_encode(
        _signing_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )


def require_sound_keys(p256dh: str, auth: str) -> None:
    """Refuse a subscription unless its key is an uncompressed point on P-256, and its secret has the right length."""
    try:
        point = urlsafe_base64_decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
        is_sound = len(point) == _POINT_BYTES and len(urlsafe_base64_decode(auth)) == _AUTH_BYTES
    except ValueError:
        is_sound = False
    if not is_sound:
        raise bad_subscription()


def bad_subscription() -> Refusal:
    return Refusal("bad_subscription", _("This browser gave a subscription that the site cannot send to."))


def origin_of(endpoint: str) -> str:
    url = httpx.URL(endpoint)
    return f"{url.scheme}://{url.netloc.decode()}"


def plaintext_of(push: Push) -> bytes:
    """Return what the service worker reads."""
    shown = {"title": shortened(push.title, TITLE_CHARACTERS), "body": shortened(push.body, BODY_CHARACTERS)}
    return json.dumps({**shown, "path": push.path, "tag": push.topic}, ensure_ascii=False).encode()


def shortened(text: str, characters: int) -> str:
    """Cut text to this many code points. Django's `truncatechars` would let any number of combining marks through."""
    return text if len(text) <= characters else f"{text[: characters - 1]}…"


def send(device: PushDevice, push: Push) -> outgoing.HttpAnswer:
    """Hand a push to the device's push service. With no answer it raises `Unanswered`."""
    body = http_ece.encrypt(
        plaintext_of(push),
        private_key=ec.generate_private_key(_CURVE),
        dh=urlsafe_base64_decode(device.p256dh),
        auth_secret=urlsafe_base64_decode(device.auth),
        version="aes128gcm",
    )
    # The service reads this header, so it is a hash that tells it nothing, and that differs between devices.
    topic = hashlib.sha256(f"{device.auth}.{push.topic}".encode()).hexdigest()[:32]
    hour = int(timezone.now().timestamp()) // 3600
    headers = {
        "Authorization": _authorization(device.service, settings.SITE_URL, hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(TTL_SECONDS),
        "Topic": topic,
        "Urgency": "high" if push.is_urgent else "normal",
        "User-Agent": "FleetVoyage",
    }
    return outgoing.post(device.endpoint, body, headers)


@lru_cache(maxsize=32)
def _authorization(service: str, site: str, hour: int) -> str:
    """Sign a token for one push service. It is used for the whole hour, so that the service can cache its check."""
    claims = {"aud": service, "sub": site, "exp": (hour + TOKEN_HOURS) * 3600}
    # The strict check of `sub` refuses an address with a port, which the standard allows.
    return str(Vapid(_signing_key(), conf={"no-strict": True}).sign(claims)["Authorization"])
