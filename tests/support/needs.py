import os

import pytest


def missing(reason):
    """Skip for want of something that this machine lacks. CI has everything, so there it fails."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip: {reason}")
    pytest.skip(reason)
