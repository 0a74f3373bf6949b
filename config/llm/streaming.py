"""Reading a streamed reply on a thread of its own, so that one which stalls can be given up."""

import queue
import threading
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Any

from config.llm.replies import without_thinking

SECONDS_BETWEEN_LOOKS = 0.5
_END = object()


class Stream:
    def __init__(self, start: Callable[[], Iterable[Any]]) -> None:
        self.chunks: list[Any] = []
        self.text = ""
        self._start = start
        self._arrived: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._abandoned = threading.Event()

    def follow(self, on_text: Callable[[str], None], patience: float, opening: str = "") -> None:
        """Raises TimeoutError once nothing has been written or thought for `patience` seconds.
        `opening` is what the model is known to have begun with, unsent."""
        threading.Thread(target=self._read, name="stream", daemon=True).start()
        moved_at = monotonic()
        try:
            while (chunk := self._next()) is not _END:
                if chunk is not None and self._take(chunk):
                    moved_at = monotonic()
                elif monotonic() - moved_at > patience:
                    raise TimeoutError
                on_text(without_thinking(opening + self.text))
        finally:
            self._abandoned.set()

    def _next(self) -> Any:
        try:
            arrived = self._arrived.get(timeout=SECONDS_BETWEEN_LOOKS)
        except queue.Empty:
            return None
        if isinstance(arrived, Exception):
            raise arrived
        return arrived

    def _take(self, chunk: Any) -> bool:
        """Whether it held any words."""
        self.chunks.append(chunk)
        delta = chunk.choices[0].delta if chunk.choices else None
        self.text += (written := getattr(delta, "content", None) or "")
        return bool(written or getattr(delta, "reasoning_content", None))

    def _read(self) -> None:
        try:
            chunks = self._start()
            for chunk in chunks:
                if self._abandoned.is_set():  # closing the connection stops the model writing
                    getattr(chunks, "completion_stream").close()  # noqa: B009
                    break
                self._arrived.put(chunk)
            self._arrived.put(_END)
        except Exception as error:
            self._arrived.put(error)
