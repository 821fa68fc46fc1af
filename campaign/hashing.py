import hashlib


def hashed(token: str) -> str:
    """How a long random token is stored."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
