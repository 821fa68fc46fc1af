"""Reading a request's JSON."""

import re
from io import BytesIO
from itertools import islice
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from rest_framework.parsers import BaseParser, JSONParser

_KEY_OR_VALUE = re.compile(rb'"(?>[^"\\]++|\\.)*+"?|[\[{]|[^\s"\[\]{},:]++', re.DOTALL)


class JsonBody(BaseParser):
    """The framework's own parser would be held to the size of a form, which has no room for a picture."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        body = stream.read()
        # Counted unparsed: a value of two bytes can cost a query, or a kilobyte of errors.
        if next(islice(_KEY_OR_VALUE.finditer(body), settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, None), None):
            raise TooManyFieldsSent
        return JSONParser().parse(BytesIO(body), media_type, parser_context)
