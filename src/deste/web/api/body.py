from pydantic import BaseModel, ConfigDict

#: The largest number that the database takes as a row's id.
MAX_ID = 2**63 - 1


class Body(BaseModel):
    """A misspelt field or a value of the wrong type is refused, never guessed at."""

    model_config = ConfigDict(strict=True, extra="forbid")
