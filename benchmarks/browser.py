"""Drive headless Chromium through its DevTools pipe."""

import base64
import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)
# Does something to a table of the report, waits for the result, and gives its counter and its rows.
USE_TABLE = """(async (section, search, heading, move) => {
  const box = document.querySelector(`#section-${section} .table`), input = box.querySelector("input");
  if (search !== null) { input.value = search; input.dispatchEvent(new Event("input")); }
  if (heading) [...box.querySelectorAll("th button")].find((one) => one.textContent === heading).click();
  if (move) box.querySelector(`[data-move="${move}"]`).click();
  while (box.hasAttribute("aria-busy")) await new Promise((done) => setTimeout(done, 1));
  const cells = (row) => [...row.cells].map((cell) => cell.textContent);
  return [box.querySelector("output").value, [...box.querySelector("tbody").rows].map(cells)];
})"""


class Tab:
    def __init__(self, process):
        self.events, self._process, self._ids, self._session = [], process, count(1), {}
        self._unread = b""
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def _receive(self):
        while b"\0" not in self._unread:
            if not (more := self._process.stdout.read1()):
                raise RuntimeError("Chromium has ended")
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != request["id"]:
            pass
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, page, width=1280, height=900):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.events.clear()
        self.call("Page.navigate", url=Path(page).resolve().as_uri())
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["result"])
        return reply["result"].get("value")

    def use_table(self, section, search=None, sort=None, move=None):
        return self.evaluate(f"{USE_TABLE}(...{json.dumps([section, search, sort, move])})")

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


@contextmanager
def chromium():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [shutil.which("chromium"), *FLAGS.split(), f"--user-data-dir={profile}"]
        command += ["--no-sandbox"] * (os.geteuid() == 0)  # it will not start as root otherwise
        # The pipe is on descriptors 3 and 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            try:
                yield Tab(process)
            finally:
                process.terminate()
