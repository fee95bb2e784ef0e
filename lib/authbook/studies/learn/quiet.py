"""Keras, for a lesson that trains on its page and not in a worker."""

import os
from pathlib import Path
from typing import Any

from authbook.models.neural.backend import tensorflow


def import_keras() -> Any:
    """pip's TensorFlow writes warnings about CUDA straight to the descriptor, whatever its log level."""
    errors = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        return tensorflow()[1]
    finally:
        os.dup2(errors, 2)
        os.close(errors)
