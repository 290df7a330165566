"""A chat-completions endpoint on the loopback interface, and mock models to put behind it."""

import json
import re
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    number: int  # from 1
    body: dict
    headers: dict  # by names in lower case

    @property
    def prompt(self):
        return self.body["messages"][0]["content"]


class Response(NamedTuple):
    status: int
    body: object  # as JSON, or else bytes, or an iterator of them


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 2}
    return Response(200, {"choices": [choice], "usage": usage})


def error(status, message):
    return Response(status, {"error": {"message": message}})


def cautious(request):
    """Play as the built-in `cautious` does, by reading a built-in prompt."""
    if "How much do you bet?" in request.prompt:
        return "10"
    if "Do you take insurance?" in request.prompt:
        return "No."
    total = int(re.search(r"Your hand: .*\((?:hard|soft) (\d+)\)", request.prompt)[1])
    return "Hit." if total < 12 else "**Answer: stand**"


class MockEndpoint(ThreadingHTTPServer):
    """`model` takes a `Request`, and returns a reply's text or a `Response`."""

    request_queue_size = 256

    def __init__(self, model=cautious):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model, self.url = model, f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.spans = (
            [],
            [],
        )  # a span is when a request came, and when it was answered
        self.in_flight = self.most_in_flight = 0
        self.lock, self.closing = threading.Lock(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def player(self, model="mock", **keys):
        return {"model": model, "base_url": self.url, **keys}

    def in_place_of_servers(self, config):
        """Point every model in a config's text at this endpoint."""
        assert len(re.findall(r"\bmodel:", config)) == config.count("base_url:")
        return re.sub(r"(?<=base_url: )[^\s,}]+", self.url, config)

    def handle_error(self, request, address):
        """A client that hangs up is no news."""

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server, began = self.server, time.monotonic()
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with server.lock:
            server.requests.append(request := Request(len(server.requests) + 1, body, headers))
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        reply = server.model(request)
        with server.lock:
            server.in_flight -= 1
            server.spans.append((began, time.monotonic()))
        with suppress(OSError):
            self._send(*(reply if isinstance(reply, Response) else completion(reply)))

    def _send(self, status, body):
        body = json.dumps(body).encode() if isinstance(body, dict | list) else body
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        if isinstance(body, bytes):
            self.send_header("Content-Length", str(len(body)))
            body = [body]
        else:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.writelines(body)

    def log_message(self, *_):
        pass
