"""Commands that run the classroom."""

import os

import click

from inkcoach_server.commands.options import data_option, demo_option, settings

host_option = click.option(
    "--host", envvar="INKCOACH_LISTEN_HOST", default="0.0.0.0", show_default=True, help="Where to listen, for tablets."
)
port_option = click.option(
    "--port", envvar="INKCOACH_LISTEN_PORT", type=click.IntRange(1, 65535), default=8000, show_default=True
)


def _prepare_process() -> None:
    import logging

    from inkcoach_server import supervisor

    # Our matrices are tiny: a pool of BLAS threads only spins, on cores that tablets need.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    supervisor.stop_with_supervisor()


@click.command()
@demo_option
@host_option
@port_option
@data_option
def serve(host: str, port: int) -> None:
    """Run the classroom on this computer."""
    from inkcoach_server import supervisor

    folder = settings().folder  # a bad setting is named once, before there are two processes to name it
    with supervisor.in_charge(folder):
        supervisor.supervise(folder, host, port)


@click.command("open")
@demo_option
@host_option
@port_option
@data_option
def open_(host: str, port: int) -> None:
    """Open the classroom in the browser, starting it if need be. A port that is taken gives way to the next."""
    from inkcoach_server.desktop import launch

    launch(settings(), host, port)


@click.command()
@demo_option
@host_option
@port_option
@data_option
def web(host: str, port: int) -> None:
    """Run one web process of a larger deployment."""
    _prepare_process()
    from inkcoach_server.web import run_web

    run_web(settings(), host, port)


@click.command()
@data_option
def worker() -> None:
    """Run one worker of a larger deployment."""
    _prepare_process()
    from inkcoach_server.supervisor import wait_for_kernels
    from inkcoach_worker.process import run_worker

    wait_for_kernels(settings().folder)
    run_worker(settings())


@click.command()
@click.argument("teacher")
@data_option
@click.password_option("--password", prompt="New password")
def reset_password(teacher: str, password: str) -> None:
    """Give a teacher a new password and sign her out everywhere."""
    from inkcoach_school import teachers
    from inkcoach_school.records import open_records

    with open_records(settings().records_url).begin() as db:
        found = teachers.find(db, teacher)
        if found is None:
            raise click.ClickException(f"No teacher is called {teacher}.")
        teachers.set_password(db, found, password)
    click.echo(f"{found.name} has a new password.")


COMMANDS = [serve, open_, web, worker, reset_password]
