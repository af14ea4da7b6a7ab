"""The import command, on levels that the tests write."""

import base64
import gzip
import json
import os
import struct
import unittest
import zlib

from program import ProgramTest

ROOM = ["#####", "#...#", "#.#.#", "#...#", "####."]
CELLS = [int(cell == "#") for row in ROOM for cell in row]
BYTES = struct.pack("<25I", *CELLS)
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def zstd(data):
    """A frame with one block that is stored as it is."""
    header = b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)])
    return header + (len(data) << 3 | 1).to_bytes(3, "little") + data


def tmx(body, width=5, height=5, extra=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" width="{width}" '
        f'height="{height}" tilewidth="16" tileheight="16" {extra}>{body}</map>'
    )


def layer(cells, name="Walls", width=5, extra=""):
    data = f'<data encoding="csv">\n{",".join(map(str, cells))}\n</data>'
    size = f'width="{width}" height="{len(cells) // width}"'
    return f'<layer name="{name}" {size} {extra}>{data}</layer>'


def packed(data, compression):
    text = base64.b64encode(data).decode()
    data = f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'
    return f'<layer name="Walls" width="5" height="5">{data}</layer>'


def is_solid(scene, x, y):
    """By the even-odd rule, which the program does not use."""
    for points in (o["points"] for o in scene["obstacles"] if "points" in o):
        edges = zip(points, points[1:] + points[:1])
        rising = [(a, b) for a, b in edges if (a[1] > y) != (b[1] > y)]
        if sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in rising) % 2:
            return True
    return False


def picture(scene, width=5, height=5):
    rows = ([is_solid(scene, 16 * x + 5, 16 * y + 5) for x in range(width)] for y in range(height))
    return ["".join(".#"[cell] for cell in row) for row in rows]


def corners(scene):
    return sorted(sorted(map(tuple, obstacle["points"])) for obstacle in scene["obstacles"])


def box(left, top, right, bottom):
    return [(left, top), (left, bottom), (right, top), (right, bottom)]


