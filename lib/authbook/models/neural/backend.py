"""Loads TensorFlow, which only a process that trains a network should do."""

import os
from contextlib import suppress
from typing import Any


def tensorflow() -> tuple[Any, Any]:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ["KERAS_BACKEND"] = "tensorflow"
    import keras
    import tensorflow as tf

    # Spare cores run whole operations side by side. Splitting one operation over threads would
    # make its sums, and so the results, depend on the number of cores.
    with suppress(RuntimeError):  # the caller has started TensorFlow already
        tf.config.threading.set_intra_op_parallelism_threads(1)
        for gpu in tf.config.list_physical_devices("GPU"):
            tf.config.experimental.set_memory_growth(gpu, True)
    return tf, keras
