"""The generated files: Grafana's rules and dashboards, and the page with the table of alerts."""

import json
from pathlib import Path
from typing import Any

import yaml

from dashboards.boards import all_dashboards
from generate.alert_table import with_current_table
from generate.grafana_rules import provisioning_file
from project import PROVISIONING, ROOT, Json, metric_labels


class _Dumper(yaml.SafeDumper):
    """Writes what a person would: no aliases, and queries as blocks."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _yaml(content: Json, source: str) -> str:
    text: str = yaml.dump(content, Dumper=_Dumper, sort_keys=False, width=1000, default_flow_style=None)
    return f"# Generated from {source} by scripts/regenerate. Do not edit.\n{text}"


def generated_files() -> dict[Path, str]:
    files = {PROVISIONING / "alerting/sysplex.yml": _yaml(provisioning_file(), "examples/prometheus/alerts.yml")}
    for board in all_dashboards(metric_labels()):
        files[PROVISIONING / f"dashboards/sysplex/{board['uid']}.json"] = json.dumps(board, indent=2) + "\n"
    page = ROOT / "docs/alerts.md"
    files[page] = with_current_table(page.read_text(encoding="utf-8"))
    return files
