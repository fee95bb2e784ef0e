import numpy as np
import pandas as pd
import pytest

from authbook.fits import pool
from authbook.models.one3a.ctgan import ctgan_rows


@pytest.mark.parametrize("discrete", [False, True])
def test_generated_rows_equal_those_of_the_plain_package(timings, discrete):
    real = timings.loc[1].to_numpy()[:, :5]

    def both():
        ours = ctgan_rows(real, 30, epochs=5, batch_size=20, seed=7, discrete=discrete)
        from ctgan import CTGAN

        gan = CTGAN(epochs=5, batch_size=20, enable_gpu=False)
        gan.set_random_state(7)
        gan.fit(pd.DataFrame(real).add_prefix("feature_"), [f"feature_{n}" for n in range(5) if discrete])
        return ours, gan.sample(30).to_numpy()

    np.testing.assert_array_equal(*pool.run([pool.Fit(both, ())])[0].value)
