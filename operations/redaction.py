"""The log formatter, which removes secrets from every line, whichever library wrote it."""

import logging
import re
from typing import Any

from campaign.outages import is_from_full_disk, is_outage

# In a path, the segment after one of these is a secret key.
_LINKS = "setup|join|confirm|unsubscribe|bcdice"
# Each pattern's first group is kept, and the rest of its match is replaced.
_SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(://[^\s:/]*:)\S*(?=@)",
        # All of a webhook's address but its host.
        r"(https?://[^\s/?]+[/?])[^\s'\"]+",
        rf"((?:/|%2F)(?:{_LINKS})(?:/|%2F)(?:fv_)?)[\w-]++(?!\.py\b)",
        r"(\?)[\w%.-]+=[^\s'\"]*",
        r"(fv_|whsec_)[\w+/=-]{20,}",
        r"(Bearer\s+)[^\s'\"]+",
        r"(password=)(?:'[^']*'|\S+)",
        # PostgreSQL quotes the values of a row that it refuses.
        r"(DETAIL: +(?:Key \([^)]*\)=|Failing row contains )).*",
    )
]


class WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in _SECRETS:
            line = secret.sub(r"\1…", line)
        return line

    def formatException(self, ei: Any) -> str:
        """Give one line, not a traceback, for a full disk or a database outage, in which everything fails alike."""
        _kind, error, _traceback = ei
        if is_from_full_disk(error):
            return f"The disk is full: {error}"
        return f"The database is unavailable: {error}" if is_outage(error) else super().formatException(ei)
