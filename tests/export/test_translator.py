"""The translator keeps the meaning of the subset, and says where a law leaves it."""

import random
import sys
import tempfile
import unittest
from pathlib import Path

SRC = Path(__file__).resolve().parents[2] / "src"
sys.path.append(str(SRC / "export"))

from recording import call  # noqa: E402
from runtimes import godot4, need, run_godot  # noqa: E402
from translator import LANGUAGES  # noqa: E402
from translator.reader import Reader  # noqa: E402
from translator.source import SubsetError  # noqa: E402

TYPES = """typedef struct { int low; int high; } Span;
typedef struct { int total; Span last; int *items; Span *spans; } Store;
LAW Span swapped(Span span) { return (Span){span.high, span.low}; }
LAW int clipped(int n) { if (n < 0) { return 0; } if (n > 9) { n -= 9; } return n % 5; }
ROUTINE Span bumped(Store *store, int n) { store->total += 1; return (Span){store->total, n}; }
ROUTINE Span halves(int n) { return (Span){modulo(n, 9) / 2, modulo(n, 4)}; }
"""
LAW = "ROUTINE int %s(Store *store, int a, int b, bool on, Span span)\n{\n%s\nreturn a;\n}\n"
STATEMENT_LINE = TYPES.count("\n") + 3


def read(text):
    reader = Reader(lambda name, definitions: text)
    reader.include("law.h")
    return reader.definitions


class RandomLaws:
    """Whole numbers only, so that every language has to give the very same answers."""

    PLACES = ["a", "b", "span.low", "span.high", "store->total", "store->last.low"]

    def __init__(self, seed):
        self.random, self.names = random.Random(seed), 0

    def place(self, known):
        index = f"clipped({self.random.choice(known)})"
        items = [f"store->items[{index}]", f"store->spans[{index}].high"]
        return self.random.choice(self.PLACES + items)

    def number(self, known, depth=2):
        if depth == 0:
            return self.random.choice([self.place(known), *known[-2:], "0", "1", "7"])
        a, b = self.number(known, depth - 1), self.number(known, depth - 1)
        forms = [f"({a} + {b})", f"({a} - {b})", f"modulo({a} * {b}, 11)", f"halves({a}).high"]
        return self.random.choice([*forms, a, f"({self.condition(known)} ? {a} : -({b}))"])

    def condition(self, known):
        a, b = self.number(known, 0), self.number(known, 0)
        forms = [f"{a} < {b}", f"(on && {a} != {b})", f"(!on || !({a} >= {b}))", f"on == ({a} > 2)"]
        return self.random.choice(forms)

    def block(self, known, depth, in_loop):
        known, lines = list(known), []
        for _ in range(self.random.randint(2, 4)):
            self.names += 1
            name, value, test = f"n{self.names}", self.number(known), self.condition(known)
            forms = [
                f"{self.place(known)} = modulo({value}, 17);",
                f"int {name} = {value};",
                f"on = {test};",
                "span = swapped(span);",
                f"store->last = {test} ? span : swapped(store->last);",
                f"span = bumped(store, modulo({value}, 5));",
                f"if ({test} && a == 3) {{ return {value}; }}",
            ]
            forms += [f"if ({test}) {{ {jump}; }}" for jump in ("break", "continue") if in_loop]
            kind = self.random.randrange(len(forms) + 4 * (depth > 0)) - len(forms)
            if kind < 0:
                lines.append(forms[kind])
                known += [name] * forms[kind].startswith("int")
            elif kind < 2:
                then, otherwise = (self.block(known, depth - 1, in_loop) for _ in range(2))
                lines.append(f"if ({test}) {{ {then} }} else {{ {otherwise} }}")
            else:
                head = f"for (int {name} = 0; {name} <= 2; {name}++) {{"
                if kind == 3:
                    head = f"int {name} = 0; while ({name} < 3 && {test}) {{ {name}++;"
                lines.append(f"{head} {self.block([*known, name], depth - 1, True)} }}")
        return "\n".join(lines)

    def text(self, count):
        laws = (LAW % (f"law_{i}", self.block(["a", "b"], 3, False)) for i in range(count))
        calls = " ".join(
            f"result = law_{i}(store, n, modulo(sum, 7), n % 2 == 0, halves(sum));"
            "sum = modulo(sum * 31 + result + store->total + store->last.low + store->items[n]"
            " + store->spans[n].high, 1000003); store->total = modulo(store->total, 13);"
            for i in range(count)
        )
        return f"""{TYPES}{"".join(laws)}ROUTINE int run(Store *store, int n) {{
            RESERVE(store->items, 5); RESERVE(store->spans, 5); int sum = 0; int result = 0;
            {calls} return sum; }}\n"""


