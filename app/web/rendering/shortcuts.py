"""Jinja's commonest steps, done with less ceremony. Most of a move's work is rendering, and most
of that was wrapping each value in `Markup` and working out how to call each macro. Whatever is
not the plain case goes Jinja's own way, and a test compares the pages of both."""

from collections.abc import Callable, MutableMapping
from contextvars import ContextVar
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import markupsafe
from jinja2 import Environment, Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup, _escape_inner  # type: ignore[attr-defined]

KEPT_OF_A_MACRO = 2048
_CALLED_AS_THEY_ARE = {FunctionType, BuiltinFunctionType, MethodType, type, type(lru_cache(len))}
_contexts = ContextVar[list[Context] | None]("contexts", default=None)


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


class TidyTemplate(Template):
    """A context and its macros refer to each other. A lobby has a thousand objects in such cycles,
    which would wait for the collector, so a render takes its own apart."""

    def render(self, *args: Any, **kwargs: Any) -> str:
        before = _contexts.set(made := list[Context]())
        try:
            return super().render(*args, **kwargs)
        finally:
            _contexts.reset(before)
            for context in made:
                context.vars.clear()

    def new_context(self, *args: Any, **kwargs: Any) -> Context:
        context = super().new_context(*args, **kwargs)
        if (made := _contexts.get()) is not None:
            made.append(context)
        return context

    def make_module(self, *args: Any, **kwargs: Any) -> TemplateModule:
        """One that is imported without context is kept, and outlives the render."""
        before = _contexts.set(_contexts.get() if args or kwargs else None)
        try:
            return super().make_module(*args, **kwargs)
        finally:
            _contexts.reset(before)


class QuickEnvironment(Environment):
    context_class = QuickContext
    template_class = TidyTemplate

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each include copies them, and Jinja's own chain of maps is slow to copy. So all globals
        must be set before the first template is loaded."""
        return {**self.globals, **(d or {})}
