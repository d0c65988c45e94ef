import gc
from pathlib import Path

import environ
from platformdirs import user_data_path

# Python's default collects so often that it slows every process. Any rarer, and dead cycles hold tens of megabytes.
gc.set_threshold(20_000, 2, 5)

env = environ.Env()

HOME = Path(env.str("JYOTISHA_HOME", "") or user_data_path("jyotisha")).expanduser()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

PRODUCTION = env.bool("JYOTISHA_PRODUCTION", False)
DEBUGGING = env.bool("JYOTISHA_DEBUG", False) and not PRODUCTION
