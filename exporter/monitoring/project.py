"""Where the monitoring files are, and what the two sources of truth say: the alerts and the metric reference."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import yaml

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
PROMETHEUS = ROOT / "examples/prometheus"
PROVISIONING = ROOT / "examples/grafana/provisioning"
ALERTMANAGER = ROOT / "examples/alertmanager/alertmanager.yml"


def load(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def alert_groups() -> list[Json]:
    return list(load(PROMETHEUS / "alerts.yml")["groups"])


def alerts() -> dict[str, Json]:
    return {rule["alert"]: rule for group in alert_groups() for rule in group["rules"]}


def exporter() -> str:
    if path := os.environ.get("SYSPLEX_EXPORTER"):
        return path
    raise RuntimeError("set SYSPLEX_EXPORTER to the path of the binary")


@cache
def metrics() -> list[Json]:
    printed = subprocess.run([exporter(), "metrics", "--format", "json"], stdout=subprocess.PIPE, check=True).stdout
    return list(json.loads(printed)["metrics"])


def metric_labels() -> dict[str, list[str]]:
    return {metric["name"]: metric["labels"] for metric in metrics()}
