"""A small dense network and Adam, for losses that scikit-learn does not offer."""

from itertools import pairwise

import numpy as np


class Network:
    def __init__(self, sizes, rng):
        self.weights = [rng.normal(0, np.sqrt(2 / a), (a, b)).astype(np.float32) for a, b in pairwise(sizes)]
        self.biases = [np.zeros(size, np.float32) for size in sizes[1:]]

    @property
    def parameters(self):
        return self.weights + self.biases

    def forward(self, values):
        self.inputs = []
        for layer, (weights, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            self.inputs.append(np.maximum(values, 0) if layer else values)
            values = self.inputs[-1] @ weights + bias
        return values

    def backward(self, slope):
        """The loss's gradient for each parameter, from its gradient for the last `forward`'s outputs."""
        weights, biases = [], []
        for layer in reversed(range(len(self.weights))):
            weights.insert(0, self.inputs[layer].T @ slope)
            biases.insert(0, slope.sum(axis=0))
            if layer:
                slope = slope @ self.weights[layer].T * (self.inputs[layer] > 0)
        return weights + biases

    def layers(self, mean, spread):
        """Each layer's weights with its bias as a last row, for inputs that have not been standardised."""
        first = np.vstack((self.weights[0] / spread[:, None], self.biases[0] - mean / spread @ self.weights[0]))
        return [first, *map(np.vstack, zip(self.weights[1:], self.biases[1:], strict=True))]


def descend(parameters, gradients, steps, rate, decay):
    """Adam (Kingma and Ba 2015) with weight decay and a cosine schedule. `gradients()` draws a batch."""
    means, squares = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    for step in range(1, steps + 1):
        pace = float(rate * min(step / 100, 1) * (1 + np.cos(np.pi * step / steps)) / 2)
        for parameter, gradient, mean, square in zip(parameters, gradients(), means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            parameter -= pace * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + decay * parameter)


def softmax(values):
    raised = np.exp(np.maximum(values - values.max(axis=-1, keepdims=True), -30))
    return raised / raised.sum(axis=-1, keepdims=True)
