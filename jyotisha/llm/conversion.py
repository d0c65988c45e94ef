"""`python -m jyotisha.llm.conversion MODEL FOLDER` makes the files that an `Encoder` maps."""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from safetensors import safe_open

from jyotisha.llm.encoder import GRAPH, VOCABULARY, WEIGHTS_FILE, open_session
from jyotisha.llm.encoder_graph import write_graph
from jyotisha.llm.vocabulary import write_vocabulary


def convert(model: Path, converted: Path) -> None:
    config = json.loads((model / "config.json").read_text(encoding="utf-8"))
    file = safe_open(model / WEIGHTS_FILE, framework="numpy")
    weights = {name: file.get_tensor(name).astype(np.float32, copy=False) for name in set(file.keys()) - {VOCABULARY}}
    converted.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=converted.parent) as scratch:
        plain, made = Path(scratch) / GRAPH, Path(scratch) / "made"
        made.mkdir()
        write_graph(config, weights, plain)
        open_session(plain, made / GRAPH)
        write_vocabulary(model / "tokenizer.json", made)
        with suppress(OSError):  # Another process was quicker, and its copy is the one to share.
            made.rename(converted)


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
