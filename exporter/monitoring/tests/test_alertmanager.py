"""The Alertmanager example: amtool checks it and its routes; a model of the server applies its inhibitions."""

import re
import unittest

from project import ALERTMANAGER, alerts, load
from tests.harness import run

STRUCTURE = {"sysplex": "PLEX1", "structure": "STR1"}
QUEUE = {"sysplex": "PLEX1", "qsg": "QSG1", "queue": "Q1"}
MEMBER = {"sysplex": "PLEX1", "qsg": "QSG1", "qmgr": "MQP1"}
SOURCE = {"sysplex": "PLEX1", "source": "plex1"}

# Alerts with their labels, and whether each should still notify when all are firing together.
FIRING = [
    ("IMSQueueEntriesRunOutFirst", STRUCTURE, True),
    ("CFStructureFull", STRUCTURE, False),
    ("CFStructureNearlyFull", STRUCTURE, False),
    ("CFStructureFillingUp", STRUCTURE, False),
    ("CFStructureFull", STRUCTURE | {"sysplex": "PLEX2"}, True),
    ("CFStructureNearlyFull", STRUCTURE | {"sysplex": "PLEX2"}, False),
    ("CFStructureNearlyFull", STRUCTURE | {"structure": "STR2"}, True),
    ("CFStructureFillingFast", STRUCTURE, False),
    ("CFStructureWasFull", STRUCTURE, False),
    ("IMSQueueOverflowLogged", STRUCTURE, False),
    ("CFStructureFillingFast", STRUCTURE | {"structure": "STR3"}, True),
    ("CFStructureFillingUp", STRUCTURE | {"structure": "STR3"}, False),
    ("CFStructureAlterFailed", STRUCTURE | {"structure": "STR3"}, False),
    ("CFStructureWasFull", STRUCTURE | {"structure": "STR3"}, True),
    ("IMSQueueUnavailable", STRUCTURE, False),
    ("IMSQueueUnavailable", STRUCTURE | {"structure": "STR2"}, True),
    ("CFNotConnected", {"sysplex": "PLEX1", "cf": "CF01"}, False),
    ("CFNotConnected", {"sysplex": "PLEX2", "cf": "CF01"}, True),
    ("CFStructureNotDuplexed", STRUCTURE | {"sysplex": "PLEX2"}, False),
    ("MQStructureConnectionFailed", MEMBER | {"structure": "QSG1APP1"}, False),
    ("MQQueueFull", QUEUE, True),
    ("MQQueueNearlyFull", QUEUE, False),
    ("MQQueueNearlyFull", QUEUE | {"queue": "Q2"}, True),
    ("MQActiveLogsFillingUp", MEMBER, True),
    ("MQArchivingBehind", MEMBER, False),
    ("MQArchivingBehind", MEMBER | {"qmgr": "MQP2"}, True),
    ("BrokerStalled", {"broker": "one"}, False),
    ("BrokerStalled", {"broker": "three"}, True),
    ("BrokerJobsWaitingLong", {"broker": "three"}, False),
    ("SysplexSourceVanished", SOURCE, False),
    ("CFFailed", {"sysplex": "PLEX1", "cf": "CF01"}, True),
    ("CFStructureFailed", STRUCTURE | {"cf": "CF01"}, False),
    ("CFStructureFailed", STRUCTURE | {"cf": "CF02"}, True),
    ("CFStructureNotDuplexed", STRUCTURE, False),
    ("MQStructureFailed", STRUCTURE | {"structure": "QSG1APP1"}, True),
    ("CFStructureFailed", STRUCTURE | {"structure": "QSG1APP1", "cf": "CF02"}, False),
    ("MQBackupOutgrowsLogs", STRUCTURE, True),
    ("MQBackupOld", STRUCTURE, False),
    ("BrokerDispatchBacklog", {"broker": "one"}, True),
    ("BrokerJobsWaitingLong", {"broker": "one"}, False),
    ("BrokerJobsWaitingLong", {"broker": "two"}, True),
    ("SysplexSourceDown", SOURCE, True),
    ("SysplexDataExpiring", SOURCE, False),
    ("SysplexExporterDown", {"instance": "a"}, True),
    ("SysplexExporterAbsent", {}, False),
]


def inhibits(rule, source, target):
    """Alertmanager's documented rule. amtool has no command that applies it."""

    def matches(matchers, labels):
        parts = [re.fullmatch(r'(\w+)=~?"(.*)"', it).groups() for it in matchers]
        return all(re.fullmatch(pattern, labels.get(name, "")) for name, pattern in parts)

    return (
        matches(rule["source_matchers"], source)
        and matches(rule["target_matchers"], target)
        and all(source.get(name) == target.get(name) for name in rule.get("equal", []))
    )


class Alertmanager(unittest.TestCase):
    def test_amtool_accepts_it(self):
        run("amtool", "check-config", ALERTMANAGER)

    def test_it_names_only_alerts_that_exist(self):
        named = "|".join(re.findall(r'alertname=~?"([^"]+)"', ALERTMANAGER.read_text(encoding="utf-8")))
        self.assertEqual(set(named.split("|")) - set(alerts()), set())

    def test_only_critical_alerts_page(self):
        for name, rule in alerts().items():
            severity = rule["labels"]["severity"]
            labels = (f"alertname={name}", f"severity={severity}")
            receiver = run("amtool", "config", "routes", "test", f"--config.file={ALERTMANAGER}", *labels)
            self.assertEqual(
                receiver.strip(), {"critical": "pager", "warning": "ticket", "info": "ticket"}[severity], name
            )

    def test_an_incident_inhibits_its_symptoms_and_nothing_else(self):
        rules = load(ALERTMANAGER)["inhibit_rules"]
        firing = [{"alertname": name} | labels for name, labels, _ in FIRING]
        for target, (_, _, notifies) in zip(firing, FIRING):
            inhibited = any(inhibits(rule, source, target) for rule in rules for source in firing)
            self.assertEqual(not inhibited, notifies, target)
