"""What a symbol is where it stands, for the symbols that the grammar alone cannot tell apart.

A bar opens or closes `|x|`, splits `{ x | ... }`, or says "divides". `N+` and `Z-` are sets
unless an operand follows, as in `2N + 1`. A `mod` may belong to a congruence.
"""

from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

_BARS = ("|", "∣")
_OPENERS, _CLOSERS = ("(", "[", "{", "⌊", "⌈"), (")", "]", "}", "⌋", "⌉")
_NUMBERS = ("INTEGER", "DECIMAL", "COEFFICIENT")
_OPERANDS = ("NAME", *_NUMBERS, "STRING", "SUPERSCRIPT", "SIGNED_BASE", "_ALL_WORDS", "_CLOSE_BAR")
_CONSTANTS = ("N", "ℕ", "ℕ₀", "Z", "ℤ", "∞", "∅", "true", "True", "false", "False", "domain")
# Keywords that are names elsewhere.
ALSO_NAMES = {"WITNESS", "PROPER", "SUP", "PROPERTY", "CLAIM", "USE", "COFINITE"}
_LOOKAHEAD = 40
_CONGRUENT = ("≡", "≢")
_CONNECTIVES = ("and", "or", "∧", "∨", "->", "→", "⇒", "⟹", "<->", "↔", "⇔", "⟺")


class Roles(PostLex):
    always_accept = ("BAR",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return iter(_with_roles(list(_with_signs_apart(list(stream)))))


def _part(token: Token, kind: str, start: int, end: int) -> Token:
    """These characters of a token that stands on one line."""
    at, line, column = token.start_pos or 0, token.line, token.column or 1
    return Token(
        kind, token[start:end], at + start, line, column + start, line, column + end, at + end
    )


def _with_signs_apart(tokens: list[Token]) -> Iterator[Token]:
    for index, (token, after) in enumerate(zip(tokens, [*tokens[1:], None], strict=False)):
        if after is None:
            yield token
        elif token.type == "SIGNED_BASE" and token[-1] in "+-−–" and _goes_on(tokens, index):
            yield _part(token, "N" if token[0] in "Nℕ" else "Z", 0, 1)
            if "^" in token:
                yield _part(token, "CIRCUMFLEX", 1, 2)
            yield _part(token, "PLUS" if token[-1] == "+" else "MINUS", len(token) - 1, len(token))
        else:
            yield token
            touches = after[0] in "ℕℤ" and token.end_pos == after.start_pos
            if touches and token.type in ("NAME", "INTEGER", "RPAR"):
                yield _part(after, "STAR", 0, 0).update(value="*")


def _goes_on(tokens: list[Token], index: int) -> bool:
    """Whether a summand follows this `N+`; in `{ x in N+ | ... }` the bar opens none."""
    base, after = tokens[index : index + 2]
    if after in _BARS and " " in base:
        return _has_closing_bar(tokens, index + 1)
    return _is_summand(after, base)


def _is_summand(token: Token, base: Token) -> bool:
    starts = token.type in ("NAME", "SIGNED_BASE", *_NUMBERS) or token in (*_OPENERS, *"NℕZℤ")
    return starts or (token.type == "MINUS" and " " in base)


def _with_roles(tokens: list[Token]) -> list[Token]:
    opened: list[str] = []  # a brace that has met its `:`, `|` or `for` is a colon here
    congruence: int | None = None  # the depth of a congruence that waits for its modulus
    for index, token in enumerate(tokens):
        after = tokens[index + 1] if index + 1 < len(tokens) else ""
        if token in _BARS:
            token.type = _bar(tokens, index, opened)
        if token in _OPENERS or token.type == "_OPEN_BAR":
            opened.append(token)
        elif token in _CLOSERS or token.type == "_CLOSE_BAR":
            del opened[-1:]
        elif opened[-1:] == ["{"] and (token in (":", "for", "..") or token.type == "_SUCH_THAT"):
            opened[-1] = ":"
        if token in _CONGRUENT:
            congruence = len(opened)
        elif token == "(" and after == "mod":
            token.type, congruence = "_MODULUS", None
            if index and tokens[index - 1].type == "COEFFICIENT":
                tokens[index - 1].type = "INTEGER"
        elif token == "mod" and congruence == len(opened):
            token.type, congruence = "_BARE_MODULUS", None
        elif token in ("max", "min") and (after == "{" or getattr(after, "type", "") == "NAME"):
            token.type = "EXTREMUM"
        elif token.type == "SIZE" and index > 1 and _starts_formula(*tokens[index - 2 : index]):
            token.type = "SAID_SIZE"  # `where F finite`
    return tokens


def _starts_formula(before: Token, name: Token) -> bool:
    return name.type == "NAME" and before in ("where", "not", "¬", "(", *_CONNECTIVES)


def _has_closing_bar(tokens: list[Token], index: int) -> bool:
    """As in `2|x| < y`, but not in `2|x and 3|y`: no operand follows the next bar."""
    ahead = tokens[index + 1 : index + _LOOKAHEAD]
    for last, after, next_one in zip(ahead, ahead[1:], ahead[2:], strict=False):
        if last in _BARS or after in _BARS:
            closes = last.type in _OPERANDS or last in _CLOSERS
            return closes and last not in _BARS and not _is_summand(next_one, after)
        if after in (*_CONNECTIVES, "{", "}", ",", ":", "in", "∈"):
            break
    return False


def _bar(tokens: list[Token], index: int, opened: list[str]) -> str:
    before = tokens[index - 1]
    is_name = before.type in ALSO_NAMES and bool(opened)  # else `sup |T|` or `claim |S| <= 3`
    if not index or not (is_name or before.type in _OPERANDS or before in _CLOSERS + _CONSTANTS):
        return "_OPEN_BAR"
    if opened and opened[-1] in _BARS:
        return "_CLOSE_BAR"
    if before.type == "INTEGER" and _has_closing_bar(tokens, index):
        before.type = "COEFFICIENT"
        return "_OPEN_BAR"
    return "_SUCH_THAT" if opened[-1:] == ["{"] else "_DIVIDES"
