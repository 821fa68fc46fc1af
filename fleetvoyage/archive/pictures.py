"""A picture keeps its bytes, because encoding it at every move would wear it out. So it must be pixels and no more."""

from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image

from fleetvoyage import bundles

LARGEST_FILE = 16 * 1024 * 1024
_LONGEST_SIDE = 1600
_PIXEL_CHUNKS = (b"VP8X", b"ALPH", b"VP8 ", b"VP8L")


def read_picture(bundle: bundles.Reader, name: str, size: tuple[int, int]) -> bytes:
    with bundle.open(name) as file:
        content = file.read(LARGEST_FILE)
    if bundle.size_of(name) > LARGEST_FILE or not (_holds_only_pixels(content) and _decodes_to(content, size)):
        raise bundles.damaged(_("%(name)s is not a picture as the site stores them.") % {"name": name})
    return content


def _holds_only_pixels(content: bytes) -> bool:
    if content[:4] + content[8:12] != b"RIFFWEBP" or int.from_bytes(content[4:8], "little") != len(content) - 8:
        return False
    at, unused = 12, list(_PIXEL_CHUNKS)
    while content[at : at + 4] in unused:
        unused.remove(content[at : at + 4])
        length = int.from_bytes(content[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
    return at == len(content)


def _decodes_to(content: bytes, size: tuple[int, int]) -> bool:
    try:
        with Image.open(BytesIO(content), formats=["WEBP"]) as image:
            if image.size != size or max(size) > _LONGEST_SIDE:
                return False
            image.load()
    except Exception:  # Pillow's decoders report damage with many kinds of exception.
        return False
    return True
