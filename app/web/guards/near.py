"""Whether a request comes from the home network of a family's own computer."""

from ipaddress import ip_address

from app.web.routing import Request

_FROM_A_PROXY = ("forwarded", "x-forwarded-for", "x-real-ip")


def is_at_home(request: Request) -> bool:
    """Behind a proxy that we were not told of, the whole internet has a private address. Such a
    proxy gives itself away by its headers, or by the public name that the visitor asked for."""
    settings, visitor = request.site.settings, request.visitor
    by_proxy = any(name in request.headers for name in _FROM_A_PROXY)
    if settings.public_url or visitor.far or (by_proxy and not settings.trusted_proxies):
        return False
    return _is_private(visitor.address) and request.invite("/").local


def _is_private(address: str) -> bool:
    try:
        return ip_address(address.removeprefix("::ffff:")).is_private
    except ValueError:
        return False
