"""Jinja's commonest steps, done with less ceremony. Most of a move's work is rendering, and most
of that was wrapping each value in `Markup` and working out how to call each macro. Whatever is
not the plain case goes Jinja's own way, and a test compares the pages of both."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import markupsafe
from jinja2 import Environment
from jinja2.runtime import Context, Macro
from markupsafe import Markup, _escape_inner  # type: ignore[attr-defined]

KEPT_OF_A_MACRO = 2048
_CALLED_AS_THEY_ARE = {FunctionType, BuiltinFunctionType, MethodType, type, type(lru_cache(len))}


def escape(value: object) -> str:
    """For a value that goes straight into the output, where nothing asks whether it is safe."""
    kind = type(value)
    if kind is str:
        return _escape_inner(value)  # type: ignore[arg-type]
    if kind is Markup:
        return value  # type: ignore[return-value]
    return str(value) if kind is int else markupsafe.escape(value)


def kept(macro: Macro) -> Callable[..., str]:
    """The macro, remembering what it has drawn from each set of arguments. It is shared by all
    rooms, so it is for what lies open on any table: no name, and no secret."""
    return lru_cache(KEPT_OF_A_MACRO, typed=True)(macro)


class QuickContext(Context):
    def call(self, called: Any, /, *args: Any, _loop_vars: Any = None, **kwargs: Any) -> Any:
        kind = type(called)
        if kind is Macro:
            is_plain = not (kwargs or called.caller or called.catch_kwargs or called.catch_varargs)
            if is_plain and len(args) == len(called.arguments):
                text = called._func(*args)
                return str.__new__(Markup, text) if self.eval_ctx.autoescape else text
        elif "_block_vars" not in kwargs and (
            kind in _CALLED_AS_THEY_ARE and not hasattr(called, "jinja_pass_arg")
        ):
            return called(*args, **kwargs)
        return super().call(called, *args, _loop_vars=_loop_vars, **kwargs)


class QuickEnvironment(Environment):
    context_class = QuickContext

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each include copies them, and Jinja's own chain of maps is slow to copy. So all globals
        must be set before the first template is loaded."""
        return {**self.globals, **(d or {})}
