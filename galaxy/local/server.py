"""Configure Galaxy in a data folder, run it, and give it an account that holds the workflows."""

import fcntl
import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
USER = "rnafate"
EMAIL = "rnafate@example.org"
START_SECONDS = 600
# Galaxy's own tools that need nothing more installed, to work with the result tables.
STOCK_TOOLS = {
    "Get data": ["data_source/upload.xml"],
    "Filter and sort": ["stats/filtering.xml", "filters/sorter.xml", "filters/cutWrapper.xml"],
}

Process = subprocess.Popen[bytes]


@dataclass(frozen=True)
class Site:
    folder: Path
    port: int
    password: str
    admin_key: str

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> Path:
        return self.folder / "galaxy.log"

    def open(self, path: str, key: str, payload: object = None) -> Any:
        """Call the API: GET, or POST if there is a payload."""
        body = None if payload is None else json.dumps(payload).encode()
        headers = {"x-api-key": key, "Content-Type": "application/json"}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # a proxy must not see the key
        return direct.open(urllib.request.Request(f"{self.url}/api/{path}", body, headers), timeout=300)

    def api(self, path: str, key: str, payload: object = None) -> Any:
        with self.open(path, key, payload) as reply:
            return json.load(reply)


def site_in(folder: Path) -> Site:
    """The Galaxy that was last started with this data folder."""
    settings = json.loads((folder / "config/galaxy.yml").read_text())["galaxy"]
    password = json.loads((folder / "config/secrets.json").read_text())["password"]
    port = int(settings["galaxy_infrastructure_url"].rpartition(":")[2])
    return Site(folder, port, password, settings["bootstrap_admin_api_key"])


