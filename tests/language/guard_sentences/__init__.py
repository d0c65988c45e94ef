"""Model-written, model-labelled sentences, one a line."""

from pathlib import Path


def sentences(name):
    return Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
