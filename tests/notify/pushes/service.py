"""A push service on loopback, and the browsers subscribed to it. Both follow the RFCs, and use no Web Push library."""

import hmac
import json
import os
import re
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SITE = "https://voyage.example.org"
SUBSCRIPTION = "/accounts/notifications/subscription/"
P256 = ec.SECP256R1()


def decoded(text):
    return urlsafe_b64decode(text + "==")


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def point_of(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, key, auth):
    """RFC 8291, sections 3.4 and 4."""

    def mac(secret, data):
        return hmac.digest(secret, data, "sha256")

    salt, record_size, key_length, sender, record = body[:16], body[16:20], body[20], body[21:86], body[86:]
    assert key_length == 65
    assert len(record) < int.from_bytes(record_size)
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(P256, sender))
    material = mac(mac(auth, shared), b"WebPush: info\0" + point_of(key) + sender + b"\1")
    random_key = mac(salt, material)
    content_key = mac(random_key, b"Content-Encoding: aes128gcm\0\1")[:16]
    nonce = mac(random_key, b"Content-Encoding: nonce\0\1")[:12]
    padded = AESGCM(content_key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded[-1] == 2
    return padded[:-1]


def verified(authorization):
    """RFC 8292, section 3: return the claims and the key that signed them."""
    header, claims, signature, key = re.fullmatch(
        r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)", authorization
    ).groups()
    assert json.loads(decoded(header)) == {"typ": "JWT", "alg": "ES256"}
    raw = decoded(signature)
    assert len(raw) == 64
    ec.EllipticCurvePublicKey.from_encoded_point(P256, decoded(key)).verify(
        encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
        f"{header}.{claims}".encode(),
        ec.ECDSA(hashes.SHA256()),
    )
    return json.loads(decoded(claims)), key


@dataclass
class Request:
    path: str
    headers: Message
    body: bytes
    status: int


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if service.hangs:
            service.hanging.set()
            service.released.wait(30)
            return
        status, headers = service.answers.pop(0) if service.answers else (201, {})
        service.requests.append(Request(self.path, self.headers, body, status))
        self.send_response(status)
        for name, value in {"Content-Length": 0, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    """Each of `answers` answers one request, and the rest are taken."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answers, self.hangs = [], [], False
        self.hanging, self.released = threading.Event(), threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"


@contextmanager
def running_service(settings):
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        settings.WEBHOOK_PRIVATE_HOSTS = {*settings.WEBHOOK_PRIVATE_HOSTS, ("127.0.0.1", service.server_port)}
        settings.SITE_URL = SITE
        try:
            yield service
        finally:
            service.released.set()
            service.shutdown()


class Phone:
    """A browser with a subscription at the service. `client` is its sign-in."""

    def __init__(self, service, client=None):
        self.service, self.client, self.path = service, client, f"/push/{encoded(os.urandom(15))}"
        self.key, self.auth = ec.generate_private_key(P256), os.urandom(16)
        self.endpoint = service.origin + self.path
        self.keys = {"p256dh": encoded(point_of(self.key)), "auth": encoded(self.auth)}

    def subscribe(self, **changes):
        agent = "Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"
        sent = {"endpoint": self.endpoint, **self.keys, **changes}
        return self.client.post(SUBSCRIPTION, sent, headers={"User-Agent": agent, "Accept-Language": "en"})

    @property
    def requests(self):
        return [request for request in self.service.requests if request.path == self.path]

    def take(self):
        """Return the pushes that the service has taken since the last call, decrypted."""
        own = self.requests
        self.service.requests[:] = [request for request in self.service.requests if request.path != self.path]
        return [json.loads(decrypt(each.body, self.key, self.auth)) for each in own if each.status == 201]
