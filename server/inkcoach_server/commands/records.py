"""Commands that look after class lists and the records."""

from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from inkcoach_server.commands.options import data_option, settings
from inkcoach_server.translations import LANGUAGES, SOURCE

if TYPE_CHECKING:
    from inkcoach_school.rosters.names import Reading


@click.group()
def roster() -> None:
    """Work with class lists."""


@roster.command()
@click.argument("file", type=click.File("rb"))
@click.option("--details", is_flag=True, help="Add each child's group and hand, after tabs.")
@click.option("--language", type=click.Choice(LANGUAGES), default=SOURCE, help="The teacher's: a hint to the encoding.")
@click.option(
    "--names",
    type=click.Choice(["first", "last", "whole", "each"]),
    help="Where a line leaves doubt: its first word is the name, its last, all of it, or each is a child.",
)
def check(file: BinaryIO, details: bool, language: str, names: "Reading | None") -> None:
    """Print the names that importing FILE (CSV, text or xlsx) would add."""
    from inkcoach_school import rosters
    from inkcoach_school.pictures import PICTURES

    listed = rosters.read(file.read(rosters.MAX_BYTES + 1), LANGUAGES[language].code_pages)
    entries = listed.readings[names] if names and listed.readings else listed.entries
    for name, group, hand, _ in entries:
        click.echo(f"{name}\t{group or ''}\t{hand or 'right'}" if details else name)
    if listed.readings and not names:
        guesses = "; ".join(f"“{entry.name}” from “{entry.cut_from}”" for entry in entries if entry.cut_from)
        click.echo(f"These are guesses: {guesses}. Choose with --names first, last, whole or each.", err=True)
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
@click.option("--replace", is_flag=True, help="Set aside the records that are there.")
@data_option
def restore(file: Path, replace: bool) -> None:
    """Bring back the records from the backup FILE. Stop the server first."""
    from inkcoach_school import backup

    made, replaced = backup.restore(settings(), file, replace=replace)
    click.echo(f"Restored the records of {made:%Y-%m-%d %H:%M} UTC.")
    if replaced:
        click.echo(f"Those that were here are kept in {replaced}. No erasure reaches it: delete it once you are sure.")
    click.echo("An older backup may bring erased children back, and revoked tablets too: erase and revoke them again.")


COMMANDS = [roster, backup, restore]
