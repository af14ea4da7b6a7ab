"""C99 that is also C++. It keeps the source's structs and calls, and gives every name a prefix."""

from collections import Counter

from . import tree
from .expressions import LIBRARY
from .language import ATOM, Language
from .layout import Text, bracketed
from .tree import ARRAY, Expression, Statement

PROVIDED = ("least", "most", "sqrtf")  # The template has faster ones.


def prefixed(name: str) -> str:
    return ("SL_" if name.isupper() else "sl_" if name.islower() else "Sl") + name


def free_function(record: str) -> str:
    return "sl_free" + "".join(f"_{c.lower()}" if c.isupper() else c for c in record)


class C(Language):
    RESERVED = frozenset("class delete far near new private public small template this".split())

    def is_record(self, name: str) -> bool:
        return tree.is_record(name, self.definitions)

    def type(self, name: str) -> str:
        """With the space or star that comes before a name."""
        if name in tree.TEXTS:
            return "const char *"
        item = tree.item_type(name)
        spelled = prefixed(item) if item in self.definitions else item
        return spelled + (" *" if item != name or self.is_record(name) else " ")

    def declared(self, local: tree.Local) -> str:
        return self.type(local.type) + self.local_name(local.name)

    def literal(self, node: tree.Literal) -> str:
        if node.name:
            return prefixed(node.name)
        return super().literal(node) + "f" * (node.type == "float")

    def member(self, node: tree.Member) -> Text:
        """A record that is not a member or an item is a pointer."""
        if not self.is_record(node.owner.type):
            return super().member(node)
        if isinstance(node.owner, (tree.Member, tree.Element)):
            return [super().bare(node.owner), ".", self.member_name(node.name)]
        return [self.expression(node.owner, ATOM), "->", self.member_name(node.name)]

    def bare(self, node: Expression) -> Text:
        if isinstance(node, tree.Build):
            values = [self.expression(value) for value in node.fields.values()]
            return bracketed(f"SL_MAKE({prefixed(node.type)}){{", values, "}")
        is_held = isinstance(node, (tree.Member, tree.Element)) and self.is_record(node.type)
        return ["&" * is_held, super().bare(node)]

    def law_call(self, node: tree.Call) -> Text:
        is_standard = node.name in LIBRARY and node.type in tree.REALS and node.name not in PROVIDED
        return self.call(node.name if is_standard else prefixed(node.name), node.arguments)

    def reserve(self, array: tree.Member, count: Expression) -> None:
        record = self.definitions[array.owner.type]
        assert isinstance(record, tree.Struct)
        if not next(field.size for field in record.fields if field.name == array.name):
            item = tree.Builtin("", self.type(array.type).removesuffix(" *"))
            self.line(self.call("SL_RESERVE", [item, array, count]), ";")

    def statement(self, node: Statement) -> None:
        match node:
            case tree.Reserve(array=tree.Member() as array):
                self.reserve(array, node.count)
            case tree.Declare() if self.mentions[node.local.name] == 1:
                super().statement(node)  # A stage declares what only some laws read.
                self.line(f"(void){self.local_name(node.local.name)};")
            case tree.DeclareArray():
                item = tree.Local(tree.item_type(node.local.type), node.local.name)
                self.line(self.declared(item), f"[{node.size}];")
            case tree.Assign(value=tree.Call(name="joined") as joined):
                self.line(self.call("sl_append_name", joined.arguments), ";")
            case tree.Assign(target=tree.Member(type="Name")):
                self.line(self.call("sl_copy_name", [node.target, node.value]), ";")
            case _:
                super().statement(node)

    def field(self, field: tree.Field) -> str:
        name, item = self.member_name(field.name), tree.item_type(field.type)
        if field.type == "Name":
            return f"char {name}[SL_NAME_SIZE]"
        if field.size or self.is_record(field.type):
            size = f"[{field.size}]" if field.size else ""
            return f"{self.type(item).removesuffix('*')}{name}{size}"
        return self.type(field.type) + name

    def releases(self, record: str) -> list[str]:
        """The lines that free what a record owns."""
        struct, lines = self.definitions.get(record), []
        for field in struct.fields if isinstance(struct, tree.Struct) else ():
            member, item = f"record->{self.member_name(field.name)}", tree.item_type(field.type)
            if self.releases(item) and field.type == item:
                lines.append(f"{free_function(item)}(&{member});")
            elif self.releases(item):
                lines.append(
                    f"for (int i = 0; i < {field.size or f'SL_CAPACITY({member})'}; i++) {{"
                )
                lines += [f"{self.INDENT}{free_function(item)}(&{member}[i]);", "}"]
            if field.type.endswith(ARRAY) and not field.size:
                lines.append(f"SL_RELEASE({member});")
        return lines

    def struct(self, struct: tree.Struct) -> None:
        self.line("typedef struct {")
        for field in struct.fields:
            comment = f" // {field.comment}" if field.comment else ""
            self.line(self.INDENT, self.field(field), ";", comment)
        self.line(f"}} {prefixed(struct.name)};")
        if self.releases(struct.name):
            head = f"SL_ROUTINE void {free_function(struct.name)}({prefixed(struct.name)} *record)"
            self.lines += [
                "",
                head,
                "{",
                *(self.INDENT + e for e in self.releases(struct.name)),
                "}",
            ]

    def function(self, function: tree.Function) -> None:
        kind = "SL_ROUTINE" if function.is_routine else "SL_LAW"
        opening = f"{kind} {self.type(function.result)}{prefixed(function.name)}("
        parameters = [self.declared(parameter) for parameter in function.parameters]
        self.line(bracketed(opening, parameters or ["void"], ")"))
        self.line("{")
        nodes = tree.walk(function.body)
        self.mentions: Counter[str] = Counter(e.name for e in nodes if isinstance(e, tree.Local))
        for parameter in (each for each in function.parameters if each.name not in self.mentions):
            self.line(self.INDENT, f"(void){self.local_name(parameter.name)};")
        self.indented(function.body)
        self.line("}")

    def write(self, entries: list[str]) -> None:
        for definition in (e for e in self.definitions.values() if e.name not in PROVIDED):
            self.line()
            self.comment(definition.comment)
            match definition:
                case tree.Constant():
                    value = self.literal(definition.value)
                    value = f"({value})" if value.startswith("-") else value
                    self.line(f"#define {prefixed(definition.name)} {value}")
                case tree.Struct():
                    self.struct(definition)
                case tree.Function():
                    self.function(definition)
