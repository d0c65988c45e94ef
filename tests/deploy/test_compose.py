from pathlib import Path

import yaml

from jyotisha.ops import stack

COMPOSE = Path(__file__).parents[2] / "deploy/compose.yaml"


def test_compose_runs_the_workers_as_the_tested_stack_does():
    services = yaml.safe_load(COMPOSE.read_text())["services"]
    assert services["celery"]["command"].split() == stack.CELERY_WORKER
    assert services["scoring"]["command"].split() == stack.SCORING_WORKER
    assert services["continuation"]["command"] == stack.CONTINUATION_WORKER
