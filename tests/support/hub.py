"""Real, tiny models, and a loopback hub that offers them under the built-in model's names."""

import hashlib
import os
from functools import cache
from pathlib import Path

import pytest

from config.llm.builtin.catalogue import EMBEDDER, WRITER, can_run
from tests.support import programs
from tests.support.service import Service

TINY = "HuggingFaceTB/SmolLM2-135M-Instruct"
NO_TENSORS = (2).to_bytes(8, "little") + b"{}"


@cache
def weights(repository):
    """The publisher's files, which the hub's own client keeps between runs."""
    if not os.environ.get("FORMWRIGHT_TEST_MODELS"):
        pytest.skip("Set FORMWRIGHT_TEST_MODELS=1 to download two small models (750 MB)")
    programs.need("xllamacpp", can_run(), "use x86-64 Linux or Apple silicon")
    from huggingface_hub import snapshot_download

    names = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    return Path(snapshot_download(repository, allow_patterns=names))


@cache
def gguf_of(repository):
    from django.conf import settings

    from config.llm.builtin.converting import convert

    path = Path(os.environ.get("FORMWRIGHT_DATA_DIR", settings.DATA_DIR), repository[-8:] + ".gguf")
    convert(weights(repository), path, lambda share: None)
    return path


class Hub(Service):
    """`files` has each path's content. `breaks` lists after how many bytes downloads are cut."""

    def __init__(self, files):
        super().__init__(self._answer)
        self.files, self.breaks = files, []
        self.digests = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}

    def _answer(self, sent):
        data = self.files.get(sent.path)
        if data is None:
            return 403, {"error": "Not served here"}
        start = int(sent.headers.get("range", "bytes=0-")[6:-1])
        headers = {"Content-Length": len(data) - start, "ETag": f'"{self.digests[sent.path]}"'}
        end = start + self.breaks.pop(0) if self.breaks and sent.method == "GET" else None
        return 206 if "range" in sent.headers else 200, [memoryview(data)[start:end]], headers


def path_of(repository, name):
    return f"/{repository}/resolve/main/{name}"


def publishers_files():
    """As a hub with no ready-made file has them."""
    files = {}
    for source, folder in ((WRITER, weights(TINY)), (EMBEDDER, weights(EMBEDDER.repository))):
        for name in source.files:
            own = folder / name.replace("-00001-of-00002", "")
            files[path_of(source.repository, name)] = (
                own.read_bytes() if own.exists() else NO_TENSORS
            )
    return files
