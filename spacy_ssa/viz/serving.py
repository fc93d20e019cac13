"""`serve`: the page on a local web server."""

import contextlib
import errno
from collections.abc import Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ..errors import InputError
from .rendering import render

_LOOPBACK = ("127.0.0.1", "localhost")


def serve(
    docs: Any,
    *,
    page: bool = True,
    minify: bool = False,
    options: Mapping[str, Any] | None = None,
    manual: bool = False,
    port: int = 5000,
    host: str = "127.0.0.1",
    auto_select_port: bool = False,
) -> None:
    """Serve the view until interrupted. Only this machine can reach it, unless `host` says otherwise."""
    markup = str(render(docs, page=page, minify=minify, jupyter=False, options=options, manual=manual))
    handler = _handler(markup.encode(), "text/html" if page else "image/svg+xml", is_local=host in _LOOPBACK)
    try:
        server = ThreadingHTTPServer((host, port), handler)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        if not auto_select_port:
            raise InputError(f"port {port} is in use: pass another port, or auto_select_port=True") from None
        server = ThreadingHTTPServer((host, 0), handler)
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"Serving on http://{host}:{server.server_port} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def _handler(body: bytes, content_type: str, *, is_local: bool) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # A web site can point its own name at this machine; the Host header gives that away.
            if is_local and self.headers.get("Host", "localhost").partition(":")[0] not in _LOOPBACK:
                self.send_error(403)
                return
            self.send_response(200)
            self.send_header("Content-Type", f"{content_type}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: Any) -> None:
            pass

    return Handler
