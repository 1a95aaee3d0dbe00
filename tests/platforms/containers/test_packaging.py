"""The GitHub workflow and the Bioconda recipe, neither of which can run here."""

import json
import re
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


def test_the_workflows_pass_actionlint():
    workflows = list((ROOT / ".github" / "workflows").glob("*.yml"))
    assert workflows
    subprocess.run(["actionlint", *workflows], check=True)


def test_the_recipe_renders_with_the_packages_version_and_dependencies(tmp_path):
    recipe = ROOT / "containers" / "bioconda" / "recipe.yaml"
    command = ["rattler-build", "build", "--render-only", "--recipe", recipe, "--output-dir", tmp_path]
    [rendered] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert rendered["recipe"]["package"] == {"name": "rnafate", "version": __version__}
    needed = {line.replace(" ", "") for line in rendered["recipe"]["requirements"]["run"]}
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        name, limit = re.match(r"([\w-]+)([^;]*)", line).groups()
        assert CONDA_NAMES.get(name.lower(), name.lower()) + limit in needed
