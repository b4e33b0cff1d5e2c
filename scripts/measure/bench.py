"""Both programs beside the best tools of their kind, in one run. `bench.py linter`, `language_server`, `review`, `exporter` or `page` runs one part."""

import shutil
import statistics
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import generate
from editor import editing
from processes import Server, peak_of, seconds_of, serving

GZIP = "Accept-Encoding: gzip\r\n"
SYSPLEXES = (2048, 128)
LARGEST = (2048, 2048)
# So many structures have had an event, which is more than a bad day brings.
EVENTS = 100
# The linter's inputs that are measured at two sizes, by the names of their folders.
GROWING = {
    "sites": "30 MB",
    "large": "2,048 structures",
    "faulty": "a finding on each",
    "policies": "200 policies",
    "ignores": "1,000 [[ignore]]s",
    "tables": "200 [[site]]s",
    "missing": "200 missing structures",
    "sysplexes": "20 sysplexes",
}


def report(work: str, ratio: float, goal: str, figures: str) -> None:
    print(f"{work:58} {ratio:7.2f}  {goal:14} {figures}", flush=True)


def median_seconds(work: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(times))


def medians(commands: Sequence[Sequence[str]], times: int) -> list[tuple[float, float]]:
    """Seconds and peak MiB for each command. They take turns, so that a busy moment hits all alike."""
    rounds = [[seconds_of(command) for command in commands] for _ in range(times)]
    return [(statistics.median(runs), peak_of(command)) for command, runs in zip(commands, zip(*rounds))]


def check(folder: Path) -> list[str]:
    return ["sysplex-lint", "check", str(folder)]


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def python_sources(folder: Path, size: int) -> None:
    """The standard library, as many times as it takes."""
    folder.mkdir()
    sources = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
    number = 0
    while size > 0:
        size -= Path(shutil.copy(sources[number % len(sources)], folder / f"module{number}.py")).stat().st_size
        number += 1


def linter(work: Path) -> None:
    python_sources(work / "python", 30 * 10**6)
    for times in (1, 10):
        generate.sites(work / f"sites{times}", 30 * times)
        generate.site(work / f"large{times}", 2048 * times)
        generate.site(work / f"faulty{times}", 2048 * times, faulty=True)
        generate.site(work / f"policies{times}", 50, policies=200 * times)
        generate.with_ignores(work / f"ignores{times}", 1000 * times)
        generate.with_sites(work / f"tables{times}", 200 * times)
        generate.with_sysplexes(work / f"sysplexes{times}", 20 * times)
        generate.with_missing_structures(work / f"missing{times}", 200 * times)

    ruff = ["ruff", "check", "--isolated", "--no-cache", "--silent", "--select", "E4,E7,E9,F", str(work / "python")]
    (ours, peak), (theirs, _) = medians([check(work / "sites1"), ruff], 7)
    our_rate, their_rate = size_of(work / "sites1") / ours / 1e6, size_of(work / "python") / theirs / 1e6
    report("check on 30 MB: bytes a second / ruff's", our_rate / their_rate, "at least 3", f"{our_rate:.0f} and {their_rate:.0f} MB/s")
    report("check on 30 MB: peak memory / the input", peak * 2**20 / size_of(work / "sites1"), "at most 2.5", f"{peak:.0f} MiB")

    (ours, _), (floor, _) = medians([check(work / "large1"), ["wc", "-w", *map(str, (work / "large1").iterdir())]], 21)
    report("check on 2,048 structures: time / wc -w", ours / floor, "at most 10", f"{ours * 1e3:.1f} and {floor * 1e3:.1f} ms")

    for name, title in GROWING.items():
        (seconds, memory), (more_seconds, more_memory) = medians([check(work / f"{name}{times}") for times in (1, 10)], 3)
        report(f"ten times {title}: time", more_seconds / seconds, "at most 12", f"{seconds * 1e3:.0f} and {more_seconds * 1e3:.0f} ms")
        report(f"ten times {title}: memory", more_memory / memory, "at most 12", f"{memory:.0f} and {more_memory:.0f} MiB")


def language_server(work: Path) -> None:
    """One key renames a structure in the largest policy, so that a finding comes or goes in the CQSSG member."""
    for title, sysplexes in (("300 are members", 20), ("all are members", 333)):
        folder = work / str(sysplexes)
        generate.repository(folder, sysplexes)
        policy, member = folder / "large/POL0", folder / "large/CQSSG000"
        line, text = next((number, text) for number, text in enumerate(policy.read_text().splitlines()) if "APP000001" in text)
        cold, typed = [], []
        with editing(folder) as editor:
            editor.open(policy)
            for _ in range(11):
                cold.append(seconds_of(check(folder)))
                for character in "XA":
                    seconds, rules = editor.overtype(policy, line, text.index("APP"), character, member)
                    if ("structure-not-in-cfrm" in rules) != (character == "X"):
                        raise OSError(f"the member has the wrong findings: {rules}")
                    typed.append(seconds)
        key, whole = statistics.median(typed), statistics.median(cold)
        report(f"a key in 5,000 files, {title}: time / check", key / whole, "at most 0.2", f"{key * 1e3:.1f} and {whole * 1e3:.0f} ms")


