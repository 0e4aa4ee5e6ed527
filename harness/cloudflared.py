"""A stand-in for cloudflared and Cloudflare's edge together, on loopback. It is run as a program.

It follows cloudflared's source: the flags, the log on stderr, a new address for each run, `/ready`,
the 30 s that SIGTERM takes, and a config.yml that wins over --url. As the edge does, it serves
HTTPS and websockets, keeps the Host, and sets CF-Connecting-IP and X-Forwarded-*.

Files in its folder are the weather: with `refusing` it gets no tunnel, and with `offline` it has
no connection. A test says where a request comes from with the header `X-Really-From`.
"""

import argparse
import asyncio
import json
import os
import signal
import ssl
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
DOMAIN = "trycloudflare.test"
_SET_BY_THE_EDGE = ("cf-connecting-ip", "x-forwarded-proto", "x-really-from")


def log(level: str, words: str) -> None:
    # Like Go's, a log that nobody reads must not be what ends it.
    with suppress(OSError):
        os.write(2, f"{time.strftime('%FT%TZ', time.gmtime())} {level} {words}\n".encode())


def flags(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="cloudflared", allow_abbrev=False)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True)
    parser.add_argument("--config")
    parser.add_argument("--metrics", default=f"{LOOPBACK}:0")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    parser.add_argument("--no-autoupdate", action="store_true")
    return parser.parse_args(arguments)


async def pass_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()


def answer(writer: asyncio.StreamWriter, status: str, body: str = "") -> None:
    head = f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {len(body)}"
    writer.write(f"{head}\r\n\r\n{body}".encode())
    writer.close()


class QuickTunnel:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.folder, self.options, self.host = folder, options, ""
        self.origin, self.metrics = urlsplit(options.url), urlsplit(f"//{options.metrics}")
        assert self.origin.hostname == self.metrics.hostname == LOOPBACK

    async def run(self) -> None:
        terms = "https://www.cloudflare.com/website-terms/"
        log("INF", f"Thank you for trying Cloudflare Tunnel. Terms of Use ({terms})")
        log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
        if (self.folder / "refusing").exists():
            self.note_the_run()
            api = "https://api.trycloudflare.com/tunnel"
            sys.exit(f'failed to request quick Tunnel: Post "{api}": dial tcp: no such host')
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "cert.pem", self.folder / "key.pem")
        edge = await asyncio.start_server(self.proxy, LOOPBACK, 0, ssl=tls)
        self.host = f"socks-under-the-bed-{os.getpid()}.{DOMAIN}:{edge.sockets[0].getsockname()[1]}"
        self.note_the_run()
        news = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"  # noqa: E501
        border = f"+{'-' * (len(news) + 4)}+"
        for line in border, f"|  {news}  |", f"|  {f'https://{self.host}':{len(news)}}  |", border:
            log("INF", line)
        await asyncio.start_server(self.ready, LOOPBACK, self.metrics.port)
        log("INF", f"Starting metrics server on {self.options.metrics}/metrics")
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTERM, loop.call_later, 30, os._exit, 0)
        while not self.is_connected():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        log("INF", "Registered tunnel connection connIndex=0 event=0 location=prg01 protocol=quic")
        # Only so that a test that fails leaves nothing behind for ever.
        await asyncio.sleep(600)

    def is_connected(self) -> bool:
        """Where UDP is blocked, the real one tries QUIC for about 140 s, unless told not to."""
        stuck = (self.folder / "no-udp").exists() and self.options.protocol != "http2"
        return not (stuck or (self.folder / "offline").exists())

    def note_the_run(self) -> None:
        run = {"pid": os.getpid(), "host": self.host, "at": time.time(), "env": list(os.environ)}
        with (self.folder / "runs").open("a") as runs:
            runs.write(json.dumps(run | vars(self.options)) + "\n")

    async def ready(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if not (await reader.readuntil(b"\r\n\r\n")).startswith(b"GET /ready "):
            answer(writer, "404 Not Found")
        elif self.is_connected():
            answer(writer, "200 OK", '{"status":200,"readyConnections":1}')
        else:
            answer(writer, "503 Service Unavailable", '{"status":503,"readyConnections":0}')

    async def proxy(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """One request, or one websocket, for each connection."""
        try:
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        except (OSError, asyncio.IncompleteReadError):
            return writer.close()
        sent = {name.lower(): text for name, _, text in (line.partition(": ") for line in lines)}
        if not self.is_connected():
            return answer(writer, "530 ", "error code: 1033")
        if not self.options.config and (self.folder / "config.yml").exists():
            return answer(writer, "404 Not Found")
        visitor = sent.get("x-really-from", "203.0.113.7")
        headers = {name: text for name, text in sent.items() if name not in _SET_BY_THE_EDGE} | {
            "cf-connecting-ip": visitor,
            "x-forwarded-for": ",".join(filter(None, [sent.get("x-forwarded-for"), visitor])),
            "x-forwarded-proto": "https",
            "connection": "Upgrade" if "upgrade" in sent else "close",
        }
        # The real one names a request only when it fails, which any may.
        log("ERR", f"Request failed dest=https://{self.host}{first.split()[1]} type=http")
        try:
            from_origin, to_origin = await asyncio.open_connection(LOOPBACK, self.origin.port)
        except OSError:
            return answer(writer, "502 Bad Gateway")
        head = [first, *(f"{name}: {text}" for name, text in headers.items()), "", ""]
        to_origin.write("\r\n".join(head).encode())
        await asyncio.gather(pass_on(reader, to_origin), pass_on(from_origin, writer))
        return None


if __name__ == "__main__":
    asyncio.run(QuickTunnel(Path(sys.argv[1]), flags(sys.argv[2:])).run())
