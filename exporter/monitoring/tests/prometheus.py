"""A real Prometheus with the example's config and alerts, which scrapes one exporter every second."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import yaml

from project import PROMETHEUS, load
from tests.harness import fetch, server, wait_for


class Prometheus:
    def __init__(self, address: str) -> None:
        self.address = address

    def api(self, path: str, **parameters: str) -> Any:
        return json.loads(fetch(f"http://{self.address}/api/v1/{path}?{urlencode(parameters)}"))["data"]

    def query(self, query: str) -> Any:
        return self.api("query", query=query)["result"]

    def has_scraped(self) -> bool:
        polled = "count(count_over_time(sysplex_exporter_source_up[5m]) > 2) == count(sysplex_exporter_source_info)"
        try:
            return bool(self.query(polled))
        except OSError:  # It is healthy before it is ready.
            return False


@contextmanager
def scraping(exporter_address: str) -> Iterator[Prometheus]:
    config = load(PROMETHEUS / "prometheus.yml")
    del config["alerting"]
    config["global"]["evaluation_interval"] = "1s"
    config["rule_files"] = [str(PROMETHEUS / it) for it in config["rule_files"]]
    config["scrape_configs"][0] |= {
        "job_name": "other",
        "scrape_interval": "1s",
        "static_configs": [{"targets": [exporter_address]}],
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "prometheus.yml").write_text(yaml.safe_dump(config))
        flags = (f"--config.file={folder}/prometheus.yml", f"--storage.tsdb.path={folder}/data")
        with server("prometheus", *flags) as address:
            prometheus = Prometheus(address)
            wait_for("a few scrapes of every source", prometheus.has_scraped)
            yield prometheus
