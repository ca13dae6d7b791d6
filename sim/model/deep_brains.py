"""What a world needs of a torch brain. The package `sim` hands down the code that provides it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from sim.base.errors import need_extra

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sim.model.config import BrainSettings, Config
    from sim.model.genome import Layout

    Array = NDArray[Any]


class DeepBrain(Protocol):
    """Pure functions of arrays with a row for each sheep."""

    floats_in_a_batch: int
    has_taste: bool

    def values(self, linear: "Array", modules: "Array", situations: "Array") -> "Array":
        """Q of every action, in each situation."""

    def think(
        self, linear: "Array", modules: "Array", value_weights: "Array", inputs: "Array", last: "tuple[Array, ...]"
    ) -> "list[Array]":
        """Learn from the last turn. Return the new linear and module weights, and Q of every action and V."""

    def fancy(self, weights: "Array", own: "Array", shown: "Array", marks: "Array") -> "Array":
        """What each ewe's preference module makes of her suitors."""


class Provider(Protocol):
    def deepened(self, linear: "Layout", brain: "BrainSettings") -> "Layout": ...
    def brain_for(self, config: "Config") -> DeepBrain: ...


_loaders: list[Callable[[], Any]] = []


def provide(load: Callable[[], Any]) -> None:
    _loaders[:] = [load]


def provider() -> Provider:
    need_extra("A deeper brain", "torch", "torch")
    return _loaders[0]()  # type: ignore[no-any-return]