def helpers(template):
    """The functions that a language's runtime gives the translated code."""
    text = (SRC / "export/templates" / template).read_text(encoding="utf-8")
    return text[text.index("\n\n", text.index("The rest is translated")) : text.index("{{>kernel")]


class Meaning(unittest.TestCase):
    """Random laws, translated, against the same text compiled as the C that it is."""

    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder, text = Path(temporary.name), RandomLaws(1).text(15)
        cls.definitions = read(text)
        main = "int main(void) { Store s = {0}; for (int n = 0; n < 5; n++) "
        main += 'printf("%d ", run(&s, n)); }'
        (cls.folder / "a.c").write_text(f'#include <stdio.h>\n#include "laws/law.h"\n{text}{main}')
        call("gcc", "-w", f"-I{SRC}", "a.c", "-lm", cwd=cls.folder)
        cls.expected = call(cls.folder / "a.out").split()
        assert len(set(cls.expected)) == 5

    def write(self, name, language, before, after):
        translated = LANGUAGES[language](self.definitions).text(["run"])
        (self.folder / name).write_text(before + translated + after, encoding="utf-8")

    def test_javascript(self):
        main = "const s = new Store(); for (let n = 0; n < 5; n++) console.log(run(s, n));"
        self.write("a.mjs", "js", helpers("js/runtime.mjs.in"), main)
        self.assertEqual(call(need("node"), self.folder / "a.mjs").split(), self.expected)

    def test_lua(self):
        before = "local kernel, floor = {}, math.floor" + helpers("lua/runtime.lua.in")
        main = "local s = kernel.Store() for n = 0, 4 do print(kernel.run(s, n)) end"
        self.write("a.lua", "lua", before, main)
        self.assertEqual(call(need("lua5.1"), self.folder / "a.lua").split(), self.expected)

    def test_gdscript(self):
        main = "\n\nfunc _init():\n\tvar s = SlStore.new()\n\tfor n in 5:\n"
        main += "\t\tprint(SlKernel.new().run(s, n))\n\tquit()\n"
        self.write("a.gd", "gdscript", "extends SceneTree\n", main)
        self.assertEqual(run_godot(godot4(), self.folder, "a.gd").split()[-5:], self.expected)


class Subset(unittest.TestCase):
    def test_what_is_outside_it_is_refused_with_its_line(self):
        for statement in [
            "do { a = b; } while (on);",
            "a = a >> 1;",
            "a = b++;",
            "a = sinf(a);",
            "a = law(store, a, b, on, span);",
            "int *p = &a;",
            "int c;",
            "static int c = 1;",
            "unsigned c = 1;",
            "a = 010;",
            "if (a) { a = b; }",
            "a = on;",
            "Store copy = *store;",
            "store->items = store->items;",
            "for (int i = 9; i > 0; i--) { a = b; }",
            "for (int i = 0; i < b; i++) { b = 0; }",
            "if (on) { int a = b; }",
            "a = b; /* Why. */",
        ]:
            with self.subTest(statement):
                with self.assertRaisesRegex(SubsetError, rf"law\.h:{STATEMENT_LINE}:"):
                    read(TYPES + LAW % ("law", statement))

    def test_a_slip_of_syntax_is_refused_with_its_file(self):
        with self.assertRaisesRegex(SubsetError, r"^law\.h:"):
            read(TYPES + LAW % ("law", "a = = b;"))

    def translated(self, statements, language="js"):
        return LANGUAGES[language](read(TYPES + LAW % ("law", statements))).text(["law"])

    def test_a_value_is_only_worked_out_where_it_is_chosen(self):
        text = self.translated("int c = b * b; a = on ? c * c : a;")
        self.assertLess(text.index("if (on)"), text.index("b * b"))

    def test_what_a_loop_does_not_change_is_read_before_it(self):
        text = self.translated("for (int i = 0; i < b; i++) { a += store->items[i] * span.low; }")
        self.assertLess(text.index("store.items"), text.index("for ("))


if __name__ == "__main__":
    unittest.main()
