import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="jyotisha-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

# Tests never reach a developer's own data, services or model.
for _name in [name for name in os.environ if name.startswith("JYOTISHA_") and name != "JYOTISHA_EMBEDDING_MODEL"]:
    del os.environ[_name]
os.environ.update(
    JYOTISHA_HOME=_home,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
    EMAIL_URL="consolemail://",
)
if os.environ["REDIS_URL"]:
    # Parallel test processes have a database each, and so need a Redis database each.
    _number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    os.environ["REDIS_URL"] = f"{os.environ['REDIS_URL'].rsplit('/', 1)[0]}/{_number}"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from jyotisha.settings import *  # noqa: E402, F403
from jyotisha.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Turns and jobs run on other threads, which an in-memory database would lock out.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

LANGUAGE_CODE = "en"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STREAM_BATCH_SECONDS = 0
# A test waits for its jobs, so they run in its process. The tests of the production stack start real workers.
EMBEDDED_JOBS = True
# Otherwise each test client begins by listing every static file.
WHITENOISE_AUTOREFRESH = True
