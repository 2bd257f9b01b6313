"""The `cardodds` command."""

import atexit
import gc
import io
import os
import sys

import typer

from pipeline.cli import hand, price, query, stages
from pipeline.errors import BadInputError, RunError

app = typer.Typer(
    help="Build and query a dataset of card-game probabilities.",
    add_completion=False,
    no_args_is_help=True,
    # Flushed here, a reader that has gone away ends the command quietly.
    result_callback=lambda _: sys.stdout.flush(),
    pretty_exceptions_enable=False,
    # Rich's help pages take longer to import than all the rest of `--help`.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for name in stages.HELP:
    app.command(name)(stages.stage_command(name))
for command in (stages.status, stages.clean, query.tables, query.sql, hand.hand, price.price):
    app.command()(command)


def main(arguments: list[str] | None = None) -> None:
    # Shards already use every core, and OpenBLAS's own threads would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and compiling make many objects and little garbage.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", write_through=False)
    try:
        app(arguments, prog_name="cardodds")
    except (BadInputError, RunError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadInputError) else 1)
    except RuntimeError as error:
        # This is how DuckDB reports Ctrl-C.
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        sys.exit(130)
    except OSError as error:
        print(f"Error: {error.filename or 'cardodds'}: {error.strerror or error}.", file=sys.stderr)
        sys.exit(1)
