from pathlib import Path

from jyotisha.llm.methods import MethodRegistry

METHODS = MethodRegistry(Path(__file__).parent)
