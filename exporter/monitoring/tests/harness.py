"""Runs the real tools for the tests. A tool that is missing fails the test."""

import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

# Only a hung test meets this; it measures nothing.
PATIENCE_SECONDS = 120

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def run(*command: str | Path, stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


def fetch(url: str) -> str:
    try:
        with _direct.open(url, timeout=PATIENCE_SECONDS) as reply:
            return str(reply.read().decode())
    except urllib.error.HTTPError as error:
        raise OSError(f"{url}: {error.code} {error.read().decode()}") from None


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.2)


@contextmanager
def server(*command: str | Path) -> Iterator[str]:
    """Yields the host and port, once the server is healthy."""
    address = free_address()
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen([*command, f"--web.listen-address={address}"], stdout=log, stderr=log)

        def healthy() -> bool:
            if process.poll() is not None:
                log.seek(0)
                raise AssertionError(f"{command[0]} ended:\n{log.read()}")
            try:
                fetch(f"http://{address}/-/healthy")
            except OSError:
                return False
            return True

        try:
            wait_for(str(command[0]), healthy)
            yield address
        finally:
            process.kill()
            process.wait()
