"""Keras's bidirectional LSTM, arranged to train faster on a CPU. Importing this loads TensorFlow."""

from collections.abc import Callable
from typing import Any

import keras
import tensorflow as tf


class BiLSTM(keras.layers.Bidirectional):
    """The same weights and the same function as `Bidirectional(LSTM(units))`."""

    def call(self, sequences: tf.Tensor, initial_state: None = None, training: bool | None = None) -> tf.Tensor:
        steps = tf.transpose(sequences, [1, 0, 2])
        forward, backward = (
            _lstm(steps, *(tf.convert_to_tensor(w.value) for w in layer.weights), reverse=layer.go_backwards)  # type: ignore[misc]
            for layer in (self.forward_layer, self.backward_layer)
        )
        if self.return_sequences:
            return tf.transpose(tf.concat([forward, backward], 2), [1, 0, 2])
        return tf.concat([forward[-1], backward[0]], 1)


def _lstm(steps: tf.Tensor, kernel: tf.Tensor, recurrent: tf.Tensor, bias: tf.Tensor, reverse: bool) -> tf.Tensor:
    """Outputs of shape (time, batch, units), for `steps` of shape (time, batch, features).

    Only the recurrent product has to be made step by step. The input's product and all the weights'
    gradients are one large product each, which automatic differentiation would not find.
    """
    length, units = steps.shape[0], recurrent.shape[0]
    order = range(length)[::-1] if reverse else range(length)
    through_sigmoid, through_tanh = tf.raw_ops.SigmoidGrad, tf.raw_ops.TanhGrad

    @tf.custom_gradient
    def run(steps: tf.Tensor, kernel: tf.Tensor, recurrent: tf.Tensor, bias: tf.Tensor) -> tuple[Any, Callable]:
        inputs = tf.reshape(steps, [-1, steps.shape[2]])
        projected = tf.unstack(tf.reshape(tf.nn.bias_add(inputs @ kernel, bias), [length, -1, 4 * units]))
        hidden = cell = tf.zeros([tf.shape(steps)[1], units])
        outputs, hidden_before, kept = {}, {}, {}
        for t in order:
            hidden_before[t], cell_before = hidden, cell
            enter, forget, new, show = tf.split(projected[t] + hidden @ recurrent, 4, axis=1)
            enter, forget, new, show = tf.sigmoid(enter), tf.sigmoid(forget), tf.tanh(new), tf.sigmoid(show)
            cell = forget * cell + enter * new
            squashed = tf.tanh(cell)
            hidden = outputs[t] = show * squashed
            kept[t] = enter, forget, new, show, cell_before, squashed

        def gradient(d_outputs: tf.Tensor) -> tuple[tf.Tensor, ...]:
            d_output, back = tf.unstack(d_outputs, length), tf.transpose(recurrent)
            d_hidden = d_cell = 0.0
            d_gates = {}
            for t in reversed(order):
                enter, forget, new, show, cell_before, squashed = kept[t]
                d_hidden += d_output[t]
                d_cell += through_tanh(y=squashed, dy=d_hidden * show)
                by_gate = [
                    through_sigmoid(y=enter, dy=d_cell * new),
                    through_sigmoid(y=forget, dy=d_cell * cell_before),
                    through_tanh(y=new, dy=d_cell * enter),
                    through_sigmoid(y=show, dy=d_hidden * squashed),
                ]
                d_gates[t] = tf.concat(by_gate, axis=1)
                d_cell, d_hidden = d_cell * forget, d_gates[t] @ back
            d_all = tf.concat(_in_time(d_gates), axis=0)
            return (
                tf.reshape(tf.matmul(d_all, kernel, transpose_b=True), tf.shape(steps)),
                tf.matmul(inputs, d_all, transpose_a=True),
                tf.matmul(tf.concat(_in_time(hidden_before), axis=0), d_all, transpose_a=True),
                tf.reduce_sum(d_all, axis=0),
            )

        return tf.stack(_in_time(outputs)), gradient

    return run(steps, kernel, recurrent, bias)


def _in_time(by_step: dict[int, tf.Tensor]) -> list[tf.Tensor]:
    return [by_step[t] for t in sorted(by_step)]
