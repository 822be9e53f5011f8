"""Listen on loopback, and say where."""

import contextlib
import os
import secrets
import socket
import threading
import time
import webbrowser
from collections.abc import Iterator

import uvicorn

from seamcarve.base.errors import SeamcarveError
from seamcarve.studio.guard import LOOPBACK, Guard
from seamcarve.studio.review import Album, ReviewRoutes
from seamcarve.studio.routes import Routes
from seamcarve.studio.store import FileStore
from seamcarve.studio.worker import Worker


def serve(opened: str | Album | None = None, *, port: int = 0, open_browser: bool = True) -> None:
    """Run the studio until the process is interrupted. Port 0 is any free one."""
    with running(opened, port) as address:
        print(address, flush=True)
        if os.isatty(2):
            os.write(2, b"The studio is at this address. Ctrl-C stops it.\n")
        if open_browser:
            webbrowser.open(address)
        # Only this thread runs signal handlers, and a signal that lands on another won't wake it.
        while True:
            time.sleep(0.1)


@contextlib.contextmanager
def running(opened: str | Album | None = None, port: int = 0) -> Iterator[str]:
    """The address of a studio, for a picture or an album, that runs as long as the block."""
    token = secrets.token_urlsafe(24)
    with (
        contextlib.closing(FileStore()) as store,
        _listener(port) as listener,
        contextlib.closing(Worker()) as previewer,
        contextlib.closing(Worker()) as downloader,
    ):
        if isinstance(opened, str):
            store.open_path(opened)
        routes = (
            ReviewRoutes(opened, previewer, downloader)
            if isinstance(opened, Album)
            else Routes(store, previewer, downloader)
        )
        port = listener.getsockname()[1]
        app = Guard(routes.app(token), token, port)
        config = uvicorn.Config(
            app, log_config=None, log_level="error", lifespan="off", ws="none", proxy_headers=False
        )
        server = uvicorn.Server(config)
        # Off the main thread uvicorn leaves signals alone, so Ctrl-C waits for no request.
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://{LOOPBACK}:{port}/{token}/"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise SeamcarveError(
            f"cannot listen on port {port}: {cause}. Choose another --port, or leave it out."
        ) from error
    # Connections inherit this. Without it, each short reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
