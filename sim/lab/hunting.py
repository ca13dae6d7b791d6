"""Who may hunt in a trial, as a plan writes it and as a results folder stores it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from sim.base import typed
from sim.base.errors import SkittishError, spelled
from sim.lab import values
from sim.lab.user_code import Function, Loader
from sim.model.commands import Hunter, hunter_name, needs_player
from sim.shadow import find_hunter


@dataclass(frozen=True)
class MatchedCull:
    """No wolf, but as many deaths at random as this hunter causes in a twin of the world."""

    like: "Hunting"


Hunting = str | Hunter | Function | MatchedCull | None  # A function is a policy, which gives the wolf's commands.

_STYLE_KEYS = [field.name for field in fields(Hunter) if field.name != "pursuit"]


def read(value: Any, loader: Loader) -> Hunting:
    if isinstance(value, Hunter):
        return value
    if value is None or spelled(str(value)) == values.NONE:
        return None
    if not isinstance(value, Mapping):
        return loader.function(value) or find_hunter(str(value), loader.folder)
    style = values.keyed("a hunter", value, [*_STYLE_KEYS, "cull_like"])
    if "cull_like" in style:
        like = read(style.pop("cull_like"), loader)
        if style or not needs_wolf(like):
            raise SkittishError('cull_like stands alone and names a hunter, as in { cull_like = "chaser" }.')
        return MatchedCull(like)
    return Hunter(_numbers(values.table("appetite", style.pop("appetite", {}))), **_numbers(style))


def needs_wolf(hunter: Hunting) -> bool:
    return isinstance(hunter, Function) or (not isinstance(hunter, MatchedCull) and needs_player(hunter))


def described(hunter: Hunting) -> Any:
    match hunter:
        case Hunter():
            return asdict(hunter)
        case Function():
            return hunter.described()
        case MatchedCull(like):
            return {"cull_like": described(like)}
    return hunter


def restored(text: Any) -> Hunting:
    match text:
        case None:
            return None
        case {"function": _}:
            return Function.restored(text)
        case {"cull_like": like}:
            return MatchedCull(restored(like))
        case dict():
            return Hunter(**text)
    return hunter_name(text)


def label(hunter: Hunting) -> str:
    """A few words, for a table's cell."""
    match hunter:
        case Hunter(pursuit=[_, *_]):
            return "a shadow"
        case Hunter():
            usual = asdict(Hunter())
            return (
                " ".join(f"{key}={value}" for key, value in asdict(hunter).items() if value != usual[key]) or "chaser"
            )
        case Function():
            return hunter.name
        case MatchedCull(like):
            return f"cull like {label(like)}"
    return hunter or values.NONE


def _numbers(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: typed.number(value) for key, value in table.items()}
