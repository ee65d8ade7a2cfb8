"""The command that serves the research page."""

from pathlib import Path

import click

from noteup.app.output.formats import notice

from .options import index_argument


@click.command()
@index_argument
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--token", envvar="NOTEUP_TOKEN", help="Require this token; also from NOTEUP_TOKEN.")
@click.option("--open", "open_browser", is_flag=True, help="Open the page in your browser.")
def serve(index: Path, host: str, port: int, token: str | None, open_browser: bool) -> None:
    """Serve a research page, and a JSON API under /api.

    Example: noteup serve my-index
    """
    from noteup.app import web

    def announce(address: str) -> None:
        notice(f"Noteup is at {address} (Ctrl-C stops it)")
        if open_browser:
            click.launch(address)

    web.serve(index, host, port, token, announce)
