"""The networks in PyTorch, layer for layer as `deste.bots.hearts` runs them, and their optimiser."""

from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn

from deste.bots.compiled import compiled
from deste.bots.hearts.features import CARD_SIZE, DEAL_SIZE, POSITION_SIZE
from deste.bots.hearts.policy import HEAD, NARROW, WIDE
from deste.bots.network import Layer
from training.hearts.selfplay import Halves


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


class Policy(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = Stack(POSITION_SIZE, WIDE, NARROW, HEAD)
        self.card = nn.Linear(CARD_SIZE, HEAD)
        self.head = Stack(HEAD, HEAD, 1)

    def forward(self, positions: Tensor, cards: Tensor, owners: Tensor) -> Tensor:
        """Log probabilities: a row for each position, a column for each of its cards."""
        summaries = nn.functional.embedding(owners >> 4, self.trunk(positions))
        scores = self.head(Rectify.apply(self.card(cards).add_(summaries))).float().squeeze(1)
        table = torch.full((len(positions) * 16,), -60.0).scatter(0, owners, scores)
        return table.view(-1, 16).log_softmax(1)


def new_critic() -> Stack:
    return Stack(DEAL_SIZE, WIDE, NARROW, HEAD, 4)


def layers_of(model: nn.Module) -> list[Layer]:
    linears = [module for module in model.modules() if isinstance(module, nn.Linear)]
    return [(linear.weight.detach().numpy(), linear.bias.detach().numpy()) for linear in linears]


class Optimiser:
    """Muon for the matrices, and Adam for biases and output layers."""

    def __init__(self, *models: nn.Module) -> None:
        parameters = [parameter for model in models for parameter in model.parameters()]
        matrices = [each for each in parameters if each.ndim == 2 and len(each) >= HEAD]
        others = [each for each in parameters if each.ndim == 1 or len(each) < HEAD]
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
