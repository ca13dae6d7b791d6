"""Keeps torch to one thread while it works for Skittish, and leaves the program's own setting as it was."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch


@contextmanager
def one_thread() -> Iterator[None]:
    """Our tensors are too small to gain from more, and torch's threads spin for any core that something else holds."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
