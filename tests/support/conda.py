"""Programs from conda-forge, for tests that need a newer one than Debian has."""

import subprocess

from . import programs


def install(package, folder):
    """Installs a package in a new folder, and returns the folder that its programs are in."""
    argv = [programs.require("micromamba"), "create", "--yes", "--quiet", "-p", folder, "-c", "conda-forge", package]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "bin"
