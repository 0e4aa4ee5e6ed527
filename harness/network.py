"""Home networks of a test's own, made of Linux's network namespaces.

Nothing joins them to this computer's network, so what is announced there is heard nowhere else.
"""

import ctypes
import itertools
import os
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingUDPServer
from typing import Self

from harness.ports import LOOPBACK

_CLONE_NEWNET = 0x40000000
_THIS_THREADS = "/proc/thread-self/ns/net"
_MDNS = ("224.0.0.251", 5353)
# An id, plain flags and one question. The question ends with type A and class IN.
_QUERY = b"\x12\x34\0\0\0\1\0\0\0\0\0\0%b\0\0\1\0\1"
_NO_SUCH_NAME = b"\x81\x83"
_IP = shutil.which("ip") or "/usr/sbin/ip"
_entered = threading.local()


def can_be_made() -> bool:
    if sys.platform != "linux" or not (shutil.which("unshare") and shutil.which("nsenter")):
        return False
    trial = ["unshare", "--net", "--mount", _IP, "link", "add", "name", "trial", "type", "veth"]
    return subprocess.run(trial, capture_output=True).returncode == 0


def is_inside() -> bool:
    return getattr(_entered, "machine", None) is not None


class Machine:
    """A namespace. It ends with its last process, also if the tests are killed."""

    def __init__(self) -> None:
        self._holder = subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo; read _"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline(), "no namespace was made"
        self.pid = self._holder.pid
        self._namespace = f"/proc/{self.pid}/ns/net"
        assert not Path(self._namespace).samefile(_THIS_THREADS)
        self.address = ""
        self.ip("link set dev lo up")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._holder.communicate()

    def ip(self, *commands: str) -> None:
        batch = ["nsenter", f"--net={self._namespace}", _IP, "-batch", "-"]
        subprocess.run(batch, input="\n".join(commands), text=True, check=True)

    @contextmanager
    def inside(self) -> Iterator[None]:
        """The sockets, threads and processes that this thread makes meanwhile are the machine's."""
        before = getattr(_entered, "machine", None)
        with Path(_THIS_THREADS).open() as back, Path(self._namespace).open() as there:
            _enter(there.fileno())
            _entered.machine = self
            try:
                yield
            finally:
                _entered.machine = before
                _enter(back.fileno())

    def resolve(self, name: str) -> str | None:
        """Asks the network once by mDNS, as Android does."""
        labels = b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
        query = _QUERY % labels
        with self.inside():
            answer = _ask_the_network(query, tries=2)
        # The first record follows the question: a pointer to the name, ten bytes, and the address.
        return answer and socket.inet_ntoa(answer[len(query) + 12 :][:4])

    def wrapped(self, program: str, folder: Path) -> Path:
        """A script that runs the program on this machine, with `Resolver` for all names."""
        files = {"resolv.conf": f"nameserver {LOOPBACK}\n", "nsswitch.conf": "hosts: dns\n"}
        for name, text in files.items():
            (folder / name).write_text(text)
        mounts = [f"mount --bind {shlex.quote(str(folder / name))} /etc/{name}" for name in files]
        inner = "; ".join([*mounts, f'exec {shlex.quote(program)} "$@"'])
        enter = ["nsenter", f"--net={self._namespace}", "unshare", "--mount", "sh", "-ec", inner]
        script = folder / "wrapped"
        script.write_text(f'#!/bin/sh\nexec {shlex.join(enter)} sh "$@"\n')
        script.chmod(0o755)
        return script


class Network:
    """A router with a switch. `prefix` is one that is reserved for documentation."""

    def __init__(self, prefix: str = "198.51.100") -> None:
        self._prefix = prefix
        self._numbers = itertools.count(10)
        self._interfaces: dict[Machine, str] = {}
        self._stack = ExitStack()
        self._router = self._stack.enter_context(Machine())
        self._router.ip("link add name switch type bridge mcast_snooping 0", "link set switch up")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._stack.close()

    def machine(self) -> Machine:
        machine = self._stack.enter_context(Machine())
        self._plug_in(machine)
        self.give_a_new_address(machine)
        return machine

    def give_a_new_address(self, machine: Machine) -> None:
        device, machine.address = self._interfaces[machine], self._new_address()
        machine.ip(
            f"address flush dev {device}",
            f"address add {machine.address}/24 dev {device}",
            f"route add default via {self._prefix}.1",
        )

    def add_to(self, machine: Machine) -> str:
        """As its second network, with no default route. Gives its address here."""
        address = self._new_address()
        machine.ip(f"address add {address}/24 dev {self._plug_in(machine)}")
        return address

    def _plug_in(self, machine: Machine) -> str:
        device = self._interfaces[machine] = f"wlan{self._prefix.partition('.')[0]}"
        port = f"port{len(self._interfaces)}"
        self._router.ip(
            f"link add name {port} type veth peer name {device} netns {machine.pid}",
            f"link set dev {port} master switch up",
        )
        # An address of IPv6 would come a second later, and Chromium drops its requests at that.
        machine.ip(f"link set dev {device} addrgenmode none", f"link set dev {device} up")
        return device

    def _new_address(self) -> str:
        return f"{self._prefix}.{next(self._numbers)}"


class Resolver:
    """Stands in for a phone's own resolver. Like Android's, it passes a question on to the mDNS
    group and hands back the first answer. With `knows_mdns` off, it is an older phone's."""

    def __init__(self, machine: Machine) -> None:
        self.knows_mdns = True
        resolver = self

        class Answer(BaseRequestHandler):
            def handle(self) -> None:
                query, line = self.request
                answer = _ask_the_network(query, tries=8) if resolver.knows_mdns else None
                line.sendto(answer or query[:2] + _NO_SUCH_NAME + query[4:], self.client_address)

        with machine.inside():
            self._server = ThreadingUDPServer((LOOPBACK, 53), Answer)
            threading.Thread(target=self._server.serve_forever, args=[0.02]).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._server.shutdown()
        self._server.server_close()


def _ask_the_network(query: bytes, tries: int) -> bytes | None:
    """Each try has a new id, as a responder ignores a question that it has just heard."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
        asking.settimeout(0.5)
        for _try in range(tries):
            asking.sendto(os.urandom(2) + query[2:], _MDNS)
            with suppress(TimeoutError):
                return query[:2] + asking.recv(1500)[2:]
    return None


def _enter(namespace: int) -> None:
    """`os.setns` comes with Python 3.12."""
    if ctypes.CDLL(None, use_errno=True).setns(namespace, _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "cannot enter the namespace")
