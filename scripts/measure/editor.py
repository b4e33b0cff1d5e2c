"""Types into the language server as an editor does, and times the findings."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any


@dataclass
class Editor:
    to_server: IO[bytes]
    from_server: IO[bytes]
    version: int = 0

    def send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.to_server.flush()

    def receive(self) -> Any:
        length = int(self.from_server.readline().removeprefix(b"Content-Length:"))
        self.from_server.readline()
        return json.loads(self.from_server.read(length))

    def settle(self) -> None:
        """The server publishes all that is due before it answers any request."""
        self.send("$/nothing", None, id="settle")
        while self.receive().get("id") != "settle":
            pass

    def open(self, path: Path) -> None:
        self.send("textDocument/didOpen", {"textDocument": {"uri": path.as_uri(), "languageId": "", "version": 0, "text": path.read_text()}})
        self.settle()

    def overtype(self, path: Path, line: int, column: int, character: str, affected: Path) -> tuple[float, list[str]]:
        """The seconds until the findings of `affected` arrive, and their rule ids."""
        self.version += 1
        place = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + 1}}
        document = {"uri": path.as_uri(), "version": self.version}
        started = time.perf_counter()
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"range": place, "text": character}]})
        while (published := self.receive()["params"])["uri"] != affected.as_uri():
            pass
        seconds = time.perf_counter() - started
        self.settle()
        return seconds, [diagnostic["code"] for diagnostic in published["diagnostics"]]


@contextmanager
def editing(folder: Path) -> Iterator[Editor]:
    with subprocess.Popen(["sysplex-lint", "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        editor = Editor(process.stdin, process.stdout)
        editor.send("initialize", {"rootUri": folder.as_uri(), "capabilities": {}}, id="initialize")
        yield editor
