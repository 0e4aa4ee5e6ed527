"""A name on the home network that outlasts the computer's address, announced by mDNS."""

import multiprocessing
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import IPv4Address, ip_address

_LETTERS = "23456789bcdfghjkmnpqrstvwxz"
"""Without vowels, so that no name spells a word."""
_A_NAME = re.compile(rf"ustolu-[{_LETTERS}]{{4}}\.local")
_SERVICE = "_ustolu._tcp.local."
_LOOK_EVERY = 1.0
_TRY_AGAIN_AFTER = 10.0


def new_name() -> str:
    return f"ustolu-{''.join(secrets.choice(_LETTERS) for _ in range(4))}.local"


def is_a_lasting_name(host: str) -> bool:
    return bool(_A_NAME.fullmatch(host))


class LastingName:
    """The main process announces it, and each worker reads from shared memory where it leads."""

    def __init__(self, host: str) -> None:
        self.host = host
        self._address = multiprocessing.RawValue("I", 0)

    @property
    def address(self) -> str:
        """Empty while the name is not announced."""
        number = self._address.value
        return str(IPv4Address(number)) if number else ""

    @contextmanager
    def announced(
        self, port: int, served: Callable[[], list[str]], say: Callable[[str], None]
    ) -> Iterator[None]:
        """Keeps the name at the first `served` address, and on that address's interface alone."""
        stopping = threading.Event()
        thread = threading.Thread(
            target=self._follow, args=(port, served, say, stopping), daemon=True
        )
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()

    def _follow(
        self,
        port: int,
        served: Callable[[], list[str]],
        say: Callable[[str], None],
        stopping: threading.Event,
    ) -> None:
        # Only now, as it is slow to import and a server with no name has no need of it.
        import zeroconf

        said = ""
        while not stopping.is_set():
            address = _on_a_home_network(served())
            try:
                with ExitStack() as stack:
                    if address:
                        responder = stack.enter_context(zeroconf.Zeroconf([address]))
                        responder.register_service(
                            zeroconf.ServiceInfo(
                                _SERVICE,
                                f"{self.host.removesuffix('.local')}.{_SERVICE}",
                                port,
                                server=f"{self.host}.",
                                parsed_addresses=[address],
                            )
                        )
                        self._address.value = int(IPv4Address(address))
                        stack.callback(setattr, self._address, "value", 0)
                    while not stopping.wait(_LOOK_EVERY):
                        if _on_a_home_network(served()) != address:
                            break
                continue
            except zeroconf.NonUniqueNameException:
                why = "another U stolu on this network has it, perhaps one from the same backup"
            except (OSError, zeroconf.Error) as error:
                why = repr(error)
            if why != said:
                say(f"The name {self.host} is not announced: {why}. The numeric address works.")
                said = why
            stopping.wait(_TRY_AGAIN_AFTER)


def _on_a_home_network(served: list[str]) -> str:
    """The first address, if it is a private one of IPv4."""
    first = ip_address(served[0]) if served else None
    return str(first) if isinstance(first, IPv4Address) and first.is_private else ""
