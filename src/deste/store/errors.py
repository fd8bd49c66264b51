class StoreError(Exception):
    """The database cannot be used, for a reason that its message gives in one line."""


class Unavailable(StoreError):
    """The database did not answer or could not write. A write that ends so may still have been committed."""


def first_line(error: BaseException) -> str:
    """The driver's own words. Later lines can quote rows, and so hidden cards."""
    text = str(getattr(error, "orig", None) or error).strip()
    return text.splitlines()[0] if text else type(error).__name__
