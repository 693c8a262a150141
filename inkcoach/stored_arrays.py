"""Fitted arrays as the named bytes that a model file holds: NumPy's own format, without pickles."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_state(prefix: str, arrays: Mapping[str, NDArray[Any]]) -> dict[str, bytes]:
    state = {}
    for name, array in arrays.items():
        np.save(file := io.BytesIO(), array, allow_pickle=False)
        state[f"{prefix}/{name}"] = file.getvalue()
    return state


def from_state(prefix: str, state: Mapping[str, bytes]) -> dict[str, NDArray[Any]]:
    return {
        name.removeprefix(f"{prefix}/"): np.load(io.BytesIO(content), allow_pickle=False)
        for name, content in state.items()
        if name.startswith(f"{prefix}/")
    }
