"""CTGAN, as the ctgan package implements it. Importing this loads torch."""

import numpy as np
import pandas as pd
import torch
from ctgan import CTGAN


class _CTGAN(CTGAN):
    def _apply_activate(self, data: torch.Tensor) -> torch.Tensor:
        # The parent takes a slice for each span, and each slice's gradient is a tensor of zeros as
        # large as the whole batch. One split gives the same numbers.
        spans = [span for column in self._transformer.output_info_list for span in column]
        parts = data.split([span.dim for span in spans], dim=1)
        activated = [
            torch.tanh(part) if span.activation_fn == "tanh" else self._gumbel_softmax(part, tau=0.2)
            for span, part in zip(spans, parts, strict=True)
        ]
        return torch.cat(activated, dim=1)


def sample(real: np.ndarray, rows: int, epochs: int, batch_size: int, seed: int) -> np.ndarray:
    torch.set_num_threads(1)
    gan = _CTGAN(epochs=epochs, batch_size=batch_size, enable_gpu=False)
    gan.set_random_state(seed)
    gan.fit(pd.DataFrame(real).add_prefix("feature_"))
    return gan.sample(rows).to_numpy()
