"""Commands that look after class lists and the records."""

from pathlib import Path
from typing import BinaryIO

import click

from inkcoach_server.commands.options import data_option, settings
from inkcoach_server.translations import LANGUAGES, SOURCE


@click.group()
def roster() -> None:
    """Work with class lists."""


@roster.command()
@click.argument("file", type=click.File("rb"))
@click.option("--details", is_flag=True, help="Add each child's group and hand, after tabs.")
@click.option("--language", type=click.Choice(LANGUAGES), default=SOURCE, help="The teacher's: a hint to the encoding.")
def check(file: BinaryIO, details: bool, language: str) -> None:
    """Print the names that importing FILE (CSV, text or xlsx) would add."""
    from inkcoach_school import rosters
    from inkcoach_school.pictures import PICTURES

    entries = rosters.read(file.read(rosters.MAX_BYTES + 1), LANGUAGES[language].code_pages)
    for name, group, hand in entries:
        click.echo(f"{name}\t{group or ''}\t{hand or 'right'}" if details else name)
    if len(entries) > len(PICTURES):
        click.echo(f"A class holds {len(PICTURES)} children: these {len(entries)} need more than one.", err=True)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite FILE if it is an earlier backup.")
@data_option
def backup(file: Path, replace: bool) -> None:
    """Save all the records in FILE. The server may be running."""
    from inkcoach_school.backup import back_up

    back_up(settings(), file, replace=replace)
    click.echo(f"Saved {file}. It holds children's names and writing: keep it safe.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite the records that are there.")
@data_option
def restore(file: Path, replace: bool) -> None:
    """Bring back the records from the backup FILE. Stop the server first."""
    from inkcoach_school import backup

    made = backup.restore(settings(), file, replace=replace)
    click.echo(f"Restored the records of {made:%Y-%m-%d %H:%M} UTC.")
    click.echo("An older backup may bring erased children back, and revoked tablets too: erase and revoke them again.")


COMMANDS = [roster, backup, restore]
