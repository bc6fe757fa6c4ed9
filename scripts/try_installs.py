"""Install the project from nothing by each route, through to a slider moved in a browser.

It installs the last commit, in a temporary folder. It needs git and Chromium, and micromamba for
the conda route.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import jupyter_driver as driver

ROOT = Path(__file__).parent.parent
Command = list[str]
# This script's own environment would hide what a new user lacks.
USERS_PATH = os.pathsep.join(
    folder for folder in os.get_exec_path() if Path(folder) != Path(sys.executable).parent
)


def run(*command: str | Path, cwd: Path) -> None:
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def new_environment(work: Path, *packages: str | Path) -> Path:
    """A virtual environment filled by plain pip. Returns the folder of its commands."""
    run(sys.executable, "-m", "venv", "env", cwd=work)
    commands = work / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(commands / "python", "-m", "pip", "install", *packages, cwd=work)
    return commands


def readme_commands(root: Path) -> list[str]:
    """The command that opens the lessons, and the one that runs the tests."""
    return re.findall(r"```sh\n(.+)\n```", (root / "README.md").read_text(encoding="utf-8"))


def by_readme(search_path: str, work: Path) -> Command:
    """Type the README's first command into a shell that has this PATH."""
    typed = readme_commands(clone := work / "clone")[0]
    shell = ["env", "-u", "VIRTUAL_ENV", f"PATH={search_path}", "sh", "-c"]
    run(*shell, f"{typed} --copy-only", cwd=clone)
    # The last step again, with exec so that stopping the shell stops the server.
    return [*shell, f'cd "$0" && exec {typed.split("&&")[-1]} "$@"', str(clone)]


def by_wheel(work: Path) -> Command:
    commands = new_environment(work, "build")
    # By way of the source distribution, so that its contents are tried too.
    run(commands / "python", "-m", "build", "--outdir", "dist", "clone", cwd=work)
    run(commands / "python", "-m", "pip", "install", *work.glob("dist/*.whl"), cwd=work)
    (work / "clone").rename(work / "out-of-reach")
    return [str(commands / "linreg-teach")]


def by_git_url(work: Path) -> Command:
    return [str(new_environment(work, f"git+{(work / 'clone').as_uri()}") / "linreg-teach")]


def by_conda(work: Path) -> Command:
    run(
        "micromamba",
        "create",
        "-y",
        "-p",
        work / "env",
        "-f",
        "environment.yml",
        cwd=work / "clone",
    )
    return [str(work / "env" / "bin" / "linreg-teach")]


def by_plain_jupyterlab(work: Path) -> Command:
    commands = new_environment(work, "./clone")
    (work / "clone" / "notebooks").rename(work / "lessons")
    return [str(commands / "jupyter-lab")]


ROUTES: dict[str, Callable[[Path], Command]] = {
    "readme": partial(by_readme, USERS_PATH),
    # The system's Python only installs uv, which then finds or fetches the project's Python.
    "system-python": partial(by_readme, f"/usr/bin:/bin:{USERS_PATH}"),
    "wheel": by_wheel,
    "git": by_git_url,
    "conda": by_conda,
    "plain": by_plain_jupyterlab,
}


def try_route(route: str, work: Path) -> str:
    run("git", "clone", "--quiet", ROOT, "clone", cwd=work)
    command = ROUTES[route](work)
    with driver.chromium() as browser, driver.jupyterlab(work / "lessons", command) as server:
        # These need the package's JavaScript, its recording of R and its data sets.
        for lesson in ("07_lm_comparison", "11_your_own_data", "02_residuals"):
            notebook = driver.open_notebook(driver.new_page(browser), server, f"{lesson}.ipynb")
            notebook.run_all()
            if errors := notebook.errors():
                raise RuntimeError(f"{lesson}: {errors}")
        lab = notebook.lab()
        lab.press("slope", "End")
        lab.caption.get_by_text("h(x) = 10.0x").wait_for()
        return notebook.evaluate("__import__('platform').python_version()")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--routes", nargs="+", choices=ROUTES, default=list(ROUTES))
    for route in parser.parse_args().routes:
        with tempfile.TemporaryDirectory() as work:
            print(f"{route}: the slider moved the line, on Python {try_route(route, Path(work))}")


if __name__ == "__main__":
    main()
