"""Makes more rows like a user's real ones, with the ctgan package."""

from typing import Any

import numpy as np
import pandas as pd


def ctgan_rows(
    real: np.ndarray, rows: int, epochs: int, batch_size: int, seed: int, discrete: bool = False
) -> np.ndarray:
    """With `discrete`, each timing is a category, so that only the values seen can be generated."""
    # Only the worker that fits it should load torch.
    import torch
    from ctgan import CTGAN

    class Faster(CTGAN):
        """Gives the package's very numbers, without two kinds of gradient that it computes and throws away."""

        critics_turn = False

        def _apply_activate(self, data: Any) -> Any:
            # Training calls this for the critic and the generator in turn. Only the second needs the way back.
            self.critics_turn = not self.critics_turn
            # The parent slices, and each slice's gradient is a tensor of zeros as large as the whole batch.
            spans = [span for column in self._transformer.output_info_list for span in column]
            parts = (data.detach() if self.critics_turn else data).split([span.dim for span in spans], dim=1)
            activated = [
                torch.tanh(part) if span.activation_fn == "tanh" else self._gumbel_softmax(part, tau=0.2)
                for span, part in zip(spans, parts, strict=True)
            ]
            return torch.cat(activated, dim=1).requires_grad_()

    torch.set_num_threads(1)
    gan = Faster(epochs=epochs, batch_size=batch_size, enable_gpu=False)
    gan.set_random_state(seed)
    table = pd.DataFrame(real.astype(float)).add_prefix("feature_")
    gan.fit(table, list(table) if discrete else [])
    return gan.sample(rows).to_numpy()
