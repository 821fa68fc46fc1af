"""Shrinking a large AVIF photo with FFmpeg, straight from its decoder's planes.

Pillow would add two copies of it in RGB at full size. It still reads the rest of the file: size, orientation, profile.
PyAV is imported when it is first needed, because it takes 20 MB and most sites never see such a photo.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any

from PIL import Image

# Up to this many pixels, Pillow decodes any AVIF in little enough memory.
SMALL_PIXELS = 12_000_000
# The colour matrices that FFmpeg converts, by their numbers in ITU-T H.273.
_USUAL_MATRICES = (0, 1, 2, 4, 5, 6, 7, 9)
# Two flags in the third byte of an AV1 configuration record.
_OVER_8_BITS, _HALF_HEIGHT_CHROMA = 0x40, 0x04


def can_shrink(opened: Image.Image, upload: bytes) -> bool:
    """Whether this still image is a large AVIF that is opaque, in one piece, and decoded to 3 bytes a pixel at most."""
    if opened.format != "AVIF" or opened.has_transparency_data or opened.width * opened.height <= SMALL_PIXELS:
        return False
    import av

    # FFmpeg does not open every layout of file that Pillow does.
    with suppress(av.FFmpegError), _main_picture(upload) as stream:
        if stream is not None and (stream.width, stream.height) == opened.size:
            flags = stream.codec_context.extradata[2]
            is_compact = bool(flags & _HALF_HEIGHT_CHROMA) or not flags & _OVER_8_BITS
            return is_compact and stream.codec_context.colorspace in _USUAL_MATRICES
    return False


def shrink(upload: bytes, size: tuple[int, int]) -> Image.Image:
    """Return the picture at this size, in RGB. It is not yet turned upright."""
    (plane,) = _shrunk_frame(upload, size).planes
    return Image.frombytes("RGB", size, bytes(plane), "raw", "RGB", plane.line_size)


def _shrunk_frame(upload: bytes, size: tuple[int, int]) -> Any:
    """Decode and scale the picture. The decoder's memory is freed on return, before the result is copied."""
    with _main_picture(upload) as stream:
        decoder = stream.codec_context
        # Decode no more than the stated size, with padded rows. Leave out film grain, which takes a second copy.
        decoder.options = {"max_pixels": str((stream.width + 64) * stream.height), "export_side_data": "film_grain"}
        # Each further thread would take memory of its own.
        decoder.thread_count = 1
        return next(stream.container.decode(stream)).reformat(*size, "rgb24", interpolation="LANCZOS", threads=1)


@contextmanager
def _main_picture(upload: bytes) -> Iterator[Any]:
    """Yield the stream of the file's main picture, or None if that is a grid of tiles."""
    import av

    # With no decoder allowed, opening does not decode the whole picture to learn about it.
    with av.open(BytesIO(upload), format="mp4", options={"codec_whitelist": "none"}, metadata_errors="ignore") as file:
        yield next((each for each in file.streams.video if av.stream.Disposition.default in each.disposition), None)
