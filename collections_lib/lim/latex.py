"""LaTeX between dollar signs as plain notation, with each character's place in the user's text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from collections_lib.errors import misspelling
from collections_lib.limits import MAX_NESTING

_SPELLINGS = {
    "∪": "cup",
    "∩": "cap",
    "∖": "setminus smallsetminus backslash",
    "∈": "in",
    "∉": "notin",
    "⊆": "subseteq",
    "⊊": "subsetneq",
    "⊇": "supseteq",
    "⊂": "subset",
    "⊃": "supset",
    "≤": "le leq leqslant",
    "≥": "ge geq geqslant",
    "<": "lt",
    ">": "gt",
    "≠": "ne neq",
    "≡": "equiv",
    "∧": "land wedge",
    "∨": "lor vee",
    "¬": "neg lnot",
    "→": "to rightarrow Rightarrow implies Longrightarrow mapsto",
    "↔": "iff leftrightarrow Leftrightarrow Longleftrightarrow",
    "∀": "forall",
    "∃": "exists",
    "∅": "emptyset varnothing",
    "∞": "infty",
    "…": "dots ldots cdots dotsc",
    "·": "cdot",
    "*": "ast",
    "×": "times",
    "|": "mid vert lvert rvert",
    "∤": "nmid",
    ":": "colon",
    ":=": "coloneqq triangleq",
    "mod": "bmod mod",
    "%": "%",
    "{": "{ lbrace",
    "}": "} rbrace",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "max": "max",
    "min": "min",
    "sup": "sup",
    "ℕ": "N",
    "ℤ": "Z",
    "l": "ell",
    "ε": "varepsilon",
    # Sizes and thin spaces mean nothing. A wide space also keeps two factors apart.
    "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr middle displaystyle , !"
    " limits",
    " ": "quad qquad ; : \\",
}
_SYMBOLS = {name: plain for plain, names in _SPELLINGS.items() for name in names.split()}
_NEGATED = {"∈": "∉", "=": "≠", "≡": "≢", "|": "∤"}
_TEXTS = ("text", "textrm", "textit", "mbox", "mathrm", "mathit", "operatorname")
_FONTS = ("mathbb", "mathbf", "mathcal", "mathscr", "mathfrak", "mathsf")
_FRACTIONS = ("frac", "tfrac", "dfrac")
_FUNCTIONS = ("abs", "min", "max", "floor", "ceil", "sqrt")
_KEYWORDS = re.compile(
    "in|or|and|not|for|where|mod|on|at|inf|union|inter|subset|exists|forall|true|false"
    "|any|finite|infinite|cofinite|nonempty|prime|regex|words|prefix|lex|closure|consistent"
)
_QUOTED = r'"(?:\\.|[^"\\\n])*"|“[^”\n]*”'
_MATH = re.compile(rf"{_QUOTED}|#[^\n]*|(?P<sign>\$\$?)(?P<math>[^$]*)(?P<end>(?P=sign))?")
_LETTERS = r"[^\W\d_]+"
_TOKEN = re.compile(
    rf"\\[A-Za-z]+|\\.|{_QUOTED}|[0-9]+(?:\.[0-9]+)?|[ℕℤ]₀?|(?:(?![ℕℤ])[^\W\d_])+[0-9]*"
    r"|<->|->|[<>=!:]=|//|'+|\.\.\.?|\S",
    re.DOTALL,
)
_DECLARED = re.compile(rf"\b(let|language|const)[\s$]+(?:\\[a-z]+\{{)?\\?({_LETTERS})")


class LatexError(ValueError):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message, offset)
        self.message, self.offset = message, offset


class Piece(NamedTuple):
    """Plain text, and the part of the user's text that it stands for."""

    text: str
    start: int
    end: int
    is_factor: bool = False  # what stands next to another factor multiplies it


def formulas(text: str) -> list[re.Match[str]]:
    """Each `$...$` outside quotes and comments."""
    return [each for each in _MATH.finditer(text) if each["sign"]] if "$" in text else []


