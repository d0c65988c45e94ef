import json

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from jyotisha.llm import embeddings

WORDS = ["[UNK]", "red", "green", "blue", "cat", "dog", "fish"]
WIDTH = 16


def _random_weights():
    random = np.random.default_rng(0)
    shapes = {f"embeddings.{name}_embeddings.weight": (128, WIDTH) for name in ("word", "position", "token_type")}
    for name in ("self.query", "self.key", "self.value", "output.dense"):
        shapes |= _dense(f"attention.{name}")
    shapes |= _dense("intermediate.dense") | _dense("output.dense")
    weights = {name: random.normal(0, 1 if "word" in name else 0.1, shape) for name, shape in shapes.items()}
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        weights |= {f"{name}.LayerNorm.weight": np.ones(WIDTH), f"{name}.LayerNorm.bias": np.zeros(WIDTH)}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _dense(name):
    return {f"encoder.layer.0.{name}.weight": (WIDTH, WIDTH), f"encoder.layer.0.{name}.bias": (WIDTH,)}


@pytest.fixture
def tiny_model(tmp_path, settings, monkeypatch):
    """A folder with a one-layer model, selected in the settings. The guide's classifiers are not trained for it."""
    folder = tmp_path / "model"
    folder.mkdir()
    config = {"model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(_random_weights(), folder / "model.safetensors")
    settings.EMBEDDING_MODEL = str(folder)
    settings.JYOTISHA_HOME = tmp_path
    monkeypatch.setattr(embeddings, "_warm_ups", [])
    monkeypatch.setattr(embeddings, "_models", {})
    return folder
