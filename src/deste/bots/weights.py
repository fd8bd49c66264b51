"""Networks on disk: half-precision arrays in one NumPy archive, with no pickle."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from deste.bots.compiled import Floats
from deste.bots.network import Layer, pack


def save(path: Path, networks: Mapping[str, Sequence[Layer]]) -> None:
    arrays: dict[str, Any] = {
        f"{name}.{index}": np.column_stack(layer).astype(np.float16)  # the biases are the last column
        for name, layers in networks.items()
        for index, layer in enumerate(layers)
    }
    np.savez_compressed(path, **arrays)


def read(path: Path) -> dict[str, list[Layer]]:
    networks: dict[str, list[Layer]] = {}
    with np.load(path, allow_pickle=False) as archive:
        for key in archive.files:
            table = archive[key].astype(np.float32)
            networks.setdefault(key.partition(".")[0], []).append((table[:, :-1], table[:, -1]))
    return networks


def load(path: Path) -> dict[str, Floats]:
    """Each network of the file by name, ready to run."""
    return {name: pack(layers) for name, layers in read(path).items()}