def pieces(text: str) -> Iterator[Piece]:
    """The whole text. Outside the dollar signs, each character is a piece."""
    found, done = formulas(text), 0
    names = _Names(text)
    for formula in found:
        if not formula["end"]:
            raise LatexError(f"the closing {formula['sign']} is missing", formula.start())
        yield from (Piece(text[i], i, i + 1) for i in range(done, formula.start()))
        for piece in _Formula(text, *formula.span("math"), names).read():
            yield piece._replace(text=" ")
            yield piece
        done = formula.end()
        yield Piece(" ", done - 1, done)
    yield from (Piece(text[i], i, i + 1) for i in range(done, len(text)))


class _Names:
    """In LaTeX `ik` and `d(d-1)` are products, unless the file gives them another meaning."""

    def __init__(self, text: str) -> None:
        bare = _MATH.sub(lambda each: each[0] if each["sign"] else " ", text)
        declared = _DECLARED.findall(bare)
        self.applied = {"e", *(name for kind, name in declared if kind != "const")}
        self._whole = {name for _, name in declared} | {*re.findall(_LETTERS, _MATH.sub(" ", text))}
        self._alone = {*re.findall(_LETTERS, re.sub(r"\\[A-Za-z]+", " ", bare))}
        self.fonts: list[str] = []  # those in force
        self._spellings: dict[str, tuple[str, ...]] = {}

    def spelled(self, read: list[Piece], command: str) -> list[Piece]:
        """Letters that LaTeX prints apart, such as `l` and `\\ell`, must not become one name."""
        text, spelling = read[0].text, (*self.fonts, command)
        is_letter = len(text) == 1 and text.isalpha() and text not in "NZℕℤ"
        if is_letter and self._spellings.setdefault(text, spelling) != spelling:
            message = f"this is read as the name {text}, which is also written another way"
            raise LatexError(f"{message}; write both alike, or rename one", read[0].start)
        return read

    def factors(self, letters: str) -> list[str]:
        whole = letters in self._whole or letters in _FUNCTIONS or _KEYWORDS.fullmatch(letters)
        return list(letters) if not whole and self._alone.issuperset(letters) else [letters]


