"""Expands cases/*.yml into tests for `promtool test rules`.

promtool wants every label of every series and every annotation of every alert, which would bury what a case is about.
A file of cases has, for each alert:

    labels:  the labels that the alert keeps
    given:   the series that its cases share
    cases:   by name, each with any of
      with:    more series; null takes a given one away
      at:      the minute to look at
      fires:   the summary; without it, the alert must be quiet
      pool:    the annotation of that name, if it is not `unknown`
      labels:  `name=value` for labels of the alert that differ from LABELS

A series is `metric label=value: samples`, without the prefix `sysplex_`. It gets the labels that the exporter lists
for it, and `~` in a value is a blank. Samples are a minute apart, in promtool's notation; a plain number is a constant.
"""

from pathlib import Path

from project import Json, alerts, load, metric_labels

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.yml"))
DEFAULT_MINUTE = 40
LABELS = {
    "job": "any",
    "instance": "a",
    "sysplex": "PLEX1",
    "structure": "STR1",
    "structure_type": "list",
    "duplex": "disabled",
    "exploiter": "unknown",
    "cf": "CF01",
    "role": "primary",
    "keyword": "SIZE",
    "qsg": "QSG1",
    "cfstruct": "APP1",
    "qmgr": "MQP1",
    "queue": "Q1",
    "broker": "tws",
    "state": "RESOURCE_ALLOCATION_RECEIVED",
    "phase": "waiting",
    "source": "plex1",
    "kind": "xcf",
    "command": "D CF",
    "version": "1",
    "event": "full",
}


def promtool_tests(cases: Path, instances: tuple[str, ...] = ("a",)) -> Json:
    """Each series is served once by each of `instances`."""
    rules = alerts()
    metrics = metric_labels()
    metrics["up"] = []
    tests = []
    for name, spec in load(cases).items():
        for title, case in spec["cases"].items():
            if unknown := set(case) - {"with", "at", "fires", "pool", "labels"}:
                raise ValueError(f"{name}, {title}: unknown keys {unknown}")
            minute = case.get("at", DEFAULT_MINUTE)
            series = [
                {"series": _selector(key, instance, metrics), "values": _samples(samples, minute)}
                for key, samples in (spec.get("given", {}) | case.get("with", {})).items()
                for instance in instances
                if samples is not None
            ]
            expected = [_alert(rules[name], spec["labels"].split(), case)] if "fires" in case else []
            check = {"alertname": name, "eval_time": f"{minute}m", "exp_alerts": expected}
            tests.append(
                {"name": f"{name}: {title}", "interval": "1m", "input_series": series, "alert_rule_test": [check]}
            )
    return {"rule_files": ["../alerts.yml"], "evaluation_interval": "1m", "tests": tests}


def _pairs(words: list[str]) -> dict[str, str]:
    return dict(word.replace("~", " ").split("=", 1) for word in words)


def _selector(key: str, instance: str, metrics: dict[str, list[str]]) -> str:
    name, *words = key.split()
    name = name if name == "up" else f"sysplex_{name}"
    names, own = ["job", "instance", *metrics[name]], _pairs(words)
    if unknown := set(own) - set(names):
        raise ValueError(f"{name} has no labels {unknown}")
    values = LABELS | {"instance": instance} | own
    return name + "{" + ",".join(f'{label}="{values[label]}"' for label in names) + "}"


def _samples(samples: str | float, minute: int) -> str:
    return samples if isinstance(samples, str) else f"{samples}+0x{minute}"


def _alert(rule: Json, kept: list[str], case: Json) -> Json:
    labels = {name: LABELS[name] for name in kept} | _pairs(case.get("labels", "").split())
    annotations = rule["annotations"] | {"summary": case["fires"]}
    if "pool" in annotations:
        annotations["pool"] = case.get("pool", "unknown")
    for name, value in labels.items():
        annotations["description"] = annotations["description"].replace("{{ $labels.%s }}" % name, value)
    return {"exp_labels": labels | rule["labels"], "exp_annotations": annotations}
