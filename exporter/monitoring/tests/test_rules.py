"""The alerts, judged by promtool and against the docs."""

import re
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from generate.alert_table import conditions
from generate.files import generated_files
from generate.promtool_tests import CASES, promtool_tests
from project import PROMETHEUS, PROVISIONING, ROOT, alert_groups, alerts, metric_labels, metrics
from tests.harness import run


def run_cases(cases):
    """Runs the cases, and then the same with every series served by two exporters."""
    with tempfile.TemporaryDirectory() as folder:
        tests = Path(folder, "tests")
        tests.mkdir()
        # No rule depends on another, so leaving out the other groups only saves time.
        (group,) = [it for it in alert_groups() if it["name"] == f"sysplex-{cases.stem}"]
        Path(folder, "alerts.yml").write_text(yaml.safe_dump({"groups": [group]}))
        (tests / "single.yml").write_text(yaml.safe_dump(promtool_tests(cases)))
        pair = promtool_tests(cases, instances=("a", "twin"))
        # Those that are about one instance have their own cases for pairs.
        pair["tests"] = [it for it in pair["tests"] if not about_an_instance(it["alert_rule_test"][0]["alertname"])]
        (tests / "pair.yml").write_text(yaml.safe_dump(pair))
        run("promtool", "test", "rules", *tests.iterdir())


def about_an_instance(alert):
    return "$labels.instance" in alerts()[alert]["annotations"]["summary"]


class Rules(unittest.TestCase):
    def test_promtool_accepts_the_rules_and_the_scrape_configs(self):
        run("promtool", "check", "rules", PROMETHEUS / "alerts.yml")
        run("promtool", "check", "config", PROMETHEUS / "prometheus.yml")
        run("promtool", "check", "config", "--syntax-only", ROOT / "examples/docker/prometheus.yml")

    def test_the_cases_pass_with_one_exporter_and_with_two(self):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(run_cases, reversed(CASES)))

    def test_every_alert_has_a_firing_and_a_quiet_case(self):
        seen = {
            (check["alertname"], bool(check["exp_alerts"]))
            for cases in CASES
            for test in promtool_tests(cases)["tests"]
            for check in test["alert_rule_test"]
        }
        self.assertEqual(seen, {(name, fires) for name in alerts() for fires in (True, False)})

    def test_every_metric_that_a_rule_names_exists(self):
        known = set(metric_labels())
        for name, rule in alerts().items():
            named = set(re.findall(r"\bsysplex_\w+", rule["expr"]))
            self.assertTrue(named, name)
            self.assertEqual(named - known, set(), name)

    def test_no_rule_names_a_job(self):
        for name, rule in alerts().items():
            self.assertNotRegex(rule["expr"], r"\bjob\s*[=!]", name)

    def test_nothing_from_smf_pages(self):
        from_smf = {metric["name"] for metric in metrics() if metric["section"] == "MQ, from SMF"}
        self.assertIn("sysplex_mq_adapters_idle", from_smf)
        for name, rule in alerts().items():
            if from_smf & set(re.findall(r"\w+", rule["expr"])):
                self.assertNotEqual(rule["labels"]["severity"], "critical", name)

    def test_no_event_pages_by_itself(self):
        # Some of the messages behind each kind of event have a text that is only recalled.
        for name, rule in alerts().items():
            if "sysplex_cf_structure_event" in rule["expr"]:
                self.assertNotEqual(rule["labels"]["severity"], "critical", name)

    def test_an_incident_outlasts_the_loss_of_its_exporter(self):
        holds = {"critical": "6m", "warning": "15m", "info": None}
        for name, rule in alerts().items():
            if not name.startswith("Sysplex"):
                self.assertEqual(rule.get("keep_firing_for"), holds[rule["labels"]["severity"]], name)

    def test_generated_files_are_fresh(self):
        files = generated_files()
        for path, text in files.items():
            self.assertTrue(
                path.read_text(encoding="utf-8") == text, f"{path} is stale: run scripts/regenerate"
            )
        folders = (PROVISIONING / "alerting", PROVISIONING / "dashboards/sysplex")
        self.assertEqual({path for folder in folders for path in folder.iterdir()} - set(files), set())


class Docs(unittest.TestCase):
    def test_every_alert_has_a_runbook_entry(self):
        _, *parts = re.split(
            r"^### (\w+)\n", (ROOT / "docs/runbook.md").read_text(encoding="utf-8"), flags=re.MULTILINE
        )
        entries = dict(zip(parts[::2], parts[1::2]))
        self.assertEqual(list(entries), list(alerts()))
        for name, rule in alerts().items():
            self.assertTrue(rule["annotations"]["runbook_url"].endswith(f"runbook.md#{name.lower()}"), name)
            self.assertEqual(re.findall(r"\*\*(\w+):\*\*", entries[name]), ["Cause", "Confirm", "Remedy"], name)

    def test_each_number_in_a_condition_is_in_its_query(self):
        for name, condition in conditions().items():
            query = re.sub(r"#.*", "", alerts()[name]["expr"])
            in_query = {float(number) for number in re.findall(r"(?<![\w.])[0-9][0-9.]*", query)}
            for number in map(int, re.findall(r"\b[0-9]+\b", condition)):
                # As it is, as a percentage, or as hours in seconds.
                self.assertTrue({number, number / 100, number * 3600} & in_query, f"{name}: {number}")
