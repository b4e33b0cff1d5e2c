"""The parts of a Grafana dashboard, as JSON. What the dashboards show is in boards.py."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

from project import Json

DATASOURCE = {"type": "prometheus", "uid": "${datasource}"}
TAG = "sysplex-exporter"
WIDTH, HEIGHT = 24, 8
# The schema requires all of these in any link.
LINK: Json = {
    "type": "link",
    "icon": "dashboard",
    "tooltip": "",
    "tags": [],
    "asDropdown": False,
    "targetBlank": False,
    "includeVars": False,
    "keepTime": True,
}


@dataclass(frozen=True)
class Variable:
    name: str
    # The metric whose label gives the choices, or several with | between them.
    metric: str
    multi: bool = True

    def matcher(self) -> str:
        # Grafana escapes only multiple choices for a regular expression, and a structure's name may hold a $.
        return f'{self.name}{"=~" if self.multi else "="}"${self.name}"'


def graph(
    title: str, description: str, unit: str, queries: dict[str, str], width: int = 12, link: Json | None = None
) -> Json:
    """`queries` is by legend."""
    panel = _panel("timeseries", title, description, unit, width, link)
    panel["targets"] = [{"expr": query, "legendFormat": legend, "range": True} for legend, query in queries.items()]
    # Values hold from one poll to the next, and a gap is missing data.
    panel["fieldConfig"]["defaults"]["custom"] = {
        "lineInterpolation": "stepAfter",
        "spanNulls": False,
        "axisSoftMin": 0,
    }
    panel["options"] = {
        "legend": {"showLegend": True, "displayMode": "list", "placement": "bottom"},
        "tooltip": {"mode": "multi"},
    }
    return panel


def bars(
    title: str, description: str, unit: str, queries: dict[str, str], width: int = 12, link: Json | None = None
) -> Json:
    """Present values. They have one colour, because what is too much differs from one structure to the next."""
    panel = _panel("bargauge", title, description, unit, width, link)
    panel["targets"] = [{"expr": query, "legendFormat": legend, "instant": True} for legend, query in queries.items()]
    scale = {"min": 0, "max": 1} if unit == "percentunit" else {"min": 0}
    panel["fieldConfig"]["defaults"] |= scale | {"color": {"mode": "fixed", "fixedColor": "blue"}}
    panel["options"] = {
        "orientation": "horizontal",
        "displayMode": "basic",
        "reduceOptions": {"calcs": ["lastNotNull"]},
    }
    return panel


def table(title: str, description: str, query: str, width: int = 12) -> Json:
    """A row of labels for each series."""
    panel = _panel("table", title, description, "none", width, None)
    panel["targets"] = [{"expr": query, "format": "table", "instant": True}]
    panel["transformations"] = [{"id": "organize", "options": {"excludeByName": {"Time": True, "Value": True}}}]
    return panel


def _panel(kind: str, title: str, description: str, unit: str, width: int, link: Json | None) -> Json:
    return {
        "type": kind,
        "title": title,
        "description": description,
        "datasource": DATASOURCE,
        "gridPos": {"w": width, "h": HEIGHT},
        "fieldConfig": {"defaults": {"unit": unit, "links": [LINK | link] if link else []}, "overrides": []},
    }


def dashboard(
    uid: str, title: str, description: str, own: list[Variable], panels: list[Json], labels: dict[str, list[str]]
) -> Json:
    """Lays the panels out in rows, and filters each metric by the variables that it has a label for."""
    variables = [
        Variable("job", "sysplex_exporter_build_info"),
        Variable("instance", "sysplex_exporter_build_info"),
        *own,
    ]
    x = y = 0
    for number, panel in enumerate(panels, 1):
        if x + panel["gridPos"]["w"] > WIDTH:
            x, y = 0, y + HEIGHT
        panel["id"] = number
        panel["gridPos"] |= {"x": x, "y": y}
        x += panel["gridPos"]["w"]
        for name, target in zip(ascii_uppercase, panel["targets"]):
            target |= {"refId": name, "expr": _filtered(target["expr"], variables, labels)}
    choices = [_variable(it, _choices(it.metric, variables[:index], labels)) for index, it in enumerate(variables)]
    return {
        "uid": uid,
        "title": title,
        "description": description,
        "tags": [TAG],
        "schemaVersion": 39,
        "editable": False,
        "graphTooltip": 1,
        "refresh": "1m",
        "time": {"from": "now-6h", "to": "now"},
        "annotations": {"list": [_events(variables, labels)] if any(it.name == "sysplex" for it in own) else []},
        "links": [LINK | {"title": "Sysplex", "type": "dashboards", "tags": [TAG]}],
        "templating": {
            "list": [
                {"type": "datasource", "name": "datasource", "label": "Data source", "query": "prometheus"},
                *choices,
            ]
        },
        "panels": panels,
    }


def _events(variables: list[Variable], labels: dict[str, list[str]]) -> Json:
    """Marks each event at the time that the log gives it, which is the sample's value in milliseconds."""
    query = "max by (sysplex, structure, event) (sysplex_cf_structure_event_timestamp_seconds) * 1000"
    return {
        "name": "Events in the log",
        "datasource": DATASOURCE,
        "enable": True,
        "iconColor": "orange",
        "expr": _filtered(query, variables, labels),
        "step": "60s",
        "useValueForTime": True,
        "titleFormat": "{{structure}} {{event}}",
        "tagKeys": "sysplex,structure,event",
    }


def _filtered(query: str, variables: list[Variable], labels: dict[str, list[str]]) -> str:
    def selector(found: re.Match[str]) -> str:
        known = ["job", "instance", *labels[found[1]]]
        matchers = [it.matcher() for it in variables if it.name in known] + ([found[2]] if found[2] else [])
        return found[1] + ("{" + ", ".join(matchers) + "}" if matchers else "")

    return re.sub(r"\b(sysplex_\w+)(?:\{([^}]*)\})?", selector, query)


def _choices(metric: str, earlier: list[Variable], labels: dict[str, list[str]]) -> str:
    if "|" not in metric:
        return _filtered(metric, earlier, labels)
    return "{" + ", ".join([f'__name__=~"{metric}"', *(it.matcher() for it in earlier)]) + "}"


def _variable(variable: Variable, selector: str) -> Json:
    everything = {"allValue": ".*", "current": {"text": "All", "value": "$__all"}} if variable.multi else {}
    return {
        "type": "query",
        "name": variable.name,
        "label": variable.name.capitalize(),
        "datasource": DATASOURCE,
        "query": f"label_values({selector}, {variable.name})",
        "refresh": 2,
        "sort": 1,
        "multi": variable.multi,
        "includeAll": variable.multi,
    } | everything
