"""The game's small records in JSON: versioned, and checked as they are read."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from sim.base.errors import SkittishError
from sim.base.migrations import check_version
from sim.base.writing import FilePath


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Document(Record):
    """A kind of document gives `format` its present version as the default."""

    format: int

    @classmethod
    def version(cls) -> int:
        return int(cls.model_fields["format"].default)

    @classmethod
    def checked(cls, content: Any, name: FilePath) -> Self:
        """`content` is parsed JSON, and `name` is the file that it came from."""
        found = content.get("format") if isinstance(content, dict) else None
        if isinstance(found, int) and found > cls.version():
            check_version(name, found, cls.version())
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            first = error.errors()[0]
            fault = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
            raise SkittishError(f"{name} is damaged: {fault}.") from None
