"""Starts programs on loopback, scrapes them, and reads what they use."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Server:
    port: int
    pid: int

    def status(self, field: str) -> float:
        """A memory figure from /proc, in MiB."""
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) / 1024 for line in lines if line.startswith(f"{field}:"))

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def request(self, line: str, buffer: bytearray, headers: str = "") -> memoryview:
        """Reads the whole response into `buffer`, which keeps the client's own cost small, and returns its body."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=120) as connection:
            connection.sendall(f"{line} HTTP/1.0\r\n{headers}\r\n".encode())
            view, length = memoryview(buffer), 0
            while received := connection.recv_into(view[length:]):
                length += received
        if buffer[9:12] != b"200" or length in (0, len(buffer)):
            raise OSError(f"{line}: {bytes(buffer[:60])!r}")
        return view[buffer.index(b"\r\n\r\n") + 4 : length]


@contextmanager
def serving(command: Sequence[str], ready_path: str) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([*command, f"--web.listen-address=127.0.0.1:{port}"], stderr=subprocess.DEVNULL) as process:
        try:
            server = Server(port, process.pid)
            wait_until_ready(server, ready_path)
            yield server
        finally:
            process.terminate()


def wait_until_ready(server: Server, path: str) -> None:
    deadline = time.monotonic() + 60
    while True:
        try:
            server.request(f"GET {path}", bytearray(1 << 16))
            return
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def seconds_of(command: Sequence[str]) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    started = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(command[0], list(command), os.environ, file_actions=quiet), 0)
    seconds = time.perf_counter() - started
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise OSError(f"{command} ended with {status}")
    return seconds


def peak_of(command: Sequence[str]) -> float:
    """In MiB. It goes through GNU time because a direct child would inherit the peak of this Python process."""
    timed = subprocess.run(["time", "--format=%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    return int(timed.stderr.split()[-1]) / 1024
