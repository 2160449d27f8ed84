"""Programs that some tests need, and that pip cannot install."""

import os
import shutil

import pytest


def require(*names):
    """The first of these that is installed. Without one the test is skipped, except in CI, where it fails."""
    for name in names:
        if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
            return found
    return missing(f"needs {' or '.join(names)}, which is not installed")


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
