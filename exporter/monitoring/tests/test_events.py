"""From a line in a followed log to a firing alert, with the real exporter and a real Prometheus. The log is made up."""

import json
import tempfile
import time
import unittest
from pathlib import Path

from project import exporter
from tests.harness import server, wait_for
from tests.prometheus import scraping


def warning(structure, seconds_ago):
    """An IXC585E in SYSLOG, with no entry left."""
    logged = time.strftime("%y%j %H:%M:%S.00", time.gmtime(time.time() - seconds_ago))
    later = " " * 41 + "042 00000090  "
    return (
        f"M 4040000 SYSA     {logged}          00000090 *IXC585E STRUCTURE {structure} IN COUPLING FACILITY CF01, 042\n"
        f"D{later}PHYSICAL STRUCTURE VERSION E1000000 00000001,\n"
        f"D{later}IS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF  80%.\n"
        f"D{later}ENTRIES:  IN-USE:       5000 TOTAL:       5000, 100% FULL\n"
        f"E{later}ELEMENTS: IN-USE:       9000 TOTAL:      30000,  30% FULL\n"
    )


class Events(unittest.TestCase):
    def test_a_new_warning_pages_and_an_old_one_does_not(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "operlog").write_text(warning("OLD_LIST", seconds_ago=1800))
        source = {"name": "log", "kind": "events", "sysplex": "PLEX1", "file": "operlog", "interval": "200ms"}
        (folder / "config.yml").write_text(json.dumps({"sources": [source]}))
        address = self.enterContext(server(exporter(), f"--config.file={folder}/config.yml"))
        prometheus = self.enterContext(scraping(address))

        def about_structures():
            active = [it for it in prometheus.api("alerts")["alerts"] if "structure" in it["labels"]]
            return {(it["labels"]["alertname"], it["labels"]["structure"]): it for it in active}

        self.assertTrue(prometheus.query('sysplex_cf_structure_events_total{structure="OLD_LIST"}'))
        self.assertEqual(about_structures(), {})
        with (folder / "operlog").open("a") as log:
            log.write(warning("PAY_LIST", seconds_ago=0))
        wait_for("the page", lambda: ("CFStructureFull", "PAY_LIST") in about_structures())

        active = about_structures()
        self.assertEqual({structure for _, structure in active}, {"PAY_LIST"})
        page = active["CFStructureFull", "PAY_LIST"]
        self.assertEqual((page["state"], page["labels"]["severity"]), ("firing", "critical"))
        self.assertEqual(page["annotations"]["summary"], "PAY_LIST in PLEX1 is 100% full")
        self.assertEqual(page["annotations"]["pool"], "entries")
