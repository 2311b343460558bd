"""`let Up(j) = {j..}`: the text is read at each use, with the arguments for the parameters."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from collections_lib.errors import InputError
from collections_lib.lim.cases import ReadSet
from collections_lib.lim.scope import Function, Scope, UnknownName
from collections_lib.lim.set_forms import is_set
from collections_lib.lim.syntax import unquote
from collections_lib.lim.trees import Node, made, text_of
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, variable

Value = TypeVar("Value")


def with_lets(statements: Sequence[Node], scope: Scope, read_set: ReadSet) -> Scope:
    for statement in (each for each in statements if each.data == "let"):
        scope = _with_let(statement, scope, read_set)
        if text_of(statement.children[0]) == "Σ":
            _refuse_another_alphabet(statement.children[1], statements, scope)
    called = {text_of(call.children[0]) for each in statements for call in each.find_data("call")}
    work = [0]
    for function in (each for name, each in scope.functions.items() if name not in called):
        _refuse_unknown_names(function, work, read_set)
    return scope


def _refuse_another_alphabet(body: Node, statements: Sequence[Node], scope: Scope) -> None:
    """`Σ*` is every word of the domain, whatever a `let` calls Σ."""
    words = body.children if body.data == "listing" else []
    letters = {unquote(each.children[0]) if each.data == "word" else None for each in words}
    if scope.domain.sort == "word" and letters != {*scope.domain.alphabet}:
        for node in (node for each in statements for node in each.find_data("all_words")):
            readings = 'words for all words, or a regex such as regex "a*"'
            raise scope.error(node, f"with 'let Σ' this can be read two ways; write {readings}")


def _refuse_unknown_names(function: Function, work: list[int], read_set: ReadSet) -> None:
    """Any other fault may depend on the arguments, which can be numbers, words or sets."""
    scope = replace(function.scope.trial(), work=work)
    body = function.body if function.is_set else made(function.body, "listing", function.body)
    try:
        read_set(body, scope.define({each: variable(each) for each in function.parameters}))
    except UnknownName:
        raise
    except InputError:
        return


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
    # An argument that is used twice doubles with each call around it.
    scope.spend(sum(1 for a in arguments if isinstance(a, Term) for _ in a.operations()), call)
    inner = replace(
        function.scope,
        taken=scope.taken,
        conditions=scope.conditions,
        known=scope.known,
        extrema=scope.extrema,
        work=scope.work,
    )
    return read(function.body, inner.define(dict(zip(function.parameters, arguments, strict=True))))