def _free_port(wanted: int) -> int:
    """`wanted` itself, or any for 0."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", wanted))
        except (OSError, OverflowError) as error:
            sys.exit(f"cannot use port {wanted} ({error}); choose another with --port")
        return int(probe.getsockname()[1])


def prepare(folder: Path, port: int, genomes: Mapping[str, Path]) -> Site:
    """Write the configuration afresh, and keep the histories and secrets of earlier runs."""
    config = folder / "config"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    config.mkdir(mode=0o700, exist_ok=True)
    (folder / "database").mkdir(mode=0o700, exist_ok=True)
    try:  # held until this process ends
        fcntl.flock(os.open(config, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit(f"another Galaxy is using {folder}; stop it, or choose another folder with --data")
    kept = config / "secrets.json"
    if not kept.exists():
        kept.write_text(json.dumps({"password": secrets.token_hex(8), "id_secret": secrets.token_hex(16)}))
    secret = json.loads(kept.read_text())
    site = Site(folder, _free_port(port), secret["password"], secrets.token_hex(16))

    own = [str(path) for path in sorted(ROOT.glob("tools/rnafate_*.xml"))]
    introns = [path for path in own if Path(path).name.startswith("rnafate_intron")]
    sections = {
        "Where each RNA goes, and why": [path for path in own if path not in introns],
        "Which introns are real": introns,
        **STOCK_TOOLS,
    }
    panel = [
        {
            "type": "section",
            "id": re.sub(r"\W+", "_", name.lower()),
            "name": name,
            "items": [{"type": "tool", "file": file} for file in files],
        }
        for name, files in sections.items()
    ]
    files = {
        "galaxy.yml": json.dumps({"galaxy": _settings(site, secret["id_secret"])}, indent=2),
        "tools.yml": json.dumps({"items": panel}, indent=2),
        "tool_sheds.xml": "<tool_sheds/>",
        "sanitize_allowlist.txt": "rnafate_report\n",
        "all_fasta.loc": "".join(f"{name}\t{name}\t{name}\t{path}\n" for name, path in genomes.items()),
        "tool_data_tables.xml": (ROOT / "tools/tool_data_table_conf.xml.sample")
        .read_text()
        .replace("tool-data/", "${__HERE__}/"),
    }
    for name, text in files.items():
        (config / name).write_text(text)
    return site


def _settings(site: Site, id_secret: str) -> dict[str, object]:
    config, data = site.folder / "config", site.folder / "database"

    def sqlite(name: str) -> str:
        """Two processes share each database, and a busy computer can keep one waiting for its turn."""
        return f"sqlite:///{data / name}.sqlite?isolation_level=IMMEDIATE&timeout=120"

    jobs = {
        "runner": "local",
        "local_slots": max(1, (os.cpu_count() or 1) // 2),
        # Each job has an empty home folder, in which matplotlib would list the fonts again.
        "env": [{"name": "MPLCONFIGDIR", "value": str(site.folder / "matplotlib")}],
    }
    return {
        "brand": "rnafate",
        "static_welcome_html": str(ROOT / "local/welcome.html"),
        "data_dir": str(data),
        "database_connection": sqlite("universe"),
        "amqp_internal_connection": f"sqlalchemy+{sqlite('control')}",
        # Without Celery's worker, every upload and job would spend many seconds importing Galaxy again.
        "enable_celery_tasks": True,
        "metadata_strategy": "directory_celery",
        "celery_conf": {
            "broker_url": f"sqlalchemy+{sqlite('tasks')}",
            "result_backend": f"db+{sqlite('results')}",
        },
        "galaxy_infrastructure_url": site.url,
        "log_level": "INFO",
        "tool_config_file": str(config / "tools.yml"),
        "tool_data_table_config_path": str(config / "tool_data_tables.xml"),
        "tool_sheds_config_file": str(config / "tool_sheds.xml"),
        "sanitize_allowlist_file": str(config / "sanitize_allowlist.txt"),
        "display_builtin_converters": False,
        "expose_dataset_path": True,  # shows each job's command line
        # Others who are logged in to this computer can reach the port too.
        "require_login": True,
        "allow_local_account_creation": False,
        "new_user_dataset_access_role_default_private": True,
        "id_secret": id_secret,
        "bootstrap_admin_api_key": site.admin_key,
        # The tools run the rnafate that is on PATH.
        "tool_dependency_dir": "none",
        "conda_auto_init": False,
        "conda_auto_install": False,
        "involucro_auto_init": False,
        "enable_mulled_containers": False,
        "job_handler_monitor_sleep": 0.25,
        "workflow_monitor_sleep": 0.5,
        "job_config": {
            "runners": {"local": {"load": "galaxy.jobs.runners.local:LocalJobRunner", "workers": 2}},
            "execution": {"default": "local", "environments": {"local": jobs}},
        },
    }


@contextmanager
def _process(site: Site, environment: Path, program: str, *arguments: str) -> Iterator[Process]:
    variables = {
        **os.environ,
        "VIRTUAL_ENV": str(environment),
        "GALAXY_CONFIG_FILE": str(site.folder / "config/galaxy.yml"),
    }
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile all of Galaxy again
    with site.log.open("ab") as log:
        process = subprocess.Popen(
            [environment / "bin" / program, *arguments],
            cwd=site.folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,  # Ctrl-C reaches it only through the orderly stop below
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def running(site: Site, environment: Path) -> Iterator[list[Process]]:
    """Galaxy's server and worker, once it answers and holds the workflows. They are stopped on leaving."""
    site.log.write_bytes(b"")
    tasks = ["--app", "galaxy.celery", "worker", "--pool", "threads", "--concurrency", "2"]
    with (
        _process(site, environment, "celery", *tasks) as worker,
        _process(site, environment, "galaxy-web", "--bind", f"127.0.0.1:{site.port}") as server,
    ):
        _wait_for(site, [server, worker])
        _import_workflows(site)
        yield [server, worker]


def alive(processes: list[Process]) -> bool:
    return all(process.poll() is None for process in processes)


def _wait_for(site: Site, processes: list[Process]) -> None:
    deadline = time.monotonic() + START_SECONDS
    while alive(processes) and time.monotonic() < deadline:
        with suppress(OSError):
            site.api("version", site.admin_key)
            return
        time.sleep(0.5)
    last_lines = site.log.read_text(errors="replace").splitlines()[-20:]
    sys.exit("\n".join([*last_lines, f"Galaxy did not start; its whole log is {site.log}"]))


def user_key(site: Site) -> str:
    """The API key of the one account, which is made on first use."""
    account = {"username": USER, "email": EMAIL, "password": site.password}
    users = site.api("users", site.admin_key) or [site.api("users", site.admin_key, account)]
    return str(site.api(f"users/{users[0]['id']}/api_key", site.admin_key))


def _import_workflows(site: Site) -> None:
    """A workflow is imported again only when its file changes, so the user's edits are never replaced."""
    key = user_key(site)
    imported = site.folder / "imported"
    imported.mkdir(exist_ok=True)
    for path in sorted(ROOT.glob("workflows/*.gxwf.yml")):
        text, copy = path.read_text(), imported / path.name
        if not copy.exists() or copy.read_text() != text:
            site.api("workflows", key, {"workflow": {"yaml_content": text}})
            copy.write_text(text)