def review(work: Path) -> None:
    """grep stops at the first match if its output is thrown away, so both write to a file."""
    for title, structures in (("1 GB of SYSLOG", 32), ("the same, a third of it displays", 128)):
        generate.site(work / f"site{structures}", structures)
        log = work / "syslog"
        generate.syslog(log, 10**9, structures)
        ours = ["sysplex-lint", "review", str(work / f"site{structures}"), "--observed", str(log)]
        commands = [["sh", "-c", f'exec "$@" >{work / "output"}', "sh", *it] for it in (["grep", "-c", "IXC", str(log)], ours)]
        (floor, _), (seconds, memory) = medians(commands, 5)
        if "1440 in 30 d" not in (work / "output").read_text():
            raise OSError("the review has missed samples")
        report(f"review of {title}: time / grep -c", seconds / floor, "at most 10", f"{seconds:.2f} and {floor:.2f} s")
        report(f"review of {title}: MB", memory * 1.048576, "under 100", "")


def configure(folder: Path, sysplexes: Sequence[int]) -> list[str]:
    folder.mkdir()
    for number, structures in enumerate(sysplexes):
        (folder / f"{number}.txt").write_text(generate.display(structures, 100))
    sources = (f"  - {{name: s{n}, kind: xcf, sysplex: PLEX{n}, file: {n}.txt, interval: 50ms}}\n" for n in range(len(sysplexes)))
    (folder / "log").touch()
    events = "  - {name: log, kind: events, sysplex: PLEX0, file: log, interval: 50ms}\n"
    (folder / "config.yml").write_text("sources:\n" + "".join(sources) + events)
    return ["sysplex-exporter", f"--config.file={folder / 'config.yml'}"]


def log_events(server: Server, folder: Path, count: int) -> None:
    """Returns once so many structures have each had an event."""
    with (folder / "log").open("a") as log:
        log.writelines(f"{generate.SYSLOG_LINE}\nCQS0205E STRUCTURE APP{number:06} IS FULL\n" for number in range(count))
    while bytes(server.request("GET /metrics", bytearray(8 << 20))).count(b"_event_timestamp_seconds{") < count:
        time.sleep(0.02)


def peak_with_full_history(command: Sequence[str], folder: Path, scrapers: int) -> tuple[float, float]:
    """The peak in MiB after 50 and after 100 refreshes that are dated five minutes apart, with scrapes going on."""
    peaks: list[float] = []

    def scrape(server: Server) -> None:
        buffer = bytearray(8 << 20)
        while len(peaks) < 2:
            server.request("GET /metrics", buffer)

    end = time.time()
    write_displays(folder, SYSPLEXES, 99, end - 100 * 300)
    with serving(command, "/-/ready") as server, ThreadPoolExecutor(scrapers) as pool:
        log_events(server, folder, EVENTS)
        scraping = [pool.submit(scrape, server) for _ in range(scrapers)]
        for polls_ago in reversed(range(100)):
            poll(server, folder, SYSPLEXES, 100 + polls_ago, end - polls_ago * 300)
            if polls_ago % 50 == 0:
                peaks.append(server.status("VmHWM"))
        for future in scraping:
            future.result()
    return peaks[0], peaks[1]


