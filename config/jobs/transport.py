"""Kombu's filesystem transport, made safe for several producers.

The stock one creates a message's file before writing it, so a worker can read half a message and
die. Here a file is written first and then renamed into its queue, and a damaged one is dropped.
"""

import contextlib
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # No broadcasts are sent, so bindings can stay in memory instead of in shared files.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    @property
    def data_folder_in(self) -> Path:
        folder = Path(self.transport_options["folder"])
        folder.mkdir(exist_ok=True)
        return folder

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        name = f"{time.time_ns()}_{uuid.uuid4().hex}"
        unfinished = self.data_folder_in / f"{name}.part"
        unfinished.write_text(dumps(payload), encoding="utf-8")
        unfinished.rename(unfinished.with_name(f"{name}.{queue}.msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(self.data_folder_in.glob(f"*.{queue}.msg")):
            with contextlib.suppress(OSError, ValueError):
                data = path.read_bytes()
                path.unlink()  # of two workers that read it, only one can do this
                message = loads(data)
                if isinstance(message, dict) and "properties" in message:
                    return message
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
