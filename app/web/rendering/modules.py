"""Rewrites a JavaScript module as a function, so that many can travel in one file.

A page keeps what each has exported in `$modules`, by path. Thus a module runs once, however many
files bring it. Its code stays as it was written, less the comments.
"""

import json
import posixpath
import re
from dataclasses import dataclass
from functools import cache

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

REGISTRY = "const $modules = (globalThis.$modules ??= {});\n"

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_FUNCTIONS = ("function", "method_definition")


class NotPlainError(Exception):
    """The module does something that only a module can, or is broken."""


@dataclass(frozen=True)
class Module:
    imports: dict[str, list[str]]
    """The names that it takes from each path, in the order in which those must run."""
    exports: list[str]
    code: str


def exports_of(path: str) -> str:
    """The expression."""
    return f"$modules[{json.dumps(path)}]"


def rewritten(path: str, source: bytes) -> Module:
    try:
        return _rewritten(path, source)
    except NotPlainError as error:
        raise NotPlainError(f"{path} has {error}") from error


def _rewritten(path: str, source: bytes) -> Module:
    root = Parser(_JAVASCRIPT).parse(source).root_node
    inner = QueryCursor(_notable()).captures(root).get("notable", [])
    if root.has_error or any(map(_needs_a_module, inner)):
        raise NotPlainError("a syntax error, import(), import.meta or an outer await")
    imports: dict[str, list[str]] = {}
    exports: dict[str, str] = {}
    bindings = []
    cuts = [node.byte_range for node in inner if node.type == "comment"]
    for statement in root.children:
        if statement.type not in ("import_statement", "export_statement"):
            continue
        if any(part.type in ("default", "*", "namespace_export") for part in statement.children):
            raise NotPlainError(_text(statement))
        if declaration := statement.child_by_field_name("declaration"):
            exports |= {name: name for name in _declared(declaration)}
            cuts.append((statement.start_byte, declaration.start_byte))
            continue
        cuts.append(statement.byte_range)
        names = _listed(statement)
        if not (origin := statement.child_by_field_name("source")):
            exports |= {alias: name for name, alias in names}
            continue
        other = _resolved(path, _text(origin)[1:-1])
        imports.setdefault(other, []).extend(name for name, _alias in names)
        if statement.type == "export_statement":
            exports |= {alias: f"{exports_of(other)}.{name}" for name, alias in names}
        elif names:
            bindings.append(f"const {_braced(dict(names))} = {exports_of(other)};")
    lines = [*bindings, _without(source, cuts).strip(), f"return {_braced(exports)};"]
    code = "\n".join([f"{exports_of(path)} ??= (() => {{", *lines, "})();\n"])
    return Module(imports, list(exports), code)


@cache
def _notable() -> Query:
    return Query(_JAVASCRIPT, '[(comment) (import) "await" "meta"] @notable')


def _needs_a_module(node: Node) -> bool:
    """`import("…")` and `import.meta` depend on the file's address, which a link's `href` does
    not. An outer `await` holds the file up."""
    if node.type == "import" and node.parent:
        return not re.fullmatch(r"import\(\w+\.href\)", _text(node.parent))
    if node.type != "await":
        return node.type != "comment"
    around = node.parent
    while around and not any(kind in around.type for kind in _FUNCTIONS):
        around = around.parent
    return around is None


def _declared(declaration: Node) -> list[str]:
    """Not a `let` or a `var`, whose importers would miss its changes."""
    if declaration.children[0].type == "const":
        named = [part for part in declaration.children if part.type == "variable_declarator"]
    else:
        named = [declaration]
    return [_identifier(part.child_by_field_name("name")) for part in named]


def _listed(statement: Node) -> list[tuple[str, str]]:
    """Each `name as alias` between its braces."""
    names = []
    for part in statement.named_children:
        if part.type in ("import_clause", "named_imports", "export_clause"):
            names += _listed(part)
        elif part.type in ("import_specifier", "export_specifier"):
            names.append((_identifier(part.children[0]), _identifier(part.children[-1])))
        elif part.type not in ("string", "comment"):
            raise NotPlainError(_text(part))
    return names


def _identifier(node: Node | None) -> str:
    if node is None or node.type != "identifier" or _text(node) == "default":
        raise NotPlainError("an export or import that is no constant, function or class by name")
    return _text(node)


def _resolved(path: str, specifier: str) -> str:
    if not specifier.startswith(("./", "../")):
        raise NotPlainError(specifier)
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), specifier))


def _braced(pairs: dict[str, str]) -> str:
    parts = (key if key == value else f"{key}: {value}" for key, value in pairs.items())
    return f"{{ {', '.join(parts)} }}"


def _without(source: bytes, cuts: list[tuple[int, int]]) -> str:
    """What fills its lines takes them along. Anything else leaves a space, or its line break."""
    kept, position = [], 0
    for start, end in sorted(cuts):
        if start < position:
            continue
        before = source[position:start]
        begins_a_line = not source[source.rfind(b"\n", 0, start) + 1 : start].strip()
        if begins_a_line and source.startswith(b"\n", end):
            kept.append(before.rstrip(b" "))
            position = end + 1
        else:
            gap = b"\n" if b"\n" in source[start:end] else b" "
            kept.append(before if begins_a_line else before + gap)
            position = end
    return b"".join([*kept, source[position:]]).decode()


def _text(node: Node) -> str:
    return (node.text or b"").decode()
