"""A picture keeps its bytes, because encoding it at every move would wear it out. So it must be pixels and no more."""

from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image

from campaign.images import LARGEST_FILE, MOST_STORED_PIXELS
from fleetvoyage import bundles

_FRAME_CHUNKS = (b"ALPH", b"VP8 ", b"VP8L")
# An animation's frame begins with its place, size and duration.
_FRAME_HEADER = 16


def read_picture(bundle: bundles.Reader, name: str, size: tuple[int, int]) -> bytes:
    with bundle.open(name) as file:
        content = file.read(LARGEST_FILE)
    if bundle.size_of(name) > LARGEST_FILE or not is_as_stored(content, size):
        raise bundles.damaged(_("%(name)s is not a picture as the site stores them.") % {"name": name})
    return content


def is_as_stored(content: bytes, size: tuple[int, int]) -> bool:
    return _holds_only_pixels(content) and _decodes_to(content, size)


def _holds_only_pixels(content: bytes) -> bool:
    if content[:4] + content[8:12] != b"RIFFWEBP" or int.from_bytes(content[4:8], "little") != len(content) - 8:
        return False
    return _holds_only(content[12:], [b"VP8X", b"ANIM", b"ANMF", *_FRAME_CHUNKS])


def _holds_only(chunks: bytes, unused: list[bytes]) -> bool:
    """Whether these are all chunks of the given kinds. Only an animation's frames may repeat."""
    at = 0
    while (kind := chunks[at : at + 4]) in unused:
        length = int.from_bytes(chunks[at + 4 : at + 8], "little")
        if kind != b"ANMF":
            unused.remove(kind)
        elif not _holds_only(chunks[at + 8 + _FRAME_HEADER : at + 8 + length], list(_FRAME_CHUNKS)):
            return False
        at += 8 + length + length % 2
    return at == len(chunks)


def _decodes_to(content: bytes, size: tuple[int, int]) -> bool:
    try:
        with Image.open(BytesIO(content), formats=["WEBP"]) as image:
            if image.size != size or image.width * image.height > MOST_STORED_PIXELS:
                return False
            image.load()
    except Exception:  # Pillow's decoders report damage with many kinds of exception.
        return False
    return True
