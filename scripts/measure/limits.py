"""Gives each program input at or past each of its limits, with little memory and time, and shows the answer or refusal."""

import contextlib
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import generate

MEMORY_KIB = 1 << 20
SECONDS = 60
POLICY = generate.policy(1)


class EndlessReply(BaseHTTPRequestHandler):
    def do_PUT(self) -> None:
        self.send_response(200)
        self.end_headers()
        # The program hangs up at its limit.
        with contextlib.suppress(ConnectionError):
            while True:
                self.wfile.write(b" " * (1 << 16))

    do_POST = do_PUT

    def log_message(self, format: str, *arguments: object) -> None:
        """The output is for the refusals alone."""


def huge(path: Path, start: str) -> str:
    """Four times the memory that the program may have. Most of it is a hole, which takes no disk."""
    with path.open("w") as file:
        file.write(start * (1 + (1 << 17) // len(start)))
        file.truncate(4 * MEMORY_KIB << 10)
    return path.name


def cases(folder: Path) -> Iterator[tuple[str, str, str]]:
    """The limit, a shell command, and what its output must hold."""

    def file(name: str, text: str) -> str:
        (folder / name).write_text(text)
        return name

    def source(keys: str, count: int = 1) -> str:
        sources = ", ".join(f"{{name: s{number}, {keys}}}" for number in range(count))
        return f"sysplex-exporter --once --config.file {file('config.yml', f'sources: [{sources}]')}"

    yield "member", f"sysplex-lint check {huge(folder / 'POLICY', POLICY)}", "64 MiB"
    yield "standard input", "yes ' STRUCTURE NAME(A) SIZE(1M)' | sysplex-lint check -", "64 MiB"
    yield "JSON capture", f"sysplex-lint check {file('OK', POLICY)} --observed {huge(folder / 'big.json', '{ ')}", "64 MiB"
    yield "blank lines", f"sysplex-lint check {file('BLANK', POLICY[:-3] + chr(10) * (2 << 20))}", "no findings"
    yield "lines", f"sysplex-lint check {file('LONG', generate.policy((63 << 20) // 150))}", "1000000 lines"
    yield "words", f"sysplex-lint check {file('WIDE', POLICY[:-3] + (' A(1)' * 60 + chr(10)) * 200_000)}", "4000000 words"
    generate.policies_beside_members(folder / "fifty", 50, queues=200)
    yield "policies beside members", "sysplex-lint check fifty", "Checked 100 files"
    # Larger than all the memory that it may have.
    chatter = f"yes '{generate.SYSLOG_LINE}' | head -c 1200M"
    yield "log", f"({chatter}; echo; cat {file('D', generate.display(1, 5))}) | sysplex-lint check OK --observed -", "no findings"
    yield "line", f"sysplex-lint check {file('LINE', POLICY.replace(' STRUCTURE', 'A(' * 10**6 + ' STRUCTURE'))}", "32760"
    mistakes = " A(1)\n" * 500_000
    yield "problems", f"sysplex-lint check --format json {file('BAD', POLICY[:-3] + mistakes)}", "more than 100000 problems"
    yield "linter config", f"sysplex-lint check OK --config {huge(folder / 'big.toml', '# ')}", "1 MiB"
    facilities = "".join(f" CF NAME(CF{n}) TYPE(003931) MFG(IBM)\n" for n in range(1000))
    yield "CFs", f"sysplex-lint failover {file('CFS', POLICY[:-3] + facilities)}", "more than 32 CFs"
    yield "exporter config", "sysplex-exporter --once --config.file big.toml", "1 MiB"
    server = HTTPServer(("127.0.0.1", 0), EndlessReply)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield "Prometheus answer", f"sysplex-lint review OK --prometheus http://127.0.0.1:{server.server_port}", "128 MiB"
    zosmf = f"url: 'http://127.0.0.1:{server.server_port}', console: AA, user: U"
    for limit, password, most in (("secret", "big.toml", "1 MiB"), ("HTTP reply", file("pw", "made-up"), "64 MiB")):
        yield limit, source(f"kind: xcf, zosmf: {{{zosmf}, password_file: {password}}}"), most
    yield "file source", source("kind: rmf, file: POLICY"), "64 MiB"
    yield "log source", f"({chatter}; echo; cat D) >LOG; " + source("kind: xcf, file: LOG"), 'role="primary"} 5'
    yield "followed log", source("kind: events, file: LOG"), 'up{source="s0"} 1'
    events = "".join(f"CQS0205E STRUCTURE S{n} IS FULL\n" for n in range(10**6))
    yield "structures with events", source(f"kind: events, file: {file('EVENTS', events)}"), "4096 structures"
    yield "50 file sources", source("kind: xcf, file: D", 50), 'up{source="s49"} 1'
    yield "200 floods", source("kind: broker, command: ['yes']", 200), "64 MiB"
    slow = source("kind: broker, command: [sh, -c, 'sleep 5; echo EXECUTING,1']", 400)
    yield "400 commands", f"ulimit -n 1024; {slow} >/dev/null && echo all 400 are up", "all 400 are up"
    yield "command output", source("kind: xcf, command: ['yes']"), "64 MiB"
    states = "".join(f"{n},1\n" for n in range(10**6))
    yield "states", source(f"kind: broker, file: {file('rows.csv', states)}"), "more than 1000"
    header = "Date,Time,QMgr,Interval_Duration,Task_Index,Task_Elapsed_Time(S),Task_Elapsed_Time(US),\n"
    yield "SMF line", source(f"kind: mq-smf, file: {huge(folder / 'SMF-QCTADP.csv', header)}"), "1 MiB"
    rows = "".join(f'"2026/03/02","08:00:00,000000","M{n}",60,0,1,0,\n' for n in range(10**5))
    yield "SMF queue managers", source(f"kind: mq-smf, file: {file('SMF-QCTADP.csv', header + rows)}"), "more than 256"
    yield "full disk, linter", "sysplex-lint rules >/dev/full", "No space left"
    yield "full disk, exporter", "sysplex-exporter --demo --once >/dev/full", "No space left"


def main() -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as work:
        for limit, command, expected in cases(Path(work)):
            limited = ["timeout", str(SECONDS), "bash", "-c", f"ulimit -v {MEMORY_KIB}; export XDG_STATE_HOME=$PWD; {command}"]
            ended = subprocess.run(limited, cwd=work, capture_output=True, text=True, check=False)
            lines = (ended.stderr + ended.stdout).splitlines()
            refusal = next((line for line in lines if expected in line.replace(",", "")), None)
            is_refused = refusal is not None and ended.returncode in (0, 1, 2)
            failures += not is_refused
            print(f"{'ok' if is_refused else 'FAILED':6} {limit}: exit {ended.returncode}: {(refusal or str(lines[:3])).strip()[:200]}")
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