class ImportTest(ProgramTest):
    def load(self, text, *options, name="level.tmx"):
        output = self.folder / "out.json"
        result = self.cli("import", self.write(text, name), "-o", output, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(output.read_text())

    def refuse(self, cause, text, *options):
        output = self.folder / "refused.json"
        self.assert_refused(cause, "import", self.write(text, "level.tmx"), "-o", output, *options)
        self.assertFalse(output.exists())

    def test_every_encoding_gives_the_same_room(self):
        tiles = "".join('<tile gid="1"/>' if cell else "<tile/>" for cell in CELLS)
        plain = {"type": "tilelayer", "name": "walls", "width": 5, "height": 5, "data": CELLS}
        zipped = {"encoding": "base64", "compression": "zlib"}
        zipped["data"] = base64.b64encode(zlib.compress(BYTES)).decode()
        size = {"width": 5, "height": 5, "tilewidth": 16, "tileheight": 16}
        for text in (
            tmx(layer(CELLS)),
            "\ufeff" + tmx(layer(CELLS)).replace("\n", "\r\n"),
            tmx(f'<layer name="Walls" width="5" height="5"><data>{tiles}</data></layer>'),
            tmx(packed(BYTES, "")),
            tmx(packed(zlib.compress(BYTES), "zlib")),
            tmx(packed(gzip.compress(BYTES), "gzip")),
            tmx(packed(zstd(BYTES), "zstd")),
            json.dumps({"orientation": "orthogonal", **size, "layers": [plain]}),
            json.dumps({"orientation": "orthogonal", **size, "layers": [{**plain, **zipped}]}),
        ):
            with self.subTest(text):
                scene = self.load(text)
                self.assertEqual((picture(scene), len(scene["obstacles"])), (ROOM, 2))
        world = {"size": [80, 80], "center": [40, 40], "edges": "walls"}
        self.assertEqual((scene["units"], scene["world"]), ("px", world))
        self.assertEqual(scene["level"]["file"], "level.tmx")

    def test_names_that_are_solid(self):
        for name in "wall", "COLLISIONS", "Solid 2", "obstacles", "OuterWalls", "stone_wall":
            self.assertEqual(picture(self.load(tmx(layer(CELLS, name)))), ROOM)
        for name in "Wallpaper", "Swallow", "No collision", "Wall shadows":
            self.refuse(f"\n  {name}=tiles", tmx(layer(CELLS, name)))
        both = tmx(layer([1] * 25) + layer(CELLS, "a=b"))
        self.assertEqual(picture(self.load(both, "--solid", "A=B")), ROOM)
        self.refuse("Walls=tiles", both, "--solid", "rock")

    def test_groups_and_offsets_add_up_and_layers_merge(self):
        inner = layer([1], "a", 1, 'offsetx="6"') + layer([1], "b", 1, 'offsetx="22" visible="0"')
        scene = self.load(tmx(f'<group name="Walls" offsetx="10" offsety="3">{inner}</group>'))
        self.assertEqual(corners(scene), [box(16, 3, 48, 19)])

    def test_an_infinite_map_starts_at_its_first_tile(self):
        chunks = (
            '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>'
            '<chunk x="0" y="-2" width="2" height="2">0,0,1,0</chunk>'
        )
        walls = f'<layer name="Walls"><data encoding="csv">{chunks}</data></layer>'
        empty = '<layer name="Empty"><data encoding="csv"/></layer>'
        scene = self.load(tmx(walls + empty, extra='infinite="1"'))
        self.assertEqual((corners(scene), scene["world"]["size"]), ([box(0, 0, 32, 16)], [32, 16]))

    def test_collision_shapes_follow_their_tiles_flips(self):
        shape = '<objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup>'
        tiles = f'<tileset tilewidth="16" tileheight="16"><tile id="1">{shape}</tile></tileset>'
        self.write(tiles, "set.tsx")
        outside = '<tileset firstgid="5" source="set.tsx"/>'
        for flips, expected in (
            (0, box(0, 0, 8, 4)),
            (ACROSS, box(8, 0, 16, 4)),
            (DOWN, box(0, 12, 8, 16)),
            (DIAGONAL, box(0, 0, 4, 8)),
            (DIAGONAL | ACROSS, box(12, 0, 16, 8)),  # A quarter turn clockwise.
        ):
            scene = self.load(tmx(outside + layer([6 | flips, 5], "Ground", 2)))
            self.assertEqual(corners(scene), [expected])

        # A tall tile stands on the bottom of its cell, and so does an object on its position.
        tall = {"tilewidth": 16, "tileheight": 32, "tileoffset": {"x": 1, "y": 0}}
        tall["tiles"] = [{"id": 0, "objectgroup": {"objects": [{"width": 8, "height": 4}]}}]
        self.write(json.dumps(tall), "tall.tsj")
        thing = '<objectgroup><object gid="1" x="40" y="70" width="32" height="64"/></objectgroup>'
        body = '<tileset firstgid="1" source="tall.tsj"/>' + layer([0, 0, 1], "Trees", 1) + thing
        self.assertEqual(corners(self.load(tmx(body))), [box(1, 16, 9, 20), box(42, 6, 58, 14)])

    def test_objects(self):
        self.write('<template><object width="4" height="6"/></template>', "crate.tx")
        objects = """<objectgroup name="Things" offsety="1">
            <object type="rock" x="20" y="9" width="10" height="4" rotation="90"/>
            <object class="rock" x="50" y="49" template="crate.tx"/>
            <object type="pond" x="30" y="29" width="10" height="10"><ellipse/></object>
            <object type="hill" x="1" y="0"><polygon points="0,0 4,0 0,3"/></object>
            <object type="fence" x="0" y="59"><polyline points="0,0 9,0"/></object>
            <object name="beat" x="5" y="4"><polyline points="0,0 9,0 9,9 0,0"/></object>
            <object name="beat"><polyline points="0,0 1,1"/></object>
            <object type="rock" x="3" y="3"><point/></object>
        </objectgroup>"""
        scene = self.load(tmx(objects), "--solid", "Things=rock,hill")
        hill = [(1, 1), (1, 4), (5, 1)]
        self.assertEqual(corners(scene), [hill, box(16, 10, 20, 20), box(50, 50, 54, 56)])
        self.assertEqual(scene["level"]["solid"], ["Things=rock,hill"])
        beat = {"name": "beat", "points": [[5, 5], [14, 5], [14, 14]], "loop": True}
        self.assertEqual((scene["paths"][0], scene["paths"][1]["name"]), (beat, "beat 2"))
        scene = self.load(tmx(objects), "--solid", "Things=pond,fence")
        pond, fence = (list(obstacle.values()) for obstacle in scene["obstacles"])
        self.assertEqual((pond, fence), ([[35, 35], 5], [[0, 60], [9, 60]]))

    def test_ldtk(self):
        values = [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "water"}]
        grid = {"__identifier": "Map", "__type": "IntGrid", "layerDefUid": 7, "__gridSize": 16}
        grid.update({"__cWid": 5, "__cHei": 5, "intGridCsv": [cell or 2 for cell in CELLS]})
        first = {"identifier": "Hall", "pxWid": 80, "pxHei": 80, "layerInstances": [grid]}
        second = {**first, "identifier": "Cave", "layerInstances": None}
        second["externalRelPath"] = "cave.ldtkl"
        self.write(json.dumps({"layerInstances": [{**grid, "__pxTotalOffsetX": 16}]}), "cave.ldtkl")
        project = {"defs": {"layers": [{"uid": 7, "intGridValues": values}]}}
        for levels in {"levels": [first, second]}, {"worlds": [{"levels": [first, second]}]}:
            text = json.dumps({**project, **levels})
            self.assertEqual(picture(self.load(text)), ROOM)
            self.assertEqual(picture(self.load(text, "--level=cave"), 6), ["." + r for r in ROOM])
        for choice in "Map=water", "map=2":
            self.assertEqual(picture(self.load(text, "--solid", choice))[1], ".###.")
        self.refuse('"Cave"', text, "--level=Cove")
        self.refuse("walls, water", text, "--solid=Map=lava")

    def test_an_existing_scene_keeps_all_but_its_level(self):
        def level(*names):
            lines = (f'<object name="{n}"><polyline points="24,24 56,24"/></object>' for n in names)
            return tmx(layer(CELLS) + f"<objectgroup>{''.join(lines)}</objectgroup>")

        guard = {"name": "guard", "at": [[24, 24]]}
        guard["behaviors"] = [{"type": "follow_path", "path": "beat"}]
        scene = self.load(level("beat", "old"))
        scene["groups"] = [guard]
        scene["paths"].append({"name": "mine", "points": [[1, 2]]})
        scene["obstacles"].append({"points": [[20, 20], [30, 20], [20, 30]]})
        self.write(json.dumps(scene), "out.json")
        scene = self.load(level("beat", "mine"))
        self.assertEqual(picture(scene), ROOM)
        self.assertEqual([path["name"] for path in scene["paths"]], ["beat", "mine", "mine 2"])
        self.assertEqual(scene["groups"][0]["behaviors"][0]["path"], "beat")
        self.assertEqual(scene["groups"][0]["at"], [[24, 24]])

        path = self.folder / "level.tmx"
        self.assert_refused("left alone", "import", path, "-o", path)
        self.assertEqual(path.read_text(), level("beat", "mine"))

    def test_nobody_snags_on_a_seam(self):
        # The floor's top edge is where the slit to the hole under it begins.
        floor = ["." * 9, "." * 9, "#" * 9, "####.####", "#" * 9]
        scene = self.load(tmx(layer([int(c == "#") for row in floor for c in row], width=9), 9))
        ball = {"name": "ball", "at": [[10, 26]], "body": {"radius": 6}}
        ball["behaviors"] = [{"type": "seek", "target": [10000, 4000], "coefficient": 100}]
        path = self.write(json.dumps({**scene, "groups": [ball]}))
        rows = [row.split(",") for row in self.cli("run", path, "--seconds=1").stdout.split()[1:]]
        strides = [float(b[4]) - float(a[4]) for a, b in zip(rows, rows[1:])]
        self.assertGreater(float(rows[-1][4]), 85)
        self.assertTrue(all(b > a - 1e-3 for a, b in zip(strides, strides[1:])), strides)
        self.assertTrue(all(abs(float(row[5]) - 26) < 0.1 for row in rows))

    def test_refusals(self):
        os.mkfifo(self.folder / "pipe.tsx")
        huge = '<layer name="Walls" width="99999" height="99999"><data encoding="csv"/></layer>'
        for cause, text in (
            ("Only orthogonal", tmx(layer(CELLS)).replace("orthogonal", "hexagonal")),
            ("Invalid XML", tmx(layer(CELLS))[:-9]),
            ("Invalid JSON", '{"orientation": '),
            ("empty", ""),
            ("neither a Tiled map", '{"steerlab": 1}'),
            ('Layer "Walls": It has fewer tiles', tmx(packed(BYTES[:-4], ""))),
            ("zlib data is damaged", tmx(packed(zlib.compress(BYTES)[:-9], "zlib"))),
            ("unpacks to more", tmx(packed(zlib.compress(bytes(20_000_000)), "zlib"))),
            ("number is damaged", tmx(layer([*CELLS[1:], "x"]))),
            ("cells, the limit", tmx(huge)),
            ('Tile set "gone.tsx"', tmx('<tileset firstgid="1" source="gone.tsx"/>')),
            ("not an ordinary file", tmx('<tileset firstgid="1" source="pipe.tsx"/>')),
            ("nested too deep", tmx("<group>" * 99)),
        ):
            with self.subTest(cause):
                self.refuse(cause, text)


if __name__ == "__main__":
    unittest.main()
