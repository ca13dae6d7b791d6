"""Hands the engine the commands, or the way of hunting, that the pack is to follow."""

from typing import Any

from sim.base.errors import SkittishError
from sim.engine.rules.tick import Driver
from sim.engine.state.records import Style
from sim.model.commands import CULL, HUNTER_TABLES, HUNTERS, Command, Hunter, hunter_name
from sim.model.config import Config
from sim.model.operations import AWAY, Actor

_STILL = (Command(),)
_FIELDS = Style.dtype.names or ()
_TABLES = {name: keys for name, (_, keys, _, _) in HUNTER_TABLES.items()}


def drive(state: Any, config: Config, by: Actor) -> Driver:
    if by is AWAY:
        return Driver.ABSENT
    if not (by is None or isinstance(by, Command | tuple | Hunter)):
        if hunter_name(by) == CULL:
            return Driver.CULL
        by = HUNTERS[hunter_name(by)]
    if by is not None and not state.pack[0]["exists"]:
        raise SkittishError("This world was made without a player, so there is no wolf to command or hunt with.")
    if isinstance(by, Hunter):
        state.told[0], state.pursuit = _style(by, config), by.network
        return Driver.HUNTER
    commands = _STILL if by is None else by if isinstance(by, tuple) else (by,)
    if not 0 < len(commands) <= config.pack.size:
        raise SkittishError(f"pack.size is {config.pack.size}, so it cannot take {len(commands)} commands.")
    for index, command in enumerate(commands):
        state.orders[index] = command.quantised()
    state.storage["work"]["orders"] = len(commands)
    return Driver.COMMAND


def commands_of(command: object) -> Command | tuple[Command, ...] | None:
    """Check what a caller gave as a command: one, or a list with one for each of the first wolves."""
    if command is None or isinstance(command, Command):
        return command
    if isinstance(command, list | tuple) and all(isinstance(each, Command) for each in command):
        return tuple(command)
    raise SkittishError(f"command must be a sim.Command, or a list of them; got {command!r}.")


def _style(hunter: Hunter, config: Config) -> tuple[Any, ...]:
    values = vars(hunter) | {
        name: [getattr(hunter, name).get(key, 0) for key in keys] for name, keys in _TABLES.items()
    }
    if hunter.reaction_seconds is None:
        values["reaction_seconds"] = config.hunter.reaction_seconds
    return tuple([values[name] for name in _FIELDS])


def hunter_of(style: Any) -> Hunter:
    """A row of `state.styles` as callers know it."""
    values = {name: style[name].tolist() for name in _FIELDS}
    values["moves"] = [max(tiles, 0) for tiles in values["moves"]]
    for name, keys in _TABLES.items():
        values[name] = {key: value for key, value in zip(keys, values[name], strict=True) if value}
    return Hunter(**values)
