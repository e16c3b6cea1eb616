"""The process that owns one kernel: ``python -m checkedplay.publish.run.runner PARENT``.

It reads its job from standard input, and answers in the scratch folder. If its parent dies, it
takes down everything that the kernel started, and the folder too.
"""

import json
import os
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from checkedplay.publish.record.recorder import RECORDING
from checkedplay.publish.run.scratch import clean_up, working

KERNEL = "checkedplay"


def main(parent: int) -> None:
    """Do the job, and write its answer."""
    scratch = Path(os.environ[RECORDING])
    asked = sys.stdin.buffer.read()  # before any other thread or extension starts
    watcher = threading.Thread(target=_die_with, args=[parent, scratch], daemon=True)
    watcher.start()
    if asked:
        job = json.loads(asked)
        os.chdir(job.pop("folder"))
        _offer_this_interpreter(scratch / "jupyter")
        task: Any = {"papermill": _papermill, "nbval": _nbval}[job.pop("task")]
        (scratch / "answer.part").write_text(json.dumps(task(**job)), encoding="utf-8")
        (scratch / "answer.part").rename(scratch / "answer.json")
    watcher.join()  # whichever of us lives longer cleans up


def _papermill(notebook: dict[str, Any], timeout: int) -> dict[str, Any]:
    """Execute a notebook; return the outputs of each cell that began, and what stopped it."""
    import nbformat
    import papermill
    from nbclient.exceptions import DeadKernelError

    started: list[Any] = []
    answer: dict[str, Any] = {"error": ""}
    timed_out = threading.Event()
    threading.Thread(target=_limit_time, args=[timeout, timed_out], daemon=True).start()
    try:
        papermill.execute_notebook(
            nbformat.from_dict(notebook),  # in a path, it would take braces for parameters
            None,
            kernel_name=KERNEL,
            progress_bar=False,
            start_timeout=120,
            shutdown_kernel="immediate",
            on_cell_start=lambda cell, cell_index: started.append(cell),
            iopub_timeout=60,
            raise_on_iopub_timeout=True,
        )
    except papermill.PapermillExecutionError:
        pass  # it is among the outputs, and may have been meant
    except (DeadKernelError, RuntimeError):  # the second, if it had not yet started
        answer["error"] = "the kernel died"
    if timed_out.is_set():
        answer["error"] = f"timed out: the limit is {timeout} seconds"
    return answer | {"cells": {cell.id: cell.get("outputs", []) for cell in started}}


def _limit_time(seconds: float, timed_out: threading.Event) -> None:
    """End the kernel once it has run for so long, apart from its stored steps."""
    while seconds > 0 or not psutil.Process().children():
        time.sleep(0.2)
        seconds -= 0 if working(Path(os.environ[RECORDING])) else 0.2
    timed_out.set()
    for kernel in psutil.Process().children():
        kernel.kill()


def _nbval(
    notebook: dict[str, Any], timeout: int, varying: list[str], options: list[dict[str, bool]]
) -> list[tuple[int, str, Any]]:
    """Execute a notebook again; return each cell that fails, with the cause and its new outputs."""
    import pytest

    failures, file = [], Path(".rerun.ipynb")
    file.write_text(json.dumps(notebook), encoding="utf-8")

    class Listener:
        def pytest_collectstart(self, collector: Any) -> None:
            if hasattr(collector, "skip_compare"):
                collector.skip_compare += ("stderr",)  # warnings are not stored
                collector.sanitize_patterns.update(dict.fromkeys(varying, "..."))

        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            file.unlink()
            for item, ours in zip(items, options, strict=True):
                item.options = ours

        def pytest_runtest_setup(self, item: Any) -> None:
            item.parent.get_kernel_message = partial(_next_message, item)

        def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
            if call.excinfo:
                failures.append((item.cell_num, str(call.excinfo.value), item.test_outputs))

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    plugin = ["-p", "nbval.plugin", "--nbval", f"--nbval-kernel-name={KERNEL}", "-c", os.devnull]
    limits = [f"--nbval-cell-timeout={timeout}", "--nbval-kernel-startup-timeout=120"]
    isolation = ["--noconftest", "--rootdir=.", "--color=no", "-p", "no:cacheprovider"]
    status = pytest.main([*plugin, *limits, *isolation, file.name], plugins=[Listener()])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED) and not failures:
        raise RuntimeError(f"nbval ended with {status!r}")
    return failures


def _next_message(item: Any, timeout: float) -> Any:
    """nbval cannot follow an output that is cleared or updated, so the drift check alone does."""
    message = item.parent.kernel.get_message("iopub", timeout=timeout)
    if message["msg_type"] == "clear_output" or message["content"].get("transient"):
        item.options["check"] = False
    return message


def _offer_this_interpreter(folder: Path) -> None:
    """Define a kernel, since the one that a notebook names may be another Python or none."""
    launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": [*launch, "--HistoryManager.enabled=False"], "display_name": KERNEL}
    (folder / "kernels" / KERNEL).mkdir(parents=True)
    (folder / "kernels" / KERNEL / "kernel.json").write_text(
        json.dumps(spec | {"language": "python"}), encoding="utf-8"
    )
    os.environ["JUPYTER_PATH"] = str(folder)
    os.environ["IPYTHONDIR"] = str(folder)  # and no start-up files of the user's


def _die_with(parent: int, scratch: Path) -> None:
    try:
        owner = psutil.Process(parent)
        while owner.is_running() and owner.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    finally:
        clean_up(scratch)
        os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]))
