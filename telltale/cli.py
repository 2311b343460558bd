"""The `telltale` command. Each module of `telltale.commands` is one subcommand."""

import io
import pkgutil
import sys
import traceback
from importlib import import_module

import typer

from collections_lib.errors import InputError
from telltale import commands, exit_codes


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="A checker for language identification and generation in the limit.")(
        lambda: None
    )
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    # Loading only the command that is asked for keeps start-up short.
    for name in [name for name in arguments[:1] if name in names] or names:
        app.command(name)(import_module(f"{commands.__name__}.{name}").command)
    return app


def run(arguments: list[str]) -> int:
    """Run a command line in this process, and return its exit code."""
    try:
        _app(arguments)(arguments, prog_name="telltale")
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return exit_codes.INTERRUPTED
    except Exception as error:
        bad_input = isinstance(error, InputError)
        if "--json" in arguments:
            commands.print_json({"error": commands.error_json(error)})
        typer.echo(
            str(error) if bad_input else f"internal fault: {traceback.format_exc()}", err=True
        )
        return exit_codes.BAD_INPUT if bad_input else exit_codes.FAULT
    return exit_codes.DONE


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = run(sys.argv[1:])
    finally:
        if (workers := sys.modules.get("verifier.workers")) is not None:
            workers.shut_down()
    sys.exit(code)
