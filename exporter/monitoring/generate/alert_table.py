"""The table of alerts in docs/alerts.md, from alerts.yml and the `# Condition:` comment under each alert's name."""

import re

from project import PROMETHEUS, alerts

START = "<!-- This table is generated from examples/prometheus/alerts.yml by scripts/regenerate. -->\n"
END = "<!-- End of the generated table. -->\n"


def conditions() -> dict[str, str]:
    """Each alert's condition in words. The comment may go on in further comment lines that are indented more."""
    text = (PROMETHEUS / "alerts.yml").read_text(encoding="utf-8")
    found = re.findall(r"- alert: (\w+)\n +# Condition: (.*\n(?: +#   .*\n)*)", text)
    return {name: " ".join(re.sub(r"\n +#", " ", words).split()) for name, words in found}


def with_current_table(page: str) -> str:
    before, rest = page.split(START)
    _, after = rest.split(END)
    in_words = conditions()
    rows = ["| Alert | Severity | For | Condition |\n", "|---|---|---|---|\n"]
    for name, rule in alerts().items():
        if name not in in_words:
            raise ValueError(f"{name} needs a `# Condition:` comment on the line after its name")
        link = f"[{name}](runbook.md#{name.lower()})"
        rows.append(f"| {link} | {rule['labels']['severity']} | {rule['for']} | {in_words[name]} |\n")
    return before + START + "\n" + "".join(rows) + "\n" + END + after
