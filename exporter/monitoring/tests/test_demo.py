"""A real Prometheus scrapes the demo, evaluates the alerts and answers the dashboards' queries."""

import json
import re
import unittest
from collections import Counter

from project import PROVISIONING, alerts, exporter
from tests.harness import fetch, run, server, wait_for
from tests.prometheus import scraping

INCIDENTS = {
    ("IMSQueueEntriesRunOutFirst", "IMSEMHQ01"),
    ("CFStructureNearlyFull", "IMSEMHQ01"),
    ("CFPolicyDrift", "IMSEMHQ01"),
    ("CFStructureFull", "DBP0_LOCK1"),
    ("CFStructureNearlyFull", "DBP0_LOCK1"),
    ("CFStructureConnectorFailed", "DBP0_LOCK1"),
    ("CFStructureWasFull", "LOG_OPERLOG"),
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

# The demo's story goes on, and gets to these within minutes.
SOON = {(alert, "IMSEMHQ01") for alert in ("CFStructureFull", "CFStructureFillingFast", "CFStructureFillingUp")}
# The page has the demo's past, and Prometheus has not.
FROM_TRENDS = {("MQBackupOutgrowsLogs", "QSG1PAYMENTS")}

# No one structure has every pool, so the structure dashboard is tried with a list, a cache and a lock structure.
STRUCTURES = ("IMSEMHQ01", "DBP0_GBP0", "DBP0_LOCK1")


def expand(query, structure):
    """Does what Grafana does with variables: All for multiple choices, and one value for the others."""
    query = re.sub(r'=~"\$\w+', '=~".*', query)
    return query.replace("$sysplex", "DEMO").replace("$structure", structure).replace("$__range", "6h")


class Demo(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.exporter = cls.enterClassContext(server(exporter(), "--demo"))
        prometheus = cls.enterClassContext(scraping(cls.exporter))
        cls.api, cls.query = prometheus.api, prometheus.query

    def active_alerts(self):
        def subject(labels):
            return next((labels[it] for it in ("structure", "queue", "qmgr", "broker") if it in labels), None)

        return {(it["labels"]["alertname"], subject(it["labels"])): it for it in self.api("alerts")["alerts"]}

    def test_the_incidents_raise_alerts_and_are_on_the_status_page_and_nothing_else_is(self):
        # SysplexExporterAbsent is pending until the first scrape has been evaluated.
        wait_for(
            "the alerts",
            lambda: len(active := self.active_alerts()) > 1 and ("SysplexExporterAbsent", None) not in active,
        )
        active = self.active_alerts()
        self.assertEqual(set(active) - SOON, INCIDENTS)
        status = json.loads(fetch(f"http://{self.exporter}/api/v1/status"))
        self.assertEqual({(it["alert"], it["name"]) for it in status["problems"]} - SOON, INCIDENTS | FROM_TRENDS)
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
            for annotation in board["annotations"]["list"]:
                series = self.query(expand(annotation["expr"], "IMSEMHQ01"))
                needed = re.findall(r"\{\{(\w+)\}\}", annotation["titleFormat"])
                self.assertLessEqual(set(needed), set(series[0]["metric"]), board["uid"])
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
