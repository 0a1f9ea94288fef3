"""A relay on another port, so that the browser's address differs from the server's own."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def proxy_to(port):
    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as upstream, suppress(ConnectionError):
                other = {self.request: upstream, upstream: self.request}
                while data := (source := select.select(other, [], [])[0][0]).recv(65536):
                    other[source].sendall(data)

    relay = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay)
    relay.daemon_threads = True
    threading.Thread(target=relay.serve_forever, daemon=True).start()
    try:
        yield relay.server_address[1]
    finally:
        relay.shutdown()
        relay.server_close()
