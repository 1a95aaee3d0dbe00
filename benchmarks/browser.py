"""Drive headless Chromium through its DevTools pipe, and Firefox through WebDriver BiDi."""

import base64
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)
# Does something to a table of the report, waits for the result, and gives its counter and its rows.
USE_TABLE = """(async (section, search, heading, move) => {
  const box = document.querySelector(`#section-${section} .table`);
  const stored = STORED.find((one) => one.box === box);
  box.querySelector(".excerpt button").click();
  await stored.ready;
  const live = box.querySelector(".live"), input = live.querySelector("input");
  const drawn = (act) => new Promise((done) => { stored.table.one("draw", done); act(); });
  if (search !== null) await drawn(() => { input.value = search; input.dispatchEvent(new Event("input")); });
  const titles = [...live.querySelectorAll(".dt-column-title")];
  if (heading) await drawn(() => titles.find((one) => one.textContent === heading).click());
  if (move) await drawn(() => live.querySelector(".dt-paging .next").click());
  const cells = (row) => [...row.cells].map((cell) => cell.textContent);
  return [stored.table.page.info().recordsDisplay, [...live.querySelector("tbody").rows].map(cells)];
})"""
# Types into the box at the top and submits it, or goes back, and gives the box's text and that of the cards.
FIND = """(async (query) => {
  const changed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
  if (query === null) history.back();
  else { lookup.value = query; lookup.form.requestSubmit(); }
  await changed;
  while (cards.hasAttribute("aria-busy")) await new Promise((done) => setTimeout(done, 1));
  return [lookup.value, cards.textContent];
})"""
# Clicks a table's download button, and gives the file that the browser would save.
DOWNLOAD = """(async (section) => {
  const saved = new Promise((done) => (URL.createObjectURL = (blob) => (done(blob), "#")));
  HTMLAnchorElement.prototype.dispatchEvent = () => true;
  document.querySelector(`#section-${section} .buttons-csv`).click();
  return (await saved).text();
})"""


class Report:
    def use_table(self, section, search=None, sort=None, move=None):
        return self.evaluate(f"{USE_TABLE}(...{json.dumps([section, search, sort, move])})")

    def find(self, query):
        return self.evaluate(f"{FIND}({json.dumps(query)})")

    def download(self, section):
        return self.evaluate(f"{DOWNLOAD}({section})")


class Tab(Report):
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


class FirefoxTab(Report):
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self.call("session.new", capabilities={})
        self._context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": (number := next(self._ids)), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=60))).get("id") != number:
            pass
        if "result" not in reply:
            raise RuntimeError(reply)
        return reply["result"]

    def open(self, page, width=1280, height=900):
        self.call(
            "browsingContext.setViewport", context=self._context, viewport={"width": width, "height": height}
        )
        self.call(
            "browsingContext.navigate",
            context=self._context,
            url=Path(page).resolve().as_uri(),
            wait="complete",
        )

    def evaluate(self, script):
        script = f"Promise.resolve({script}).then((value) => JSON.stringify(value ?? null))"
        reply = self.call(
            "script.evaluate", expression=script, target={"context": self._context}, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])


def firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox():
    from websockets.sync.client import connect

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [
            firefox_path(),
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            "--remote-debugging-port=0",
        ]
        with (
            Path(profile, "log").open("w") as log,
            subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | {"HOME": profile}) as process,
        ):
            try:
                while not (address := re.search(r"ws://\S+(?=\n)", Path(log.name).read_text())):
                    if process.poll() is not None:
                        raise RuntimeError("Firefox has ended")
                    time.sleep(0.1)
                with connect(f"{address[0]}/session", max_size=None, proxy=None) as socket:
                    yield FirefoxTab(socket)
            finally:
                process.terminate()
