"""The alerts, judged by promtool and against the docs."""

import re
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from generate import generated_files
from harness import exporter, run
from project import PROMETHEUS, PROVISIONING, ROOT, alert_groups, alerts, load, metric_labels
from rule_cases import CASES, promtool_tests


def run_cases(cases):
    """Runs the committed tests, and then the same with every series served by two exporters."""
    with tempfile.TemporaryDirectory() as folder:
        tests = Path(folder, "tests")
        tests.mkdir()
        # No rule depends on another, so leaving out the other groups only saves time.
        (group,) = [it for it in alert_groups() if it["name"] == f"sysplex-{cases.stem}"]
        Path(folder, "alerts.yml").write_text(yaml.safe_dump({"groups": [group]}))
        shutil.copy(PROMETHEUS / "tests" / cases.name, tests)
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
            for test in load(PROMETHEUS / "tests" / cases.name)["tests"]
            for check in test["alert_rule_test"]
        }
        self.assertEqual(seen, {(name, fires) for name in alerts() for fires in (True, False)})

    def test_every_metric_that_a_rule_names_exists(self):
        metrics = metric_labels(run(exporter(), "metrics"))
        for name, rule in alerts().items():
            named = set(re.findall(r"\bsysplex_\w+", rule["expr"]))
            self.assertTrue(named, name)
            self.assertEqual(named - set(metrics), set(), name)

    def test_no_rule_names_a_job(self):
        for name, rule in alerts().items():
            self.assertNotRegex(rule["expr"], r"\bjob\s*[=!]", name)

    def test_nothing_from_smf_pages(self):
        reference = run(exporter(), "metrics")
        from_smf = set(metric_labels(reference.split("## MQ, from SMF")[1].split("\n## ")[0]))
        self.assertIn("sysplex_mq_adapters_idle", from_smf)
        for name, rule in alerts().items():
            if from_smf & set(re.findall(r"\w+", rule["expr"])):
                self.assertNotEqual(rule["labels"]["severity"], "critical", name)

    def test_generated_files_are_fresh(self):
        files = generated_files()
        for path, text in files.items():
            self.assertTrue(
                path.read_text(encoding="utf-8") == text, f"{path} is stale: run scripts/monitoring/generate.py"
            )
        folders = (PROMETHEUS / "tests", PROVISIONING / "alerting", PROVISIONING / "dashboards/sysplex")
        self.assertEqual({path for folder in folders for path in folder.iterdir()}, set(files))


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

    def test_the_table_of_alerts_is_true(self):
        page = (ROOT / "docs/alerts.md").read_text(encoding="utf-8")
        rows = re.findall(r"^\| \[(\w+)\]\(runbook.md#(\w+)\) \| (\w+) \| (\w+) \|", page, re.MULTILINE)
        self.assertEqual(
            rows, [(name, name.lower(), it["labels"]["severity"], it["for"]) for name, it in alerts().items()]
        )
