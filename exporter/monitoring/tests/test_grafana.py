"""What can be known of the Grafana and deployment files without a Grafana server or a Docker engine."""

import json
import os
import re
import unittest
from pathlib import Path

import jsonschema

from project import PROVISIONING, ROOT, alerts, load

BOARDS = [json.loads(it.read_text(encoding="utf-8")) for it in (PROVISIONING / "dashboards/sysplex").iterdir()]
RULES = [rule for group in load(PROVISIONING / "alerting/sysplex.yml")["groups"] for rule in group["rules"]]


class Provisioning(unittest.TestCase):
    def test_rules_are_those_of_prometheus(self):
        queries = {rule["title"]: rule["data"][0]["model"]["expr"] for rule in RULES}
        self.assertEqual(queries, {name: rule["expr"] for name, rule in alerts().items()})

    def test_rules_avoid_the_traps_of_provisioning(self):
        (datasource,) = load(PROVISIONING / "datasources/sysplex.yml")["datasources"]
        for rule in RULES:
            self.assertRegex(rule["uid"], r"^[\w-]{1,40}$")
            self.assertEqual(rule["data"][0]["datasourceUid"], datasource["uid"])
            self.assertNotRegex(json.dumps(rule["annotations"]), r"\$value\b|\| query")
            # Anywhere else, Grafana replaces $NAME from its environment.
            self.assertNotIn("$", json.dumps(rule | {"annotations": None, "data": None}))

    def test_an_incident_outlasts_its_series_and_an_outage_of_prometheus(self):
        self.assertEqual([it["title"] for it in RULES if it["execErrState"] != "KeepLast"], ["SysplexExporterAbsent"])
        lasting = {(it["keepFiringFor"], it["missing_series_evals_to_resolve"]) for it in RULES if "keepFiringFor" in it}
        self.assertEqual(lasting, {("6m", 12), ("15m", 30)})

    def test_dashboards_are_described_and_linked(self):
        uids = {board["uid"] for board in BOARDS}
        self.assertEqual(len(uids), 5)
        for board in BOARDS:
            self.assertLessEqual(set(re.findall(r'"/d/([\w-]+)', json.dumps(board))), uids)
            variables = {it["name"] for it in board["templating"]["list"]} | {"__range"}
            for annotation in board["annotations"]["list"]:
                self.assertLessEqual(set(re.findall(r"\$(\w+)", annotation["expr"])), variables)
            for panel in board["panels"]:
                self.assertTrue(panel["title"] and panel["description"] and panel["fieldConfig"]["defaults"]["unit"])
                self.assertEqual(panel["datasource"]["uid"], "${datasource}")
                for target in panel["targets"]:
                    self.assertLessEqual(set(re.findall(r"\$(\w+)", target["expr"])), variables)

    def test_compose_mounts_what_exists_and_publishes_on_loopback(self):
        folder = ROOT / "examples/docker"
        for service in load(folder / "compose.yml")["services"].values():
            for port in service["ports"]:
                self.assertTrue(port.startswith("127.0.0.1:"), port)
            for volume in service["volumes"]:
                self.assertTrue(not volume.startswith(".") or (folder / volume.split(":")[0]).exists(), volume)


# The schemas are those of grafana/grafana-foundation-sdk, and are not kept in this repository.
if SCHEMAS := os.environ.get("GRAFANA_SCHEMAS"):

    def validator(name, definition=None):
        schema = json.loads(Path(SCHEMAS, f"grafana-{name}.json").read_text(encoding="utf-8"))
        return jsonschema.Draft7Validator(schema | ({"$ref": f"#/definitions/{definition}"} if definition else {}))

    class Schemas(unittest.TestCase):
        def test_dashboards(self):
            dashboard = validator("dashboard")
            for board in BOARDS:
                dashboard.validate(board)
            self.assertFalse(dashboard.is_valid(BOARDS[0] | {"panels": [{"type": "table", "titel": "misspelt"}]}))

        def test_alert_queries(self):
            query, expression = validator("alerting", "Query"), validator("expr")
            for rule in RULES:
                for node in rule["data"]:
                    query.validate(node)
                    if node["datasourceUid"] == "__expr__":
                        expression.validate(node["model"])
