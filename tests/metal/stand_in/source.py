"""Just enough of a parser for MSL: tokens, brackets, declarations and their attributes."""

import re
from dataclasses import dataclass

TOKEN = re.compile(r"""
    //[^\n]* | /\*.*?\*/
  | (?P<directive> ^[ \t]*\#(?:\\\n|[^\n])* )
  | (?P<token> \[\[.*?\]\] | "(?:\\.|[^"\\\n])*" | \.?\d(?:[eEpP][+-]|[\w.'])*
             | (?:\w|[^\x00-\x7f])+ | :: | -> | && | [=!]= | \S )
""", re.VERBOSE | re.DOTALL | re.MULTILINE)
ATTRIBUTE = re.compile(r"(\w+)\s*(?:\(([^()]*(?:\([^()]*\)[^()]*)*)\))?")
DEFINITION = re.compile(r"\s*#\s*define\s+(\w+)")
COHERENT = re.compile(r"\bcoherent\(device\)(?= device\b)")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
ADDRESS_SPACES = {"device", "constant", "thread", "threadgroup"}
STAGES = {"kernel", "vertex", "fragment"}
QUALIFIERS = ADDRESS_SPACES | STAGES | {"const", "constexpr", "volatile", "static", "inline"}


class Refusal(Exception):
    """The shader is not valid MSL."""


@dataclass
class Declaration:
    """A variable, parameter, member, function, struct or alias. Positions index the tokens."""

    first: int
    last: int
    kind: str = "variable"
    name: str = ""
    name_at: int = 0
    type: str = ""  # Without qualifiers, `*` and `&`. For a function, what it returns.
    qualifiers: frozenset = frozenset()
    indirection: str = ""  # "*", "&" or nothing.
    is_array: bool = False
    attributes: dict = None
    parameters: list = None
    members: list = None
    body: int = None  # The opening brace.

    @property
    def stage(self):
        return next(iter(STAGES & (self.qualifiers | set(self.attributes))), None)


class Source:
    def __init__(self, name, text, first_line=1):
        self.name = name
        # Threads take turns, so all memory is coherent.
        self.text = text = COHERENT.sub(lambda match: " " * len(match[0]), text)
        self.first_line = first_line
        matches = list(TOKEN.finditer(text))
        self.directives = [match for match in matches if match.lastgroup == "directive"]
        self.macros = {found[1] for match in self.directives
                       if (found := DEFINITION.match(match[0]))}
        self.spans = [match.span() for match in matches if match.lastgroup == "token"]
        self.tokens = [text[start:end] for start, end in self.spans]
        self.partner = self._pair_brackets()
        self.declarations = list(self._declarations(0, len(self.tokens)))

    def line_at(self, offset):
        return self.first_line + self.text.count("\n", 0, offset)

    def refuse_at(self, offset, message):
        column = offset - self.text.rfind("\n", 0, offset)
        raise Refusal(f"{self.name}:{self.line_at(offset)}:{column}: error: {message}")

    def refuse(self, position, message):
        self.refuse_at(self.spans[position][0], message)

    def token(self, position):
        return self.tokens[position] if 0 <= position < len(self.tokens) else ""

    def of_kind(self, kind):
        return [declaration for declaration in self.declarations if declaration.kind == kind]

    def outermost(self, start, end):
        """The positions in a range that are not inside brackets, openers included."""
        while start < end:
            yield start
            start = self.partner.get(start, start) + 1

    def after_template_arguments(self, position):
        """The position after the `<...>` that starts here, or this one if there is none."""
        depth = 0
        for inside in self.outermost(position, len(self.tokens)):
            depth += (self.tokens[inside] == "<") - (self.tokens[inside] == ">")
            if depth <= 0:
                return inside + 1 if inside > position else position
            if self.tokens[inside] in (";", ")", "}", "{", "?", "&&"):
                break
        return position

    def declaration(self, first, last):
        """Reads the tokens from `first` to `last`, both included."""
        result = Declaration(first, last, attributes={})
        words = []
        position = first
        while position <= last:
            token = self.tokens[position]
            following = self.partner.get(position, position) + 1
            if token in ("=", ";", ":", "{"):
                result.body = position if token == "{" else None
                break
            if token.startswith("[["):
                self._add_attributes(result, position)
            elif token in ("template", "alignas", "__attribute__"):
                following = self._after_brackets(position + 1)
            elif token in ("struct", "class", "union", "enum", "using", "typedef", "namespace"):
                result.kind = "struct" if token in ("struct", "class", "union") else token
            elif token in QUALIFIERS:
                result.qualifiers |= {token}
            elif token in ("*", "&"):
                result.indirection = token
            elif token == "[":
                result.is_array = True
            elif token == "(":
                result.kind = "function"
                result.parameters = self._parameters(position)
            elif token == "operator":
                words.append((token, position))
                following = self.tokens.index("(", position + 2)
            elif token not in ("metal", "::", *self.macros) and result.kind != "function":
                following = self.after_template_arguments(position + 1)
                words.append(("".join(self.tokens[position:following]), position))
            position = following
        if words:
            result.name, result.name_at = words.pop()
        result.type = " ".join(word for word, _ in words)
        if result.kind == "struct" and result.body is not None:
            result.members = list(self._declarations(result.body + 1, self.partner[result.body]))
        return result

    def _after_brackets(self, position):
        if position in self.partner:
            return self.partner[position] + 1
        return self.after_template_arguments(position)

    def _add_attributes(self, declaration, position):
        for name, argument in ATTRIBUTE.findall(self.tokens[position]):
            if name in declaration.attributes:
                self.refuse(position, f"the attribute '{name}' is given twice")
            declaration.attributes[name] = argument.strip()

    def _pair_brackets(self):
        partner = {}
        opened = []
        for position, token in enumerate(self.tokens):
            if token in CLOSERS:
                opened.append(position)
            elif token in (")", "]", "}"):
                if not opened or CLOSERS[self.tokens[opened[-1]]] != token:
                    self.refuse(position, f"'{token}' closes nothing")
                partner[opened.pop()] = position
        if opened:
            self.refuse(opened[-1], f"'{self.tokens[opened[-1]]}' is never closed")
        return partner

    def _parameters(self, opener):
        parameters = []
        first = opener + 1
        depth = 0
        for position in self.outermost(first, self.partner[opener] + 1):
            token = self.tokens[position]
            depth += (token == "<") - (token == ">")
            if token in (",", ")") and depth <= 0 and position > first:
                parameters.append(self.declaration(first, position - 1))
                first = position + 1
        return parameters

    def _declarations(self, start, end):
        first = start
        for position in self.outermost(start, end):
            if self.tokens[position] not in (";", "{"):
                continue
            last = self.partner.get(position, position)
            if position > first:
                declaration = self.declaration(first, last)
                if last > position and declaration.kind not in ("function", "namespace"):
                    continue
                if declaration.kind == "namespace" and last > position:
                    yield from self._declarations(position + 1, last)
                else:
                    yield declaration
            first = last + 1
