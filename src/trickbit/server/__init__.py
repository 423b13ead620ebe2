"""A table in the browser: JSON routes and a page over `trickbit.host`. Needs the extra `serve`."""

from trickbit.server._app import create_app

__all__ = ["create_app"]
