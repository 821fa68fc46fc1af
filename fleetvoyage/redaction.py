"""Django logs the path of a request that fails, and a BCDice-API path holds a key."""

import logging
import re

_TOKEN = re.compile(r"fv_[\w-]{20,}")


class WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("fv_…", super().format(record))