def exporter(work: Path) -> None:
    ours, buffer = configure(work / "one", SYSPLEXES), bytearray(64 << 20)
    (work / "text").mkdir()
    peer = ["prometheus-node-exporter", "--collector.disable-defaults", "--collector.textfile", "--web.disable-exporter-metrics"]
    with serving(ours, "/-/ready") as server, serving([*peer, f"--collector.textfile.directory={work / 'text'}"], "/") as node:
        log_events(server, work / "one", EVENTS)
        text = bytes(server.request("GET /metrics", buffer))
        (work / "text" / "all.prom").write_bytes(text)
        print(f"{sum(not line.startswith(b'#') for line in text.splitlines())} series, {len(text) / 1e6:.1f} MB")
        for title, headers in (("gzip", GZIP), ("plain", "")):
            theirs = median_seconds(lambda: node.request("GET /metrics", buffer, headers), 10)
            seconds = median_seconds(lambda: server.request("GET /metrics", buffer, headers), 101)
            report(f"scrape, {title}: node_exporter's time / ours", theirs / seconds, "at least 197", f"{theirs * 1e3:.0f} and {seconds * 1e3:.2f} ms")
        their_peak = node.status("VmHWM")

    (seconds, memory), (more_seconds, more_memory) = medians([[*it, "--once"] for it in (ours, configure(work / "ten", SYSPLEXES * 10))], 7)
    report("refresh, as --once: node_exporter's scrape / ours", theirs / seconds, "at least 7.8", f"{theirs * 1e3:.0f} and {seconds * 1e3:.0f} ms")
    report("ten times the refresh: time", more_seconds / seconds, "at most 12", f"{seconds * 1e3:.0f} and {more_seconds * 1e3:.0f} ms")
    report("ten times the refresh: memory", more_memory / memory, "at most 12", f"{memory:.0f} and {more_memory:.0f} MiB")

    for scrapers in (1, 16):
        halfway, peak = peak_with_full_history(ours, work / "one", scrapers)
        figures = f"{peak:.1f} ({halfway:.1f} after 50) and {their_peak:.0f} MiB"
        report(f"peak after 100 refreshes, {scrapers} scraping / node_exporter's", peak / their_peak, "at most 0.25", figures)

    with serving(["sysplex-exporter", "--demo"], "/-/ready") as server:
        before = server.cpu_seconds()
        time.sleep(20)
        report("idle demo: MB", server.status("VmRSS") * 1.048576, "under 15", f"{(server.cpu_seconds() - before) / 20:.3%} of a core")


def write_displays(folder: Path, sysplexes: Sequence[int], used: int, modified: float) -> None:
    for number, structures in enumerate(sysplexes):
        generate.replace(folder / f"{number}.txt", generate.display(structures, used), modified)


def poll(server: Server, folder: Path, sysplexes: Sequence[int], used: int, modified: float) -> None:
    """Returns once every structure has so many of its 1000 entries in use."""
    buffer = bytearray(32 << 20)
    write_displays(folder, sysplexes, used, modified)
    while bytes(server.request("GET /metrics", buffer)).count(f'"primary"}} {used}\n'.encode()) < sum(sysplexes):
        time.sleep(0.02)


@contextmanager
def after_100_polls(command: Sequence[str], folder: Path, seconds_apart: int) -> Iterator[Server]:
    """That is enough to fill the history. The level jumps about, which makes the charts as large as they get."""
    end = time.time()
    write_displays(folder, LARGEST, 99, end - 100 * seconds_apart)
    with serving(command, "/-/ready") as server:
        for polls_ago in reversed(range(100)):
            poll(server, folder, LARGEST, 100 + polls_ago * 137 % 400, end - polls_ago * seconds_apart)
        yield server


def scrape_beside_page_views(server: Server) -> None:
    """Scrapes alone and scrapes beside page views take turns, so that a busy moment hits both alike."""
    buffer, page_buffer = bytearray(8 << 20), bytearray(8 << 20)
    alone, beside, views = [], [], []
    with ThreadPoolExecutor(1) as pool:
        for _ in range(200):
            time.sleep(0.002)
            alone.append(median_seconds(lambda: server.request("GET /metrics", buffer, GZIP), 1))
            view = pool.submit(median_seconds, lambda: server.request("GET /", page_buffer), 1)
            time.sleep(0.002)
            if view.done():
                raise OSError("the page view has ended before the scrape began")
            beside.append(median_seconds(lambda: server.request("GET /metrics", buffer, GZIP), 1))
            views.append(view.result())
    idle, busy, page = statistics.median(alone), statistics.median(beside), statistics.median(views)
    figures = f"{busy * 1e3:.2f} and {idle * 1e3:.2f} ms; the page takes {page * 1e3:.0f} ms"
    report("a scrape during a page view: time / alone", busy / idle, "at most 1.2", figures)


def page(work: Path) -> None:
    command = configure(work / "largest", LARGEST)
    # Polls that all have the same time leave one sample in the history.
    with after_100_polls(command, work / "largest", 0) as server:
        without = server.status("VmHWM")
    with after_100_polls(command, work / "largest", 300) as server:
        peak = server.status("VmHWM")
        report("a full history of 4,096 structures: MB added", (peak - without) * 1.048576, "under 10", f"{peak:.1f} and {without:.1f} MiB")
        poll(server, work / "largest", LARGEST, 990, time.time())
        overview = bytes(server.request("GET /", bytearray(8 << 20)))
        if b"4,096 critical" not in overview or overview.count(b"spark") < 100:
            raise OSError("the overview lacks its problems or its charts")
        report("the overview with all of them full: kB", len(overview) / 1e3, "under 300", "")
        scrape_beside_page_views(server)
        report("their problems, and 200 page views: MB added", (server.status("VmHWM") - peak) * 1.048576, "", "")


def main() -> None:
    for part in (linter, language_server, review, exporter, page):
        if sys.argv[1:] in ([], [part.__name__]):
            with tempfile.TemporaryDirectory() as work:
                part(Path(work))


if __name__ == "__main__":
    main()
