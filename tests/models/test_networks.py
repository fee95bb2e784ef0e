"""TensorFlow stays in worker processes here too, as it does in the book."""

import numpy as np

from authbook.fits import pool
from authbook.models import networks


def in_worker(function, *arguments):
    return pool.run([pool.Fit(function, arguments)])[0].value


def test_the_hybrid_has_the_outputs_and_gradients_of_keras_own_layers():
    def both():
        ours, plain = (networks.build("hybrid", 14, 3, 4, plain=plain) for plain in (False, True))
        import tensorflow as tf

        rng = np.random.default_rng(0)
        weights = [rng.normal(0, 0.15, weight.shape) for weight in ours.get_weights()]
        windows, found = tf.constant(rng.normal(size=(5, 14, 3)), tf.float32), []
        for model in (ours, plain):
            model.set_weights(weights)
            with tf.GradientTape() as tape:
                logits = model(windows)
                loss = tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits([0, 1, 2, 3, 0], logits))
            found.append([part.numpy() for part in (logits, *tape.gradient(loss, model.trainable_variables))])
        return found

    ours, plain = in_worker(both)
    assert len(ours) == 19
    for found, expected in zip(ours, plain, strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-5)
