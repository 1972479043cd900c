"""The network's layers, its training, and saving it as ONNX. Only this needs PyTorch."""

from pathlib import Path

import numpy as np
import torch
from torch import nn

from scorekeeper.photo.network import CROP_PIXELS, KINDS, as_input
from training.examples import Examples

_BATCH = 128
_CONVOLUTIONS = ((16, 4, 2), (32, 3, 2), (48, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2))  # Channels, size and stride.
_OFFSET_WEIGHT = 5


def train(examples: Examples, epochs: int, seed: int, weights: Path) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # With more, the order of sums varies, and so do the weights.
    random = np.random.default_rng(seed)
    network = _new_network().to(memory_format=torch.channels_last)
    batches = len(examples.crops) // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=epochs * batches, pct_start=0.12)
    for epoch in range(epochs):
        right = 0
        for batch in random.permutation(batches * _BATCH).reshape(batches, _BATCH):
            # Shuffling red, green and blue makes new sets of the same drawings.
            crops = torch.from_numpy(as_input(examples.crops[batch])[:, random.permutation(3)])
            kinds, offsets = torch.from_numpy(examples.kinds[batch]), torch.from_numpy(examples.offsets[batch])
            scores, guessed = network(crops.contiguous(memory_format=torch.channels_last)).split([len(KINDS), 2], dim=1)
            loss = nn.functional.cross_entropy(scores, kinds, label_smoothing=0.002)
            loss = loss + _OFFSET_WEIGHT * nn.functional.smooth_l1_loss(guessed, offsets, beta=0.05)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            right += int((scores.argmax(dim=1) == kinds).sum())
        print(f"Epoch {epoch + 1} of {epochs}: {right / (batches * _BATCH):.2%} of the examples right", flush=True)
        _save(network, weights)


def _new_network() -> nn.Sequential:
    layers = []
    before = 3
    for channels, size, stride in _CONVOLUTIONS:
        layers += [nn.Conv2d(before, channels, size, stride, 1, bias=False), nn.BatchNorm2d(channels), nn.ReLU(True)]
        before = channels
    features = before * (CROP_PIXELS // 16) ** 2
    layers += [nn.Flatten(), nn.Linear(features, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU(True)]
    return nn.Sequential(*layers, nn.Linear(160, len(KINDS) + 2))


def _save(network: nn.Sequential, weights: Path) -> None:
    crops = torch.zeros(2, 3, CROP_PIXELS, CROP_PIXELS)
    any_number = {"crops": {0: "count"}, "guesses": {0: "count"}}
    names = {"input_names": ["crops"], "output_names": ["guesses"]}
    torch.onnx.export(network, (crops,), str(weights), dynamic_axes=any_number, dynamo=False, opset_version=13, **names)
