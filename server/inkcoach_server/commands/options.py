"""What the commands that touch the records share."""

import os
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from inkcoach_school.settings import Settings


def _export(_context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        os.environ[f"INKCOACH_{option.name}".upper()] = str(value)  # child processes read it there too


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False),
    expose_value=False,
    callback=_export,
    help="The folder of the records.  [default: the user's data folder]",
)
demo_option = click.option(
    "--demo", is_flag=True, expose_value=False, callback=_export, help="Add a class and a lesson to try."
)


def settings() -> "Settings":
    from inkcoach_school.settings import Settings

    return Settings.from_environment()
