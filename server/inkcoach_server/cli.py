"""The `inkcoach` command."""

from typing import Any

import click

from inkcoach_server import commands
from inkcoach_server.discovery import offered


class PlainErrors(click.Group):
    """Bad input ends in one line, not in a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except (ValueError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=PlainErrors, commands=[command for listed in offered(commands, "COMMANDS") for command in listed])
@click.version_option(package_name="inkcoach")
def main() -> None:
    """Inkcoach, a self-hosted handwriting classroom."""
