"""Turns the Prometheus alerts into Grafana-managed rules, in the file provisioning format."""

import re

from project import Json, alert_groups

DATASOURCE_UID = "sysplex-prometheus"
FOLDER = "Sysplex"
INTERVAL_SECONDS = 30
# The one rule that reports a Prometheus that cannot be queried. The others keep the state that they had.
REPORTS_ERRORS = "SysplexExporterAbsent"


def provisioning_file() -> Json:
    groups = [
        {
            "orgId": 1,
            "name": group["name"],
            "folder": FOLDER,
            "interval": f"{INTERVAL_SECONDS}s",
            "rules": [_rule(it) for it in group["rules"]],
        }
        for group in alert_groups()
    ]
    return {"apiVersion": 1, "groups": groups}


def _rule(rule: Json) -> Json:
    if unknown := set(rule) - {"alert", "expr", "for", "keep_firing_for", "labels", "annotations"}:
        raise ValueError(f"{rule['alert']}: no translation for {unknown}")
    return {
        "uid": rule["alert"],
        "title": rule["alert"],
        "condition": "C",
        "for": rule["for"],
        **(_keep_firing(rule["keep_firing_for"]) if "keep_firing_for" in rule else {}),
        # A healthy system returns no series. SysplexExporterAbsent covers the case of no data at all.
        "noDataState": "OK",
        "execErrState": "Error" if rule["alert"] == REPORTS_ERRORS else "KeepLast",
        "labels": rule["labels"],
        "annotations": _annotations(rule["annotations"]),
        "data": [
            _node("A", DATASOURCE_UID, {"expr": rule["expr"], "instant": True, "range": False}),
            # As in Prometheus, any series fires, even one whose value is 0.
            _node("B", "__expr__", {"type": "math", "expression": "is_number($A) || is_nan($A) || is_inf($A)"}),
            _node(
                "C",
                "__expr__",
                {"type": "threshold", "expression": "B", "conditions": [{"evaluator": {"type": "gt", "params": [0]}}]},
            ),
        ],
    }


def _annotations(of_prometheus: Json) -> Json:
    annotations = {}
    for key, text in of_prometheus.items():
        # Grafana's templates cannot run a query, and its $value is not always a number.
        if "| query" not in text:
            annotations[key] = re.sub(r"\$value\b", "$values.A.Value", text)
    return annotations


def _keep_firing(duration: str) -> Json:
    """A series that vanishes while others remain is resolved by the second key, whatever the first says."""
    seconds = int(duration.removesuffix("m")) * 60
    return {"keepFiringFor": duration, "missing_series_evals_to_resolve": seconds // INTERVAL_SECONDS}


def _node(name: str, datasource: str, model: Json) -> Json:
    return {
        "refId": name,
        "datasourceUid": datasource,
        "relativeTimeRange": {"from": 600, "to": 0},
        "model": {"refId": name} | model,
    }
