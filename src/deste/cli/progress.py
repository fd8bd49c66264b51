"""Showing how far a long command has come, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer


@contextmanager
def progress_bar(total: int, things: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many are done. Where there is no terminal, it prints a line for each tenth."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True)
    task = bar.add_task(things.capitalize(), total=total)

    def show(done: int) -> None:
        tenth_before = 10 * bar.tasks[0].completed // total
        bar.update(task, completed=done)
        if not console.is_terminal and 10 * done // total > tenth_before:
            typer.echo(f"{done:,} of {total:,} {things}", err=True)

    if console.is_terminal:
        bar.start()
    try:
        yield show
    finally:
        bar.live.stop()
