"""The research page and the JSON API."""

from .server import create_app, serve

__all__ = ["create_app", "serve"]
