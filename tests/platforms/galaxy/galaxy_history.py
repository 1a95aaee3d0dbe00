"""A user's history on a running Galaxy, through its API."""

import base64
import time

WAIT_SECONDS = 600
ODD_NAME = 'Zoë\'s "day 3" <b>$HOME; (a & b) --model'
SLICE = {"genome|source": "server", "genome|build": "slice"}


class History:
    def __init__(self, site, key):
        self.site, self.key = site, key
        self.id = self.api("histories", {"name": "rnafate tests"})["id"]

    def api(self, path, payload=None):
        return self.site.api(path, self.key, payload)

    def finished(self, job):
        deadline = time.monotonic() + WAIT_SECONDS
        while (found := self.api(f"jobs/{job['id']}?full=true"))["state"] not in ("ok", "error", "paused"):
            assert time.monotonic() < deadline, found
            time.sleep(0.25)
        return found

    def upload(self, files):
        """`files` maps names to their bytes and type. Returns each name's dataset, as a form takes it."""
        elements = [
            {"src": "url", "url": f"base64://{base64.b64encode(content).decode()}", "name": name, "ext": kind}
            for name, (content, kind) in files.items()
        ]
        targets = [{"destination": {"type": "hdas"}, "elements": elements}]
        started = self.api("tools/fetch", {"history_id": self.id, "targets": targets})
        assert self.finished(started["jobs"][0])["state"] == "ok"
        return {
            name: {"src": "hda", "id": one["id"]} for name, one in zip(files, started["outputs"], strict=True)
        }

    def collection(self, elements):
        """A list of the datasets under these names, as a form takes it."""
        listed = [{"name": name, **dataset} for name, dataset in elements.items()]
        wanted = {"history_id": self.id, "collection_type": "list", "name": ODD_NAME}
        made = self.api("dataset_collections", wanted | {"element_identifiers": listed})
        return {"src": "hdca", "id": made["id"]}

    def field(self, tool, name):
        """A field of a tool's form, as it opens on this history."""
        return next(
            one
            for one in self.api(f"tools/{tool}/build?history_id={self.id}")["inputs"]
            if one["name"] == name
        )

    def start(self, tool, fields):
        return self.api("tools", {"history_id": self.id, "tool_id": tool, "inputs": fields})["jobs"]

    def run(self, tool, fields):
        """Each output's name and dataset. The job must succeed."""
        (job,) = map(self.finished, self.start(tool, fields))
        assert job["state"] == "ok", (job["command_line"], job["stderr"])
        return {name: {"src": "hda", "id": one["id"]} for name, one in job["outputs"].items()}

    def details(self, dataset):
        return self.api(f"datasets/{dataset['id']}")

    def open(self, dataset, query="raw=true"):
        return self.site.open(f"datasets/{dataset['id']}/display?{query}", self.key)

    def text(self, dataset):
        with self.open(dataset) as reply:
            return reply.read().decode()
