"""The networks in PyTorch, layer for layer as `deste.bots.hearts` runs them."""

import torch
from torch import Tensor, nn

from deste.bots.hearts.features import CARD_SIZE, DEAL_SIZE, POSITION_SIZE
from deste.bots.hearts.policy import HEAD, NARROW, WIDE
from deste.bots.network import BLOCK
from training.networks import Rectify, Stack


class Policy(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = Stack(POSITION_SIZE, WIDE, NARROW, HEAD)
        self.card = nn.Linear(CARD_SIZE, HEAD)
        self.head = Stack(HEAD, BLOCK, 1)

    def forward(self, positions: Tensor, cards: Tensor, owners: Tensor) -> Tensor:
        """Log probabilities: a row for each position, a column for each of its cards."""
        summaries = nn.functional.embedding(owners >> 4, self.trunk(positions))
        scores = self.head(Rectify.apply(self.card(cards).add_(summaries))).float().squeeze(1)
        table = torch.full((len(positions) * 16,), -60.0).scatter(0, owners, scores)
        return table.view(-1, 16).log_softmax(1)


def new_critic() -> Stack:
    return Stack(DEAL_SIZE, WIDE, NARROW, BLOCK, 4)
