"""Scrapes, reloads, changing files and failing sources together. It fails on a bad scrape, a miscounted event, or growth."""

import gzip
import json
import os
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import generate
from processes import Server, serving

STRUCTURES = 300
PAUSE = 0.2


class UnreliableConsole(BaseHTTPRequestHandler):
    def do_PUT(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        whole = json.dumps({"cmd-response": generate.display(20, 5), "cmd-response-key": "K1"})
        fault = random.choice(["none", "none", "error", "junk", "cut", "hang", "close"])
        if fault in ("hang", "close"):
            time.sleep(1.5 if fault == "hang" else 0)
            return
        body = ("<html>" if fault == "junk" else whole).encode()
        self.send_response(500 if fault == "error" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if fault == "cut" else body)

    do_POST = do_PUT

    def log_message(self, format: str, *arguments: object) -> None:
        """The faults are meant."""


def config(console_port: int, generation: int) -> str:
    often = "interval: 200ms, timeout: 1s, max_age: 2s, side_commands: false"
    zosmf = f"url: 'http://127.0.0.1:{console_port}', console: SOAK, user: U, password_file: pw"
    return f"""sources:
  - {{name: steady, kind: xcf, sysplex: STEADY, file: display.txt, interval: 100ms}}
  - {{name: console, kind: xcf, sysplex: FLAKY, {often}, zosmf: {{{zosmf}}}}}
  - {{name: hangs, kind: xcf, {often}, command: [sh, -c, 'sleep 9 & wait']}}
  - {{name: log, kind: events, sysplex: LOG, file: operlog, interval: 100ms}}
  - {{name: fails, kind: cqs, {often}, command: ['false']}}
  - {{name: changing{generation}, kind: xcf, sysplex: G{generation}, file: display.txt}}
"""


def scrape(server: Server, deadline: float, is_gzip: bool) -> int:
    """Every structure of one display has the same count, so two counts in one scrape would be a torn snapshot."""
    buffer, scrapes = bytearray(8 << 20), 0
    while time.monotonic() < deadline:
        body = bytes(server.request("GET /metrics", buffer, "Accept-Encoding: gzip\r\n" if is_gzip else ""))
        text = gzip.decompress(body) if is_gzip else body
        counts = re.findall(rb'_entries_used{sysplex="STEADY".*} (\d+)\n', text)
        if len(counts) != STRUCTURES or len(set(counts)) != 1 or b"last_reload_success_timestamp" not in text[-300:]:
            raise ValueError(f"a torn scrape: {len(counts)} structures with the counts {set(counts)}")
        scrapes += 1
        time.sleep(PAUSE)
    return scrapes


def add_to_log(log: Path, turn: int) -> None:
    """Adds one event among many other lines, and now and then rotates the log first."""
    if turn % 10 == 9:
        log.rename(log.with_suffix(".1"))
    with log.open("a") as file:
        file.write(f"{generate.SYSLOG_LINE}\n" * 5000 + "CQS0205E STRUCTURE SOAK IS FULL\n")


def events_counted(server: Server) -> int:
    found = re.search(rb'_events_total{sysplex="LOG".*} (\d+)\n', bytes(server.request("GET /metrics", bytearray(8 << 20))))
    return int(found[1]) if found else 0


def disturb(server: Server, folder: Path, console_port: int, deadline: float) -> list[tuple[float, int]]:
    """Returns the memory and the number of open files, once for each reload."""
    samples: list[tuple[float, int]] = []
    while time.monotonic() < deadline:
        generate.replace(folder / "display.txt", generate.display(STRUCTURES, len(samples) % 1000))
        add_to_log(folder / "operlog", len(samples))
        is_broken = len(samples) % 5 == 0
        generate.replace(folder / "config.yml", "sources: [" if is_broken else config(console_port, len(samples)))
        try:
            server.request("POST /-/reload", bytearray(4096))
        except OSError:
            if not is_broken:
                raise
        time.sleep(1)
        samples.append((server.status("VmRSS"), len(os.listdir(f"/proc/{server.pid}/fd"))))
    return samples


def soak(folder: Path, seconds: float) -> bool:
    console = ThreadingHTTPServer(("127.0.0.1", 0), UnreliableConsole)
    threading.Thread(target=console.serve_forever, daemon=True).start()
    os.environ["XDG_STATE_HOME"] = str(folder)
    (folder / "pw").write_text("made-up")
    (folder / "display.txt").write_text(generate.display(STRUCTURES, 0))
    (folder / "operlog").touch()
    (folder / "config.yml").write_text(config(console.server_port, 0))
    with serving(["sysplex-exporter", f"--config.file={folder / 'config.yml'}"], "/-/ready") as server, ThreadPoolExecutor() as pool:
        deadline = time.monotonic() + seconds
        scrapers = [pool.submit(scrape, server, deadline, is_gzip) for is_gzip in (False, True, False, True)]
        samples = disturb(server, folder, console.server_port, deadline)
        scrapes = sum(scraper.result() for scraper in scrapers)
        if (events := events_counted(server)) != len(samples):
            raise ValueError(f"{len(samples)} events were logged, and {events} counted")

    quarter = len(samples) // 4
    memory, files = ([statistics.median(it[column] for it in part) for part in (samples[quarter : 2 * quarter], samples[-quarter:])] for column in (0, 1))
    print(f"{scrapes} whole scrapes and {len(samples)} reloads in {seconds:.0f} s")
    print(f"second and last quarter: {memory[0]:.1f} and {memory[1]:.1f} MiB, {files[0]:.0f} and {files[1]:.0f} open files")
    return memory[1] < memory[0] * 1.1 and files[1] <= files[0] + 3


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        sys.exit(0 if soak(Path(work), float(sys.argv[1]) if sys.argv[1:] else 600) else "memory or open files grew")
