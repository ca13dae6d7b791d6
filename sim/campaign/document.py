"""The game's small records in JSON: versioned, brought up to date and checked as they are read."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import PydanticCustomError

from sim.base import migrations
from sim.base.errors import SkittishError
from sim.base.writing import FilePath
from sim.model.config import MAX_SEED
from sim.model.traits import TRAIT_TABLE


def one_of(names: Container[str]) -> AfterValidator:
    """Any other name is taken for a later release's."""

    def known(name: str) -> str:
        if name not in names:
            raise PydanticCustomError("enum", "there is no such name")
        return name

    return AfterValidator(known)


Count = Annotated[int, Field(ge=0, le=MAX_SEED)]
Share = Annotated[float, Field(ge=0, le=1)]
Traits = dict[Annotated[str, one_of(TRAIT_TABLE)], Annotated[float, Field(ge=-1, le=1)]]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Document(Record):
    """A kind of document names its `kind` for its migrations, and gives `format` its present version as the default."""

    kind: ClassVar[str]
    format: int

    @classmethod
    def version(cls) -> int:
        return int(cls.model_fields["format"].default)

    @classmethod
    def checked(cls, content: Any, name: FilePath) -> Self:
        """`content` is parsed JSON, and `name` is the file that it came from."""
        versioned = isinstance(content, dict) and "format" in content
        if versioned:
            content = migrations.upgraded(name, cls.kind, content, content["format"], cls.version())
            content = content | {"format": cls.version()}
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            faults = error.errors()
        if versioned and (unknown := next(filter(None, map(_unknown_name, faults)), None)):
            raise migrations.newer(f"{name} has the unknown name {unknown!r}")
        fault = ": ".join(filter(None, (".".join(map(str, faults[0]["loc"])), faults[0]["msg"])))
        raise SkittishError(f"{name} is damaged: {fault}.")


def _unknown_name(fault: Mapping[str, Any]) -> str | None:
    """A field or a choice that a later release could have added."""
    if fault["type"] == "extra_forbidden":
        return str(fault["loc"][-1])
    is_choice = fault["type"] in ("enum", "literal_error") and isinstance(fault["input"], str)
    return str(fault["input"]) if is_choice else None
