"""Writes Grafana's rules and dashboards, and promtool's tests. Run it after editing alerts.yml or this folder."""

import json
from pathlib import Path
from typing import Any

import yaml

from dashboards import all_dashboards
from grafana_rules import provisioning_file
from project import PROMETHEUS, PROVISIONING, ROOT, Json, metric_labels
from rule_cases import CASES, promtool_tests


class _Dumper(yaml.SafeDumper):
    """Writes what a person would: no aliases, and queries as blocks."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _yaml(content: Json, source: str) -> str:
    text: str = yaml.dump(content, Dumper=_Dumper, sort_keys=False, width=1000, default_flow_style=None)
    return f"# Generated from {source} by scripts/monitoring/generate.py. Do not edit.\n{text}"


def generated_files() -> dict[Path, str]:
    files = {PROVISIONING / "alerting/sysplex.yml": _yaml(provisioning_file(), "examples/prometheus/alerts.yml")}
    for board in all_dashboards(metric_labels((ROOT / "docs/metrics.md").read_text(encoding="utf-8"))):
        files[PROVISIONING / f"dashboards/sysplex/{board['uid']}.json"] = json.dumps(board, indent=2) + "\n"
    for cases in CASES:
        files[PROMETHEUS / "tests" / cases.name] = _yaml(promtool_tests(cases), cases.relative_to(ROOT).as_posix())
    return files


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
