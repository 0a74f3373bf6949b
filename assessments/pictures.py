"""Pictures: checked and redrawn on the way in, then known by their digest."""

import base64
import binascii
import hashlib
import re
from collections.abc import Sequence

from assessments.models import Assessment, Picture
from assessments.redrawing import DRAWING, redraw
from config.database import bulk

MAX_BYTES = 8 * 1024 * 1024
LONGEST_SIDE = 1400


class BadPicture(ValueError):
    """The message names the cause."""


def is_digest(src: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{64}", src))


def data_uri(data: bytes, media_type: str = "image/png") -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def read_picture(src: str) -> tuple[str, bytes]:
    """The media type and bytes to store for a data: URI."""
    match = re.fullmatch(r"data:[\w/+.-]*;base64,(.*)", src, re.S)
    if match is None:
        raise BadPicture("A picture must be in the file as a data: URI, or be added in the editor.")
    try:
        return redrawn(base64.b64decode(match[1]))
    except binascii.Error:
        raise BadPicture("This picture's data is damaged.") from None


def store_picture(assessment: Assessment, src: str) -> str:
    return store_redrawn(assessment, *read_picture(src))


def store_redrawn(assessment: Assessment, media_type: str, data: bytes) -> str:
    picture = new_picture(assessment, media_type, data)
    prepare_pictures([picture])()
    return picture.digest


def new_picture(assessment: Assessment, media_type: str, data: bytes) -> Picture:
    digest = hashlib.sha256(data).hexdigest()
    return Picture(assessment=assessment, digest=digest, media_type=media_type, data=data)


def prepare_pictures(pictures: Sequence[Picture]) -> bulk.BulkWrite:
    return bulk.upsert(Picture, pictures, ["assessment", "digest"], overwrite=False)


def find_picture(digest: str) -> Picture | None:
    return Picture.objects.filter(digest=digest).first()


def redrawn(data: bytes, side: int = LONGEST_SIDE, *, lossy: bool = False) -> tuple[str, bytes]:
    """The media type and bytes of the picture, turned upright, shrunk and stripped of metadata."""
    if len(data) > MAX_BYTES:
        raise BadPicture(f"This picture is larger than {MAX_BYTES // 2**20} MB.")
    outcome = DRAWING.call(redraw, data, side, lossy=lossy)
    if isinstance(outcome, str):
        raise BadPicture(outcome)
    return outcome
