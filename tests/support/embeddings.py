from jyotisha.llm import embeddings
from jyotisha.problems import Problem
from tests.support.needs import missing


def require_embedding_model():
    """Wait for the real model, which is downloaded on first use."""
    try:
        return embeddings.wait_until_ready()
    except Problem as problem:
        missing(problem.message)
