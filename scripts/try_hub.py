"""Start a real JupyterHub on loopback, and have a class run a lesson and move a slider at once.

The hub takes its settings from docs/classroom.md. It needs Chromium and configurable-http-proxy.
"""

import argparse
import os
import re
import secrets
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from . import jupyter_driver as driver

GUIDE = Path(__file__).parent.parent / "docs" / "classroom.md"
# What a real hub gets from its institution: accounts, home folders and addresses.
TRIAL_SETTINGS = """
c.JupyterHub.bind_url = "{url}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
"""


@contextmanager
def hub(folder: Path, password: str) -> Iterator[tuple[str, psutil.Process]]:
    url, log = f"http://127.0.0.1:{driver.free_port()}", folder / "hub.log"
    documented = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[0]
    ports = {"hub_port": driver.free_port(), "proxy_port": driver.free_port()}
    trial = TRIAL_SETTINGS.format(url=url, password=password, folder=folder, **ports)
    (folder / "jupyterhub_config.py").write_text(documented + trial, encoding="utf-8")
    command = driver.program("jupyterhub")
    path = f"{Path(command).parent}{os.pathsep}{os.environ['PATH']}"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [command], cwd=folder, env=os.environ | {"PATH": path}, stdout=output, stderr=output
        )
    try:
        driver.wait_for_server(f"{url}/hub/api", process, log)
        yield url, psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait(180)


def log_in(browser: Browser, url: str, name: str, password: str, lesson: str) -> driver.Notebook:
    page = driver.new_page(browser)
    page.set_default_timeout(driver.PATIENCE_MS)
    page.goto(f"{url}/hub/login")
    page.fill("[name=username]", name)
    page.fill("[name=password]", password)
    page.press("[name=password]", "Enter")
    page.wait_for_url(f"**/user/{name}/lab**")
    return driver.Notebook(page, f"{url}/user/{name}/lab/tree/linreg-lessons/{lesson}")


def megabytes_each(hub_process: psutil.Process) -> tuple[float, float]:
    """A student's server and kernel: counting shared libraries in full, and sharing them out."""
    students = [
        [process.memory_full_info() for process in [server, *server.children(recursive=True)]]
        for server in hub_process.children()
        if "jupyterhub-singleuser" in " ".join(server.cmdline())
    ]
    resident = statistics.median(sum(part.rss for part in parts) for parts in students)
    shared_out = statistics.median(sum(part.pss for part in parts) for parts in students)
    return resident / 1e6, shared_out / 1e6


def teach(notebooks: list[driver.Notebook]) -> None:
    start = time.monotonic()
    for notebook in notebooks:
        notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    for notebook in notebooks:
        notebook.settle()
    print(f"All had run the lesson after {time.monotonic() - start:.0f} s.")

    labs = [notebook.lab() for notebook in notebooks]
    moment = time.time() + 2 + len(labs) / 2
    for lab in labs:
        lab.root.locator(".noUi-handle").first.evaluate(_PRESS_END_AT, moment * 1000)
    waits = [lab.notebook.page.evaluate("window.answered") for lab in labs]
    if errors := [error for notebook in notebooks for error in notebook.errors()]:
        raise RuntimeError(errors)
    if notebooks[0].page.get_by_text("Jupyter news").count():
        raise RuntimeError("The server extension did not load.")
    print(
        f"All moved a slider at one moment. Pictures followed after "
        f"{statistics.median(waits):.0f} ms (median) and {max(waits):.0f} ms (slowest)."
    )


_PRESS_END_AT = """(handle, moment) => {
    const marks = handle.closest(".lt-lab").querySelector(".lt-marks");
    window.answered = new Promise((done, fail) => {
        const watch = new MutationObserver(() => done(Date.now() - moment));
        setTimeout(() => {
            watch.observe(marks, {subtree: true, attributes: true});
            handle.dispatchEvent(new KeyboardEvent("keydown", {key: "End"}));
            setTimeout(() => fail(new Error("The picture did not follow.")), 60000);
        }, moment - Date.now());
    });
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--lesson", default="02_residuals.ipynb")
    options, password = parser.parse_args(), secrets.token_hex(16)
    with (
        tempfile.TemporaryDirectory() as folder,
        hub(Path(folder), password) as (url, process),
        driver.chromium() as browser,
    ):
        names = [f"student{number}" for number in range(options.students)]
        teach([log_in(browser, url, name, password, options.lesson) for name in names])
        resident, shared_out = megabytes_each(process)
        print(f"A student needs {resident:.0f} MB resident, {shared_out:.0f} MB shared out.")


if __name__ == "__main__":
    main()
