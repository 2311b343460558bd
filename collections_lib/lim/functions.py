"""`let Up(j) = {j..}`: the text is read at each use, with the arguments for the parameters."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from collections_lib.lim.cases import ReadSet
from collections_lib.lim.scope import Function, Scope
from collections_lib.lim.set_forms import is_set
from collections_lib.lim.trees import Node, text_of
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, variable

Value = TypeVar("Value")


def with_lets(statements: Iterable[Node], scope: Scope, read_set: ReadSet) -> Scope:
    for statement in (each for each in statements if each.data == "let"):
        scope = _with_let(statement, scope, read_set)
    return scope


def _with_let(statement: Node, scope: Scope, read_set: ReadSet) -> Scope:
    name, body = statement.children
    if not name.children[1:]:
        return scope.define({text_of(name): read_set(body, scope)})
    parameters = written_parameters(name, scope)
    numbers = scope.define({each: variable(each) for each in parameters})
    function = Function(parameters, body, is_set(body, numbers), scope)
    return replace(scope, functions={**scope.functions, text_of(name): function})


def written_parameters(name: Node, scope: Scope) -> tuple[str, ...]:
    """Those of `L(i, j)` before an equals sign."""
    found = tuple(map(text_of, name.children[1:]))
    for index, each in enumerate(found):
        if each in found[:index]:
            raise scope.error(name.children[index + 1], f"'{each}' is bound twice")
    return found


def applied(
    call: Node,
    scope: Scope,
    read: Callable[[Node, Scope], Value],
    read_argument: Callable[[Node, Scope], Term | Region],
) -> Value:
    name, *written = call.children
    function = scope.functions[text_of(name)]
    arguments = [read_argument(each, scope) for each in written if each is not None]
    if len(arguments) != len(function.parameters):
        wanted = ", ".join(function.parameters)
        raise scope.error(call, f"wrong arity: {text_of(name)} takes ({wanted})")
    scope.read_again(function.body, call)
    inner = replace(
        function.scope,
        taken=scope.taken,
        conditions=scope.conditions,
        known=scope.known,
        extrema=scope.extrema,
        work=scope.work,
    )
    return read(function.body, inner.define(dict(zip(function.parameters, arguments, strict=True))))
