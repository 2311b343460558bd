"""Reading sets of words: regexes, lists, concatenations and powers."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from collections_lib.errors import InputError
from collections_lib.lim.arithmetic import read_term
from collections_lib.lim.cases import ReadSet
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Source
from collections_lib.lim.trees import Node, exponent_of, text_of, unbracketed
from collections_lib.lim.words import (
    bad_regex,
    factors,
    is_word,
    pattern_of,
    read_word,
    word_pattern,
    wrong_sort,
)
from collections_lib.limits import MAX_NESTING, MAX_PARAMETERS
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Predicate,
    all_of,
    any_of,
    disjuncts,
    eq,
    exists,
    ge,
    le,
    predicate,
)
from collections_lib.logic.regions import Region, listed, region, union
from collections_lib.logic.terms import (
    NO_VARIABLES,
    Term,
    concatenation,
    fresh,
    length,
    repeated,
    variables,
)
from collections_lib.regex import (
    Alternation,
    Concatenation,
    Counted,
    Letters,
    Regex,
    RegexError,
    Repetition,
    parse_regex,
    to_pattern,
)

_NUMBERS = ("integer", "naturals", "positives", "integers", "interval", "signed", "sum", "size")
_ONE_LENGTH = "only words of one length can be repeated a variable number of times"


def names_all_words(node: Node, scope: Scope) -> bool:
    """`words` is a keyword only where nothing else has that name."""
    if node.data == "name" and text_of(node) == "words" and scope.domain.sort == "word":
        return "words" not in scope.names and "words" not in scope.languages
    return node.data == "all_words"


def read_words(node: Node, scope: Scope, read_set: ReadSet) -> Region | None:
    """None for a set that is no form of this module."""
    if scope.domain.sort != "word":
        if node.data in ("all_words", "regex"):
            what = "a regex" if node.data == "regex" else "Σ*"
            raise scope.error(node, f'{what} needs a domain such as: strings over "ab"')
        return None
    if names_all_words(node, scope):
        return scope.domain.region
    if is_one_word(node, scope):
        text = scope.source.excerpt(node)
        raise scope.error(node, f"'{text}' is a word; the set with it is {{{text}}}")
    match node.data:
        case "regex":
            try:
                return _written(node, pattern_of(node, scope), scope)
            except RegexError as error:
                raise bad_regex(node, error, scope) from None
        case "listing" if all(child.data == "word" for child in node.children):
            return _matching([word_pattern(child, scope) for child in node.children], scope)
        case "product" if not _is_numeric(node, scope):
            if len(parts := factors(node, scope)) > MAX_NESTING:
                raise scope.error(node, f"this has more than the limit of {MAX_NESTING} factors")
            return _concatenated([_operand(each, scope, read_set) for each in parts])
        case "raised" | "superscript" if not _is_numeric(node, scope):
            return _power(node, scope, read_set)
    return None


def _is_numeric(node: Node, scope: Scope) -> bool:
    node = unbracketed(node)
    if node.data == "name":
        return getattr(scope.names.get(text_of(node)), "sort", None) == "integer"
    if node.data in ("product", "raised", "superscript"):
        operands = node.children[::2] if node.data == "product" else node.children[:1]
        return all(_is_numeric(each, scope) for each in operands)
    return node.data in _NUMBERS


def _operand(node: Node, scope: Scope, read_set: ReadSet) -> Region:
    if _is_numeric(node, scope) or is_one_word(node, scope):
        return listed(1, [[read_word(node, scope, read_term)]])
    found = read_set(node, scope)
    if found.sort != "word" and found.formula != FALSE:
        raise scope.error(node, wrong_sort("word"))
    return found if found.sort == "word" else scope.domain.region.where(FALSE)


def _concatenated(parts: Sequence[Region]) -> Region:
    taken = NO_VARIABLES.union(*[each.free for each in parts])
    x, *names = fresh(["x", *["u"] * len(parts)], taken)
    word, *pieces = variables([x, *names], "word")
    members = all_of(each.contains([piece]) for each, piece in zip(parts, pieces, strict=True))
    return Region((x,), exists(names, members & eq(word, concatenation(pieces))), "word")


def _power(node: Node, scope: Scope, read_set: ReadSet) -> Region:
    base, written = unbracketed(node.children[0]), exponent_of(node)
    count = read_term(written, scope)
    scope.require(written, ge(count, 0), "this count can be negative")
    is_alphabet = base.data == "name" and text_of(base) == "Σ" and "Σ" not in scope.names
    words = _matching(["."], scope) if is_alphabet else _operand(base, scope, read_set)
    atoms = disjuncts(words.formula)
    patterns = [each.name for each in atoms if isinstance(each, Predicate) and each.kind == "regex"]
    if atoms and words.formula == any_of(predicate("regex", p, words.point) for p in patterns):
        body = Alternation(tuple(parse_regex(each, scope.domain.alphabet) for each in patterns))
        try:
            return _repeated(body, count, count, scope)
        except RegexError as error:
            raise scope.error(node, error.message) from None
    if count.parts or count.const > MAX_PARAMETERS:
        message = f"the power of such a set is a constant, at most the limit of {MAX_PARAMETERS}"
        raise scope.error(written, message)
    return _concatenated([words] * count.const)


def is_one_word(node: Node, scope: Scope) -> bool:
    node = unbracketed(node)
    if node.data in ("product", "raised", "superscript"):
        operands = node.children[::2] if node.data == "product" else node.children[:1]
        return all(is_one_word(each, scope) for each in operands)
    return is_word(node, scope)


def _matching(patterns: Sequence[str], scope: Scope) -> Region:
    return region(
        1, scope.taken, lambda x: any_of(predicate("regex", p, x) for p in patterns), "word"
    )


def _written(node: Node, pattern: str, scope: Scope) -> Region:
    count = partial(_count, node, scope)
    regex = parse_regex(pattern, scope.domain.alphabet)
    if not _is_counted(regex):
        return _matching([pattern], scope)
    return _counted(_with_constants(regex, count), count, scope)


def _count(node: Node, scope: Scope, text: str, offset: int) -> Term:
    source = Source(text, scope.source.file)
    inner = replace(scope.trial(), source=source)
    try:
        count = read_term(source.tree("expr"), inner)
    except InputError as error:
        raise RegexError(f"in this count, {error.message}", offset) from None
    for each in inner.conditions:
        scope.require(node, ~each.violated, each.message)
    scope.require(node, ge(count, 0), f"the count {text} can be negative")
    return count


def _is_counted(regex: Regex) -> bool:
    if isinstance(regex, Concatenation | Alternation):
        return any(map(_is_counted, regex.parts))
    return isinstance(regex, Counted) or (isinstance(regex, Repetition) and _is_counted(regex.body))


def _with_constants(regex: Regex, count: Callable[[str, int], Term]) -> Regex:
    """With each count that has no variable as a number."""
    if isinstance(regex, Letters):
        return regex
    if isinstance(regex, Concatenation | Alternation):
        return replace(regex, parts=tuple(_with_constants(part, count) for part in regex.parts))
    regex = replace(regex, body=_with_constants(regex.body, count))
    if isinstance(regex, Repetition):
        if _is_counted(regex.body):
            raise RegexError("a count with a variable cannot stand inside a repetition", 0)
        return regex
    least, most = (count(each or regex.least, regex.offset) for each in (regex.least, regex.most))
    if least.parts or most.parts:
        return regex
    return Repetition(regex.body, least.const, None if regex.most is None else most.const)


def _counted(regex: Regex, count: Callable[[str, int], Term], scope: Scope) -> Region:
    if not _is_counted(regex):
        return _plain(regex, scope)
    if isinstance(regex, Counted):
        most = None if regex.most is None else count(regex.most, regex.offset)
        try:
            return _repeated(regex.body, count(regex.least, regex.offset), most, scope)
        except RegexError as error:
            raise RegexError(error.message, regex.offset) from None
    assert isinstance(regex, Concatenation | Alternation)
    parts = [_counted(part, count, scope) for part in regex.parts]
    return union(parts) if isinstance(regex, Alternation) else _concatenated(parts)


def _plain(regex: Regex, scope: Scope) -> Region:
    pattern, alphabet = to_pattern(regex, scope.domain.alphabet), scope.domain.alphabet
    try:
        parse_regex(pattern, alphabet)
    except RegexError as error:
        raise RegexError(error.message, 0) from None
    word = _only_word(regex)
    return _matching([pattern], scope) if word is None else listed(1, [[repeated(word)]])


def _repeated(body: Regex, least: Term, most: Term | None, scope: Scope) -> Region:
    """Where all of the body's words have one length, a word's length tells their number."""
    if not least.parts and most is not None and not most.parts:
        return _plain(Repetition(body, least.const, most.const), scope)
    if not (step := _only_length(body)):
        raise RegexError(_ONE_LENGTH, 0)
    if least == most and (word := _only_word(body)):
        return listed(1, [[repeated(word, least)]])
    words = _plain(Repetition(body, 0, None), scope)
    size = length(words.point[0])
    if least == most:
        return words.where(words.formula & eq(size, least * step))
    short = TRUE if most is None else le(size, most * step)
    return words.where(words.formula & ge(size, least * step) & short)


def _only_word(regex: Regex) -> str | None:
    """The regex's word, if it is plain that it has just one."""
    if isinstance(regex, Letters):
        return regex.letters if len(regex.letters) == 1 else None
    if isinstance(regex, Concatenation) or (isinstance(regex, Alternation) and not regex.parts[1:]):
        words = [_only_word(part) for part in regex.parts]
        return None if None in words else "".join(map(str, words))
    return None


def _only_length(regex: Regex) -> int | None:
    if isinstance(regex, Letters):
        return 1
    if isinstance(regex, Concatenation | Alternation):
        sizes = [_only_length(part) for part in regex.parts]
        if None in sizes or (isinstance(regex, Alternation) and len(set(sizes)) > 1):
            return None
        return sizes[0] if isinstance(regex, Alternation) else sum(filter(None, sizes))
    is_fixed = isinstance(regex, Repetition) and regex.least == regex.most
    step = _only_length(regex.body) if is_fixed else None
    return None if step is None else step * int(regex.least)
