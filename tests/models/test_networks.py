"""TensorFlow stays in worker processes here too, as it does in the book."""

import numpy as np

from authbook.fits import pool
from authbook.models.neural import networks


def test_training_equals_keras_own_fit_on_plain_layers():
    """With a last batch that is not full."""

    def both():
        rng = np.random.default_rng(0)
        X, y = rng.normal(size=(22, 14, 3)).astype("float32"), np.arange(22) % 4
        ours = networks.Network("hybrid", epochs=1, batch_size=8, seed=3).fit(X, y)
        import keras
        from keras import layers

        keras.utils.set_random_seed(3)
        start = networks.build("hybrid", 14, 3, 4).get_weights()
        convolutions = [layers.Conv1D(64, 3, activation="relu") for _ in range(2)]
        recurrent = [layers.Bidirectional(layers.LSTM(60, return_sequences=more)) for more in (True, False)]
        last = layers.Dense(4, activation="softmax")
        plain = keras.Sequential([layers.Input((14, 3)), *convolutions, layers.MaxPooling1D(2), *recurrent, last])
        plain.set_weights(start)
        plain.compile("adam", "sparse_categorical_crossentropy", run_eagerly=True)
        order, scaled = np.random.default_rng([3, 1]).permutation(22), (X - X.mean((0, 1))) / X.std((0, 1))
        plain.fit(scaled[order], y[order], batch_size=8, shuffle=False, verbose=0)
        return ours.predict_proba(X), plain(scaled).numpy()

    np.testing.assert_allclose(*pool.run([pool.Fit(both, ())])[0].value, atol=1e-4)
