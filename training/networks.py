"""What both games train with: layers in PyTorch that `deste.bots.network` can run, and their optimiser."""

import ctypes
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from deste.bots.compiled import Floats, compiled
from deste.bots.network import BLOCK, Layer

Halves = NDArray[np.int16]  # the bits of bfloat16 numbers, which NumPy has no type for


def prepare_process() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # Otherwise glibc returns each step's tensors to the kernel, and the next step pays to fault them in again.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, mmap_threshold = -1, -3
        mallopt(trim_threshold, 2**30)
        mallopt(mmap_threshold, 2**25)


@compiled
def store(values: Floats, halves: Halves) -> None:
    for index in range(len(values)):
        halves[index] = (np.float32(values[index]).view(np.int32) + 0x8000) >> 16


def from_halves(halves: Halves) -> Tensor:
    return torch.from_numpy(halves).view(torch.bfloat16)


def _bits(values: Tensor) -> Halves:
    halves: Halves = values.detach().view(torch.int16).numpy().reshape(-1)
    return halves


@compiled
def _clear_where_zero(outputs: Halves, gradient: Halves) -> None:
    for index in range(len(gradient)):
        gradient[index] *= outputs[index] > 0


class Rectify(torch.autograd.Function):
    """ReLU in place. PyTorch's own backward pass for bfloat16 took a fifth of the learner's time."""

    @staticmethod
    def forward(context: Any, values: Tensor) -> Tensor:
        context.mark_dirty(values)
        context.save_for_backward(values.relu_())
        return values

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        gradient = gradient.contiguous()
        _clear_where_zero(_bits(context.saved_tensors[0]), _bits(gradient))
        return gradient


class Stack(nn.Module):
    """Linear layers with rectifiers between them."""

    def __init__(self, *sizes: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(inputs, outputs) for inputs, outputs in pairwise(sizes))

    def forward(self, values: Tensor) -> Tensor:
        for index, layer in enumerate(self.layers):
            values = layer(Rectify.apply(values) if index else values)
        return values


def layers_of(model: nn.Module) -> list[Layer]:
    linears = [module for module in model.modules() if isinstance(module, nn.Linear)]
    return [(linear.weight.detach().numpy(), linear.bias.detach().numpy()) for linear in linears]


def copy_into(model: nn.Module, layers: Sequence[Layer]) -> None:
    """Make the model compute what these layers do. Where it is wider, its extra units start with no say."""
    for (weights, biases), (known_weights, known_biases) in zip(layers_of(model), layers, strict=True):
        outputs, inputs = known_weights.shape
        weights[:outputs] = 0
        weights[:outputs, :inputs], biases[:outputs] = known_weights, known_biases


class Optimiser:
    """Muon for the matrices, and Adam for biases and output layers."""

    def __init__(self, *models: nn.Module) -> None:
        parameters = [parameter for model in models for parameter in model.parameters()]
        matrices = [each for each in parameters if each.ndim == 2 and len(each) >= BLOCK]
        others = [each for each in parameters if each.ndim == 1 or len(each) < BLOCK]
        self.parts = (
            torch.optim.Muon(matrices, weight_decay=0.03, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam(others, fused=True),
        )

    def step(self, loss: Tensor, rate: float) -> None:
        torch.autograd.backward(loss)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()
            part.zero_grad()
