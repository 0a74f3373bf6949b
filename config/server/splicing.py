"""gzip for a page whose copies differ only in their secrets. The rest is compressed once.

The secrets are not compressed, so the size says nothing about them, and BREACH needs no padding.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # RFC 1952, with no name or time
LAST_BLOCK = b"\x03\x00"  # an empty one


def gzip_between(pieces: Sequence[bytes]) -> bytes:
    """All the pieces as one file. Every second one is a secret, of less than 64 KB."""
    blocks = [_stored(piece) if n % 2 else _deflated(piece) for n, piece in enumerate(pieces)]
    whole = b"".join(pieces)
    return b"".join(
        [HEADER, *blocks, LAST_BLOCK, struct.pack("<II", zlib.crc32(whole), len(whole))]
    )


@lru_cache(maxsize=24)
def _deflated(piece: bytes) -> bytes:
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return compressor.compress(piece) + compressor.flush(zlib.Z_FULL_FLUSH)


def _stored(piece: bytes) -> bytes:
    return struct.pack("<BHH", 0, len(piece), len(piece) ^ 0xFFFF) + piece
