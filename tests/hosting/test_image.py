"""The Dockerfile, built and run by Buildah, which needs no Docker engine.

No image is pulled. The base is a stand-in for the one that the Dockerfile names: a minimal Debian with its own Python.
"""

import json
import os
import shutil
import signal
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.contract import ROOT
from tests.support.processes import Server, until

USER = 10001
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Buildah:
    def __init__(self, folder):
        self.command = [programs.require("buildah"), "--storage-driver=vfs"]
        self.command += [f"--root={folder}/images", f"--runroot={folder}/run"]

    def __call__(self, *arguments):
        return run(*self.command, *arguments)

    def in_container(self, container, *options):
        """The start of a command line that runs a program in the container, as the image's user."""
        return [*self.command, "run", "--isolation=chroot", *options, container, "--"]


def add_base(buildah, archive):
    run(
        programs.require("mmdebstrap"),
        "--variant=essential",
        "--include=python3-pip,python-is-python3,passwd,ca-certificates,libstdc++6",
        "--dpkgopt=force-unsafe-io",
        "--dpkgopt=path-exclude=/usr/lib/python3*/EXTERNALLY-MANAGED",
        "--dpkgopt=path-exclude=/usr/share/doc/*",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        "bookworm",
        archive,
    )
    container = buildah("from", "scratch")
    buildah("add", "--quiet", container, archive, "/")
    buildah("config", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin", container)
    named = (ROOT / "Dockerfile").read_text().split()[1]
    buildah("commit", "--quiet", "--rm", container, f"docker.io/library/{named}")


@pytest.fixture
def buildah(tmp_path):
    """Buildah, with the Dockerfile built as `spoons`."""
    folder = tmp_path / "buildah"
    folder.mkdir()
    buildah = Buildah(folder)
    add_base(buildah, folder / "base.tar")
    trust_as_this_machine = f"--volume={ssl.get_default_verify_paths().cafile or CERTIFICATES}:{CERTIFICATES}:ro"
    options = ("--isolation=chroot", "--pull-never", "--format=docker", trust_as_this_machine)
    buildah("build", *options, "--tag=spoons", ROOT)
    yield buildah
    shutil.rmtree(folder)


def descendants(pid):
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, children.read_text().split()):
            yield child
            yield from descendants(child)


class Container(Server):
    """Each start makes a new container of the image, so only the volume carries anything over."""

    def __init__(self, folder, buildah):
        super().__init__(folder)
        self.buildah = buildah
        self.config = json.loads(buildah("inspect", "--type=image", "spoons"))["Docker"]["config"]
        self.volume = self.folder / "volume"

    def start(self):
        container = self.buildah("from", "--pull-never", "spoons")
        if not self.volume.exists():  # Docker makes a new volume from the image's folder, owner included.
            run("cp", "-a", f"{self.buildah('mount', container)}/data", self.volume)
        self.inside = self.buildah.in_container(container, f"--volume={self.volume}:/data", f"--env=PORT={self.port}")
        self.command = [*self.inside, *self.config["Cmd"]]
        super().start()
        processes = (Path(f"/proc/{pid}") for pid in descendants(self.process.pid))
        self.master, self.worker = (each for each in processes if (each / "comm").read_text() == "spoons\n")
        return self

    def is_healthy(self):
        _, *check = self.config["Healthcheck"]["Test"]
        return subprocess.run([*self.inside, *check], capture_output=True).returncode == 0

    def stop(self):
        """As `docker stop` does. Returns the exit status."""
        os.kill(int(self.master.name), signal.SIGTERM)
        return self.process.wait(20)

    def kill(self):
        if self.process and self.process.poll() is None:  # The service is outside Buildah's process group.
            for pid in [*descendants(self.process.pid)]:
                os.kill(pid, signal.SIGKILL)
        super().kill()


def test_the_image_plays_a_round_as_its_user_and_across_a_restart(buildah, tmp_path):
    with Container(tmp_path / "container", buildah) as container:
        assert container.master.stat().st_uid == container.worker.stat().st_uid == USER
        assert container.is_healthy()
        table = Api(container.port).dealt("9H 9S 9C 2H", "2C 3C 4C 5C", "2D 3D 4D 5D", stock="9D")
        socket = table.socket("p1")
        assert socket.move("draw")["result"] == "ok"

        assert container.stop() == 0
        assert socket.close_code() == 1012 and not container.is_healthy()
        assert (container.volume / "spoons.db").stat().st_uid == USER
        container.start()

        table.post("p1", "pass", card="2H").ok()
        for player in ("p1", "p2"):
            table.post(player, "grab", round=1).ok()
        until(lambda: table.advance(500)["round"]["result"])
        assert table.view()["round"]["result"]["loser"] == "p3"
        assert "http://0.0.0.0:" in container.output and "WARNING" not in container.output
