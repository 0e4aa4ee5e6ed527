"""What a release offers to programs, one line for each thing, and which of it is broken today.

Run as a script with a release's checkout in PYTHONPATH, this prints that release's lines.
"""

import ast
import inspect
import pkgutil
import textwrap
from importlib import import_module
from importlib.util import find_spec
from inspect import Parameter, Signature

import typer
from fastapi.openapi.utils import get_openapi


def offered():
    package = import_module("app")
    for name in ["app", *(found.name for found in pkgutil.walk_packages(package.__path__, "app."))]:
        yield f"module {name}"
        if name != "app.__main__":
            yield from names_in(import_module(name))
    yield from outside_python()


def names_in(module):
    for name, node in _defined(ast.parse(inspect.getsource(module)).body):
        place, thing = f"{module.__name__}:{name}", getattr(module, name)
        if not isinstance(node, ast.ClassDef):
            yield _line(place, thing, node)
            continue
        yield f"class {place}{_call(thing)}"
        members = dict.fromkeys(_fields(thing)) | dict(_defined(node.body))
        for member, definition in members.items():
            yield _line(f"{place}.{member}", getattr(thing, member, None), definition)


def outside_python():
    from app.cli import ustolu
    from app.settings import Settings
    from app.web.application import create_app

    app = create_app(Settings(database_url="sqlite:///never-opened.sqlite"))
    for path, methods in sorted(
        get_openapi(title="-", version="-", routes=app.routes)["paths"].items()
    ):
        yield from (f"route {method.upper()} {path}" for method in sorted(methods))
    for name, command in typer.main.get_command(ustolu).commands.items():
        needed = [p.opts[0] for p in command.params if p.required or not p.opts[0].startswith("-")]
        yield " ".join(["command", name, *needed])
        for flag in (flag for p in command.params for flag in (*p.opts, *p.secondary_opts)):
            if flag.startswith("-"):
                yield f"flag {name} {flag}"
    prefix = Settings.model_config["env_prefix"]
    yield from (f"setting {prefix}{name.upper()}" for name in Settings.model_fields)


def broken(lines):
    """Each line that no longer holds, with the reason."""
    others, faults = None, {}
    for line in lines:
        kind, _, rest = line.partition(" ")
        if kind in ("route", "command", "flag", "setting"):
            others = others or set(outside_python())
            fault = None if line in others else "gone"
        else:
            try:
                fault = _fault(kind, rest)
            except (ImportError, AttributeError) as error:
                fault = f"gone: {error}"
        if fault:
            faults[line] = fault
    return faults


def _fault(kind, rest):
    place, bracket, parameters = rest.partition("(")
    module, _, path = place.partition(":")
    if module == "app.__main__":  # To import it is to run it.
        return None if find_spec(module) else "gone"
    thing = import_module(module)
    for name in filter(None, path.split(".")):
        if kind in ("value", "property") and inspect.isclass(thing) and name in _fields(thing):
            return None
        thing = getattr(thing, name)
    if kind == "class" and not inspect.isclass(thing):
        return "no longer a class"
    if kind in ("value", "property") and "." in path and inspect.isfunction(thing):
        return "now a method"
    if kind in ("def", "async") and not callable(thing):
        return "cannot be called"
    if kind in ("def", "async") and _is_async(thing) != (kind == "async"):
        return "no longer async" if kind == "async" else "now async"
    if not bracket:
        return None
    return _unbound(
        inspect.signature(eval(f"lambda {parameters[:-1]}: 0")), inspect.signature(thing)
    )


def _unbound(old, new):
    """Tries the old call at its longest, by position and by name, and at its shortest."""
    kinds = {p.kind for p in new.parameters.values()}
    named = []
    for p in old.parameters.values():
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            named.append(p)
        elif p.kind not in kinds:
            return f"no longer takes {p}"
    spread = any(p.kind is p.VAR_POSITIONAL for p in old.parameters.values())
    by_position = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    for given in (named, [p for p in named if p.default is p.empty]):
        for positional in (by_position, by_position[:1]):
            args = [p.name for p in given if p.kind in positional]
            args += ["*"] * (spread and given is named and positional is by_position)
            try:
                bound = new.bind(*args, **{p.name: p.name for p in given if p.name not in args})
            except TypeError as error:
                return str(error)
            for name, value in bound.arguments.items():
                is_named = new.parameters[name].kind is not Parameter.POSITIONAL_ONLY
                if isinstance(value, str) and value != name and is_named:
                    return f"{value} now arrives as {name}"
    return None


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names = [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and _is_set(n)]
            inner = (c.target for c in ast.walk(node) if isinstance(c, ast.comprehension))
            bound = {n.id for target in inner for n in ast.walk(target) if isinstance(n, ast.Name)}
            names = [name for name in names if name not in bound]
        else:
            continue
        yield from ((name, node) for name in names if name[0] != "_" or name == "__call__")


def _is_set(node):
    return isinstance(node.ctx, ast.Store)


def _fields(kind):
    """What the class's instances have, and the class itself may not."""
    names = []
    for each in reversed(kind.__mro__):
        if each.__module__.partition(".")[0] != kind.__module__.partition(".")[0]:
            continue
        names += inspect.get_annotations(each)
        for method in filter(inspect.isfunction, vars(each).values()):
            if method.__code__.co_filename != inspect.getfile(each):
                continue
            for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(method)))):
                if isinstance(node, ast.Attribute) and _is_set(node):
                    names += [node.attr] * (ast.unparse(node.value) == "self")
    return [name for name in names if name[0] != "_"]


def _line(place, thing, node):
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return f"value {place}"
    if not callable(thing):
        return f"property {place}"
    return f"{'async' if _is_async(thing) else 'def'} {place}{_call(thing)}"


def _is_async(function):
    function = inspect.unwrap(function)
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def _call(thing):
    """Nothing for a class that is called as Python itself decides."""
    if inspect.isclass(thing) and hasattr(thing, "__members__"):
        return ""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return ""
    bare = [
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in parameters
    ]
    # A library's own parameters, such as a settings class inherits, are not ours to hold.
    if any(p.name.startswith("_") for p in bare) and hasattr(thing, "model_fields"):
        return ""
    return str(Signature(bare)).replace("Ellipsis", "...")


if __name__ == "__main__":
    print(*dict.fromkeys(offered()), sep="\n")
