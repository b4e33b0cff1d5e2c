"""Where the monitoring files are, and what the two sources of truth say: the alerts and the metric reference."""

import re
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


def metric_labels(reference: str) -> dict[str, list[str]]:
    """Reads the tables that `sysplex-exporter metrics` prints."""
    rows = re.findall(r"^\| `(\w+)` \|([^|]*)\|", reference, re.MULTILINE)
    return {name: re.findall(r"\w+", labels) for name, labels in rows}
