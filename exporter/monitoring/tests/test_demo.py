"""A real Prometheus scrapes the demo, evaluates the alerts and answers the dashboards' queries."""

import json
import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

import yaml

from project import PROMETHEUS, PROVISIONING, alerts, exporter, load
from tests.harness import fetch, run, server, wait_for

INCIDENTS = {
    ("IMSQueueEntriesRunOutFirst", "IMSEMHQ01"),
    ("CFStructureNearlyFull", "IMSEMHQ01"),
    ("CFPolicyDrift", "IMSEMHQ01"),
    ("CFStructureFull", "DBP0_LOCK1"),
    ("CFStructureNearlyFull", "DBP0_LOCK1"),
    ("CFStructureConnectorFailed", "DBP0_LOCK1"),
    ("CFStructureNotDuplexed", "DBP0_GBP1"),
    ("CFPolicyChangePending", "QSG1PAYMENTS"),
    ("MQBackupOld", "QSG1PAYMENTS"),
    ("MQSMDSNearlyFull", "QSG1PAYMENTS"),
    ("MQSMDSBufferWaits", "QSG1PAYMENTS"),
    ("MQGetsScan", "PAY.REQUEST"),
    ("MQNoIdleAdapter", "MQP1"),
    ("BrokerDispatchBacklog", "demo-broker"),
    ("BrokerJobsWaitingLong", "demo-broker"),
}

# No one structure has every pool, so the structure dashboard is tried with a list, a cache and a lock structure.
STRUCTURES = ("IMSEMHQ01", "DBP0_GBP0", "DBP0_LOCK1")


def expand(query, structure):
    """Does what Grafana does with variables: All for multiple choices, and one value for the others."""
    query = re.sub(r'=~"\$\w+', '=~".*', query)
    return query.replace("$sysplex", "DEMO").replace("$structure", structure).replace("$__range", "6h")


class Demo(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.exporter = cls.enterClassContext(server(exporter(), "--demo"))
        config = load(PROMETHEUS / "prometheus.yml")
        del config["alerting"]
        config["global"]["evaluation_interval"] = "1s"
        config["rule_files"] = [str(PROMETHEUS / it) for it in config["rule_files"]]
        config["scrape_configs"][0] |= {
            "job_name": "other",
            "scrape_interval": "1s",
            "static_configs": [{"targets": [cls.exporter]}],
        }
        (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
        flags = (f"--config.file={folder}/prometheus.yml", f"--storage.tsdb.path={folder}/data")
        cls.prometheus = cls.enterClassContext(server("prometheus", *flags))
        wait_for("a few scrapes of every source", cls.has_scraped)

    @classmethod
    def has_scraped(cls):
        try:
            return cls.query(
                "count(count_over_time(sysplex_exporter_source_up[5m]) > 2) == count(sysplex_exporter_source_info)"
            )
        except OSError:  # It is healthy before it is ready.
            return False

    @classmethod
    def api(cls, path, **parameters):
        return json.loads(fetch(f"http://{cls.prometheus}/api/v1/{path}?{urlencode(parameters)}"))["data"]

    @classmethod
    def query(cls, query):
        return cls.api("query", query=query)["result"]

    def active_alerts(self):
        def subject(labels):
            return next((labels[it] for it in ("structure", "queue", "qmgr", "broker") if it in labels), None)

        return {(it["labels"]["alertname"], subject(it["labels"])): it for it in self.api("alerts")["alerts"]}

    def test_the_incidents_raise_alerts_and_nothing_else_does(self):
        # SysplexExporterAbsent is pending until the first scrape has been evaluated.
        wait_for(
            "the alerts",
            lambda: len(active := self.active_alerts()) > 1 and ("SysplexExporterAbsent", None) not in active,
        )
        active = self.active_alerts()
        self.assertEqual(set(active), INCIDENTS)
        for alert in active.values():
            self.assertNotRegex(" ".join(alert["annotations"].values()), "error expanding|no value|  ")

    def test_every_rule_can_be_evaluated(self):
        for rule in alerts().values():
            self.query(rule["expr"])

    def test_every_dashboard_query_returns_data(self):
        wait_for("the alerts", lambda: self.query("ALERTS"))
        for path in (PROVISIONING / "dashboards/sysplex").iterdir():
            board = json.loads(path.read_text(encoding="utf-8"))
            for panel in board["panels"]:
                for target in panel["targets"]:
                    with self.subTest(board=board["uid"], panel=panel["title"], query=target["expr"]):
                        series = [it for name in STRUCTURES for it in self.query(expand(target["expr"], name))]
                        self.assertTrue(series)
                        needed = re.findall(r"\{\{(\w+)\}\}", target.get("legendFormat", ""))
                        needed += re.findall(r"__field\.labels\.(\w+)", json.dumps(panel["fieldConfig"]))
                        self.assertLessEqual(set(needed), set(series[0]["metric"]))
            for variable in board["templating"]["list"][1:]:
                selector, label = re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"]).groups()
                self.assertTrue(self.api(f"label/{label}/values", **{"match[]": expand(selector, "")}), variable)

    def test_the_exposition_is_clean_and_has_no_series_twice(self):
        text = fetch(f"http://{self.exporter}/metrics")
        run("promtool", "check", "metrics", stdin=text)
        # promtool lets duplicates pass, and Prometheus quietly keeps the first.
        series = Counter(line.rsplit(" ", 1)[0] for line in text.splitlines() if not line.startswith("#"))
        self.assertGreater(len(series), 500)
        self.assertEqual([name for name, count in series.items() if count > 1], [])