class _Formula:
    def __init__(self, text: str, start: int, end: int, names: _Names) -> None:
        self._text, self._names, self._end, self._depth = text, names, end, 0
        found = [Piece(each[0], *each.span()) for each in _TOKEN.finditer(text, start, end)]
        self._rest = found[::-1]
        if found and found[-1].text == ".":  # the full stop of a displayed formula
            del self._rest[0]

    def read(self, closer: str | None = None) -> list[Piece]:
        read: list[Piece] = []
        while self._rest and self._rest[-1].text != closer:
            token = self._rest.pop()
            if token.text[0] in "^_'":
                self._script(token, read)
            elif new := self._item(token):
                if read and read[-1].text.isdigit() and _is_numeric_fraction(token, new):
                    readings = "+ for a mixed number, or \\cdot for a product"
                    raise LatexError(f"this can be read two ways; write {readings}", token.start)
                if read and self._multiplies(read[-1], new[0]):
                    if new[0].text != "e" and _ends_in_a_divisor(read):  # e(k) is no divisor
                        message = r"a/bc can be read two ways; write \frac{a}{bc} or \frac{a}{b}c"
                        raise LatexError(message, new[0].start)
                    read.append(Piece("·", new[0].start, new[0].start))
                read += new
        return read

    def _multiplies(self, left: Piece, right: Piece) -> bool:
        if not left.is_factor and left.text not in (")", "⌋", "⌉"):
            return False
        if right.text == "(" and self._rest and self._rest[-1].text in (r"\bmod", r"\mod"):
            return False
        if right.text == "(":
            is_name = left.text[0].isalpha()
            variable = left.text[0].islower() and not left.text[1:2].isalpha()
            return not is_name or (variable and left.text[0] not in self._names.applied)
        if right.text[0].isdigit():
            return left.text == ")" and left.is_factor  # after a power, as in `2^i 3^j`
        return right.is_factor or right.text in ("⌊", "⌈", *_FUNCTIONS)

    def _item(self, token: Piece) -> list[Piece]:
        text = token.text
        if text in ("{", "}"):
            raise LatexError(r"LaTeX does not print this brace; a set is \{ ... \}", token.start)
        if text in ("&", "~"):
            return [token._replace(text=" ")]
        if text == "#":
            raise LatexError("a comment cannot stand between dollar signs", token.start)
        if text[0] == "\\":
            return self._command(token)
        if text[0].isalpha() and len(letters := self._names.factors(text)) > 1:
            each = (Piece(x, i, i + 1) for i, x in enumerate(letters, token.start))
            self._rest += reversed(list(each))
            return []
        return self._names.spelled([_plain(text, token)], "")

    def _command(self, token: Piece) -> list[Piece]:
        name = token.text[1:]
        if name.isspace():
            return [token._replace(text=" ")]
        if name == "bigcup":
            return self._big_union(token)
        if name in ("mod", "bmod") and self._rest and self._rest[-1].text == "{":
            return [token._replace(text="mod"), *self._bracketed(token)]
        if name in _SYMBOLS:
            return (
                self._names.spelled([_plain(_SYMBOLS[name], token)], name) if _SYMBOLS[name] else []
            )
        if name in _TEXTS:
            return self._words(token)
        if name in _FONTS:
            self._names.fonts.append(name)
            inside, end = self._argument(token)
            self._names.fonts.pop()
            letters = "".join(each.text for each in inside if each.text != "·")
            bold = {"N": "ℕ", "Z": "ℤ"} if name in ("mathbb", "mathbf") else {}
            return [_plain(bold.get(letters, letters) or " ", token._replace(end=end))]
        if name in _FRACTIONS:
            above, below = self._bracketed(token), self._bracketed(token)
            line = Piece("/", below[0].start, below[0].start)
            return [token._replace(text="("), *above, line, *below, below[-1]]
        if name == "sqrt":
            return [token._replace(text="sqrt"), *self._bracketed(token)]
        if name == "pmod":
            return [token._replace(text="(mod"), *self._bracketed(token)[1:]]
        if name == "not":
            inside, end = self._argument(token)
            if len(inside) == 1 and inside[0].text in _NEGATED:
                return [Piece(_NEGATED[inside[0].text], token.start, end)]
        with suppress(KeyError):
            case = "CAPITAL" if name[:1].isupper() else "SMALL"
            letter = unicodedata.lookup(f"GREEK {case} LETTER {name.replace('mbda', 'mda')}")
            if name in self._names.applied:
                self._names.applied.add(letter)
            return self._names.spelled([_plain(letter, token)], "")
        hint = misspelling(token.text, [f"\\{each}" for each in (*_SYMBOLS, *_FONTS, *_FRACTIONS)])
        raise LatexError(f"the LaTeX command {token.text} is not read here{hint}", token.start)

    def _big_union(self, command: Piece) -> list[Piece]:
        """`_{i \\in S}`, or `_{i = 1}^n`, which is `i in [1, n]`."""
        scripts: dict[str, list[Piece]] = {}
        while self._rest and self._rest[-1].text in {"_", "^", r"\limits"} - {*scripts}:
            sign = self._rest.pop()
            scripts[sign.text] = self._bracketed(sign) if sign.text in "_^" else []
        if "_" not in scripts:
            raise LatexError(r"say what the union is over: \bigcup_{i \in S}", command.start)
        *binders, closer = scripts["_"]
        if "^" in scripts:
            at = next((i for i, each in enumerate(binders) if each.text == "="), None)
            if at is None:
                raise LatexError(r"an upper end needs a first value: _{i=1}^n", command.start)
            binders[at] = binders[at]._replace(text="∈ [")
            last = scripts["^"]
            binders += [closer._replace(text=","), *last, last[-1]._replace(text="]")]
        end = max(each.end for each in (closer, *binders))
        # With its space, the bracket is no factor of what follows.
        return [command._replace(text="⋃"), *binders, Piece(" )", end - 1, end)]

    def _argument(self, command: Piece) -> tuple[list[Piece], int]:
        """What stands in braces, or else one symbol; and where that ends."""
        if not self._rest:
            raise LatexError(f"{command.text} lacks its argument", command.start)
        if self._depth == MAX_NESTING:
            raise LatexError(f"nested deeper than the limit of {MAX_NESTING} levels", command.start)
        first = self._rest.pop()
        self._depth += 1
        if first.text == "{":
            inside = self.read("}")
            if not self._rest:
                raise LatexError("this brace is not closed", first.start)
            end = self._rest.pop().end
        else:
            first = self._first_character(first, command)
            inside = self._item(first)
            end = inside[-1].end if inside else first.end
        self._depth -= 1
        return inside, end

    def _first_character(self, token: Piece, command: Piece) -> Piece:
        text, cut = token.text, token.start + 1
        if len(text) == 1 or not text[0].isalnum():
            return token
        if text[0].isdigit() and command.text in ("^", "_"):
            sign = command.text
            readings = f"{sign}{{{text}}} or {sign}{{{text[0]}}} \\cdot {text[1:]}"
            raise LatexError(f"{sign}{text} can be read two ways; write {readings}", token.start)
        self._rest.append(Piece(text[1:], cut, token.end))
        return Piece(text[0], token.start, cut)

    def _bracketed(self, command: Piece) -> list[Piece]:
        start = self._rest[-1].start if self._rest else command.start
        inside, end = self._argument(command)
        return [Piece("(", start, start), *inside, Piece(")", end - 1, end)]

    def _words(self, command: Piece) -> list[Piece]:
        """`\\text{...}` holds plain notation."""
        found = re.compile(r"\s*\{([^{}]*)\}").match(self._text, command.end, self._end)
        if found is None:
            raise LatexError(f"write plain words in braces after {command.text}", command.start)
        while self._rest and self._rest[-1].start < found.end():
            self._rest.pop()
        words = re.sub(r"\bfor (all|every|each)\b", "for", found[1].strip("~ "))
        return [Piece(words or " ", command.start, found.end())]

    def _script(self, sign: Piece, read: list[Piece]) -> None:
        if not read:
            raise LatexError(f"nothing stands before this {sign.text}", sign.start)
        last = read[-1]
        if sign.text[0] == "'":
            read[-1] = last._replace(text=last.text + sign.text, end=sign.end)
            return
        opener, *inside, closer = self._bracketed(sign)
        text = "".join(each.text for each in inside)
        joined = None
        if last.text in ("ℕ", "ℤ", "N", "Z") and text in ("+", "-"):
            joined = last.text + ("⁺" if text == "+" else "⁻")
        elif last.text in ("ℕ", "ℤ") and sign.text == "_" and text[:1] in ("≥", "≤", ">", "<"):
            read[-1] = Piece(last.text + inside[0].text, last.start, inside[0].end)
            read += [opener, *inside[1:], closer]
        elif sign.text == "^" and (last.text, text) == ("Σ", "*"):
            joined = "Σ*"
        elif sign.text == "^":
            read += [sign, opener, *inside, closer._replace(is_factor=True)]
        elif (last.text, text) == ("ℕ", "0"):
            joined = "ℕ₀"
        else:
            index = text.replace("∞", "inf").replace("·", "").replace(",", "_")
            joined = f"{last.text}_{index}"
            if not joined.isidentifier() or last.text in ("ℕ", "ℤ") or "_" in last.text:
                message = (
                    "a subscript is part of a name, as in L_1; an argument is written L(i + 1)"
                )
                raise LatexError(message, sign.start)
        if joined is not None:
            read[-1] = Piece(joined, last.start, closer.end, last.is_factor)


def _is_numeric_fraction(command: Piece, read: list[Piece]) -> bool:
    is_numeric = all(each.text.isdigit() or each.text in "(/)" for each in read)
    return command.text[1:] in _FRACTIONS and is_numeric


def _ends_in_a_divisor(read: list[Piece]) -> bool:
    """Whether a slash stands before the last factor."""
    depth = 0
    for piece in reversed(read):
        if piece.text in (")", "⌋", "⌉"):
            depth += 1
        elif depth:
            depth -= piece.text[0] in "(⌊⌈"
        elif not piece.is_factor and piece.text not in ("^", *_FUNCTIONS):
            return piece.text == "/"
    return False


def _plain(text: str, token: Piece) -> Piece:
    is_factor = text[0].isalnum() and not _KEYWORDS.fullmatch(text)
    return Piece(text, token.start, token.end, is_factor and text not in (*_FUNCTIONS, "sup"))
