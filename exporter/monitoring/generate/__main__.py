"""Writes the generated files. scripts/regenerate runs this."""

from generate.files import generated_files

for path, text in generated_files().items():
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
