"""Executes one notebook with papermill, in this environment's Python."""

import logging
import os
import re
import sys
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import papermill
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from traitlets import default

from authbook.errors import DataUnavailableError, InputError, RunError
from authbook.settings.catalog import Notebook

_USERS_ERRORS = (InputError.__name__, DataUnavailableError.__name__)


class OwnPython(AsyncKernelManager):
    """Ignores installed kernels, whose "python3" may be another environment's."""

    sockets: tempfile.TemporaryDirectory

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Kernels that start together can pick the same TCP port; socket files cannot clash.
        if os.name == "posix":
            self.sockets = tempfile.TemporaryDirectory(prefix="authbook")
            self.transport, self.ip = "ipc", str(Path(self.sockets.name, "kernel"))

    @default("kernel_spec_manager")
    def _without_installed_kernels(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])


def execute(notebook: Notebook, values: Mapping[str, Any]) -> NotebookNode:
    logging.getLogger("papermill").setLevel(logging.CRITICAL)  # failures are raised below, in our own words
    run = partial(
        papermill.execute_notebook, kernel_name="python3", kernel_manager_class=OwnPython, shutdown_kernel="immediate"
    )
    try:
        # What a reader's files were taken for goes to the terminal at once, so that they can stop a misreading.
        terminal = sys.stdout if values.get("data") else None
        executed = run(
            str(notebook.path), None, dict(values), progress_bar=False, start_timeout=300, stdout_file=terminal
        )
    except papermill.PapermillExecutionError as error:
        if error.ename in _USERS_ERRORS:
            raise InputError(f"{notebook.name}: {error.evalue}") from None
        stack = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error.traceback))
        # papermill's count includes the cell of parameters that it added, and starts at zero.
        raise RunError(
            f"{stack}\n\n{notebook.name} failed in cell {error.cell_index}:\n\n{error.source}\n\n"
            f"{error.ename}: {error.evalue}"
        ) from None
    except DeadKernelError:
        raise RunError(f"{notebook.name} failed: its Python process died, perhaps for lack of memory.") from None
    del executed.metadata["papermill"]  # it holds local paths
    return executed
