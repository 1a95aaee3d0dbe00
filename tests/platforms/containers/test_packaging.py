"""The GitHub workflow and the Bioconda recipe, neither of which can run here."""

import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from rnafate import __version__

ROOT = Path(__file__).parents[3]
CONDA_NAMES = {
    "isal": "python-isal",
    "matplotlib": "matplotlib-base",
    "xgboost": "py-xgboost",
    "xgboost-cpu": "py-xgboost",
}
# As Bioconda's tools do it, without solving for the dependencies, some of which only Bioconda has.
RENDER = """
import json, sys
from conda_build import api
[(recipe, *_)] = api.render(sys.argv[1], finalize=False, bypass_env_check=True, no_download_source=True)
print(json.dumps(recipe.meta, default=list))
"""


def test_the_workflows_pass_actionlint():
    workflows = list((ROOT / ".github" / "workflows").glob("*.yml"))
    assert workflows
    subprocess.run(["actionlint", *workflows], check=True)


def test_the_recipe_renders_with_the_packages_version_commands_and_dependencies():
    python = Path(shutil.which("conda-render")).with_name("python")
    printed = subprocess.run(
        [python, "-c", RENDER, ROOT / "containers/bioconda"], stdout=subprocess.PIPE, check=True
    )
    recipe = json.loads(printed.stdout.splitlines()[-1])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert recipe["package"] == {"name": "rnafate", "version": __version__}
    assert recipe["build"]["entry_points"] == [
        f"{name} = {call}" for name, call in project["scripts"].items()
    ]
    needed = {line.replace(" ", "") for line in recipe["requirements"]["run"]}
    for line in project["dependencies"]:
        name, limit = re.match(r"([\w-]+)([^;]*)", line).groups()
        assert CONDA_NAMES.get(name.lower(), name.lower()) + limit in needed
