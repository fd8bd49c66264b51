from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    """A misspelt field or a value of the wrong type is refused, never guessed at."""

    model_config = ConfigDict(strict=True, extra="forbid")
