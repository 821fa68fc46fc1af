from contextlib import contextmanager

import pytest

from rules import Refusal


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
