"""How many files, and so connections, this process may hold."""

import sys
from contextlib import suppress

PLENTY = 65536

if sys.platform != "win32":
    import resource


def allow_many() -> None:
    """The usual limit of 1,024 is only a default, which a process may raise."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS may name no hard limit, and yet refuse more than 10,240.
        for most in (PLENTY, 10240):
            wanted = most if hard == resource.RLIM_INFINITY else min(hard, most)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return


def allowed() -> int:
    if sys.platform != "win32":
        soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft != resource.RLIM_INFINITY:
            return soft
    return PLENTY
