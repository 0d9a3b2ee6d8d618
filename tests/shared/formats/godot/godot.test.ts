import { describe, expect, it } from "vitest";
import { originOf } from "../../../../shared/formats/origin.ts";
import type { Rect } from "../../../../shared/map/rect.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { blankPixels } from "../../../../shared/picture/pixels.ts";
import { decodePng } from "../../../../shared/picture/png.ts";
import { pictureBox, rasterize } from "../../../../shared/picture/rasterize.ts";
import { differingPixels } from "../../../support/tiled.ts";
import { EVERYTHING } from "../tiled/everything.ts";
import { GRIDS, image, randomMap, read, write } from "../tiled/fixtures.ts";
import { numbers, placedTiles, readScene } from "./scene-reader.ts";

async function exported(map: TileMap, path = "a.tscn") {
  const written = await write(await map.whole(), path);
  return { ...written, scene: readScene(written.text()) };
}

async function drawScene({ scene, files }: Awaited<ReturnType<typeof exported>>, box: Rect) {
  const picture = blankPixels(box.width, box.height), images = new Map();
  for (const { image, corner, size, centre, flipH, flipV, transpose } of placedTiles(scene)) {
    if (!images.has(image)) images.set(image, await decodePng(files[image]));
    const sheet = images.get(image), [width, height] = transpose ? size.toReversed() : size;
    for (let at = 0; at < width * height; at++) {
      const x = at % width, y = Math.floor(at / width);
      const unflipped = [flipH ? width - 1 - x : x, flipV ? height - 1 - y : y];
      const [u, v] = transpose ? unflipped.reverse() : unflipped;
      const toX = centre[0] - width / 2 + x - box.x, toY = centre[1] - height / 2 + y - box.y;
      if (toX < 0 || toY < 0 || toX >= box.width || toY >= box.height) continue;
      const from = ((corner[1] + v) * sheet.width + corner[0] + u) * 4;
      picture.data.set(sheet.data.subarray(from, from + 4), (toY * box.width + toX) * 4);
    }
  }
  return picture;
}

async function smallMap(orientation: "orthogonal" | "isometric" = "orthogonal") {
  const map = new TileMap(), bounds = { x: 0, y: 0, width: 4, height: 3 };
  map.updateSettings({ name: "Cave", orientation, tileWidth: 8, tileHeight: 8, bounds });
  const options = { tileWidth: 8, tileHeight: 8, path: "art/rock.png" };
  const tileset = await map.addTileset(await image(96, 32), options);
  return { map, tileset, ground: map.addLayer({ name: "Ground" }) };
}

describe("tiles", () => {
  it.each(Array.from({ length: 3 * GRIDS.length }, (_, seed) => seed))(
    "lie by Godot's rules as Grout draws random map %i",
    async (seed) => {
      const map = await randomMap(seed), whole = await map.whole();
      const box = pictureBox(whole.snapshot), { x, y } = originOf(whole.snapshot).picture;
      const drawn = await drawScene(await exported(map), { ...box, x: box.x - x, y: box.y - y });
      expect(differingPixels(drawn, await rasterize(whole))).toBe(0);
    },
  );

  it("are twelve bytes each, a row a line, with paths from the scene", async () => {
    const { map, tileset, ground } = await smallMap();
    ground.paint([{ x: 2, y: 1 }], { tileset, data: 1 | 4 << 28 });
    ground.paint([{ x: 0, y: 2 }], { tileset, data: 12 });
    const { text, files } = await exported(map, "levels/one.tscn");
    expect(text()).toContain("(0,0,\n2,0,1,0,0,0,1,0,0,0,0,80,\n0,0,2,0,0,0,0,0,1,0,0,0\n)");
    expect(text()).toContain('path="art/rock.png"');
    expect(Object.keys(files)).toEqual(["levels/one.tscn", "levels/art/rock.png"]);
  });

  it.each(
    [
      ["orthogonal", "right_side", "-4,-4,4,-4,4,4,-4,4"],
      ["isometric", "bottom_right_side", "0,-4,4,0,0,4,-4,0"],
    ] as const,
  )("of a solid %s terrain have peering bits and collision", async (orientation, east, outline) => {
    const { map, tileset, ground } = await smallMap(orientation);
    const rock = map.addTerrain({
      name: "Rock",
      tileset,
      layout: "nocturne47",
      solid: true,
      bits: 2 ** 19,
    });
    ground.paint([{ x: 1, y: 1 }, { x: 2, y: 1 }], rock);
    const { scene, text } = await exported(map), [west, other] = placedTiles(scene);
    expect([west, other].map(({ own }) => own(`terrains_peering_bit/${east}`))).toEqual([
      "0",
      undefined,
    ]);
    expect(numbers(west.own("physics_layer_0/polygon_0/points")).join()).toBe(outline);
    expect(text()).toContain('terrain_set_0/mode = 0\nterrain_set_0/terrain_0/name = "Rock"');
    expect([text().includes('custom_data_layer_0/name = "bit19"'), west.own("custom_data_0")])
      .toEqual([true, "true"]);
    expect(text().includes("y_sort_enabled = true")).toBe(orientation === "isometric");
  });

  it("keep their collision shapes when tall and mirrored", async () => {
    const { map, ground } = await smallMap();
    const tall = await map.addTileset(await image(8, 16), { tileWidth: 8, tileHeight: 16 });
    map.records.tilesets.update(tall.id, {
      tiles: [{ id: 0, collision: [{ width: 2, height: 4 }] }],
    });
    ground.paint([{ x: 0, y: 1 }], { tileset: tall, data: 1 << 28 });
    const [{ own }] = placedTiles((await exported(map)).scene);
    expect(numbers(own("physics_layer_0/polygon_0/points"))).toEqual([
      4,
      -12,
      2,
      -12,
      2,
      -8,
      4,
      -8,
    ]);
  });

  it("stand in for painted bits and for solid terrain without art", async () => {
    const { map, ground } = await smallMap();
    ground.paint(
      [{ x: 1, y: 0 }],
      map.addTerrain({ name: "Wall", tileset: null, layout: "nocturne47", solid: true }),
    );
    ground.paintBits([{ x: 3, y: 2 }], 2 ** 20, true);
    const { scene } = await exported(map);
    expect(placedTiles(scene).map(({ x, own }) => [x, !!own("physics_layer_0/polygon_0/points")]))
      .toEqual([[1, true]]);
    const { visible, tile_map_data } = scene.nodes.get("Ground (bit20)")!.values;
    expect([visible, ...numbers(tile_map_data).slice(2, 6)]).toEqual(["false", 3, 0, 2, 0]);
  });

  it("are refused past Godot's 16-bit coordinates", async () => {
    const { map } = await smallMap();
    map.updateSettings({ bounds: { x: 0, y: 0, width: 40_000, height: 1 } });
    await expect(exported(map)).rejects.toThrow(/at most 32767 cells/);
  });
});

describe("objects", () => {
  it("become nodes of their shape, with properties as metadata", async () => {
    const { scene: { nodes }, notes } = await exported(
      TileMap.from((await read(EVERYTHING)).whole),
    );
    const things = [...nodes.values()].filter(({ head }) => head.parent === "World/Things");
    expect(things.map(({ head }) => head.type))
      .toEqual(["Area2D", "Marker2D", "Area2D", "Path2D", "Node2D", "Node2D", "Node2D"]);
    expect(things[0].values).toMatchObject({
      position: "Vector2(1.25, 2)",
      rotation: "0.523599",
      "metadata/key": 'NodePath("../../../World/Things/Object9")',
      "metadata/grout_type": '"Exit"',
    });
    expect(nodes.get("World/Things/Object12/Sprite2D")!.values)
      .toMatchObject({ position: "Vector2(0, 2.5)", scale: "Vector2(-0.5, 0.5)" });
    expect(notes.join()).toMatch(/parallax.*"Sky".*animations of "sheet"/);
  });

  it("become instances of their type's scene, with its fields", async () => {
    const { map } = await smallMap("isometric");
    const properties = [{ name: "hit points", type: "number" as const, value: 3 }];
    map.records.objectTypes.add({ name: "Bat", scene: "enemies\\bat.tscn", properties });
    map.addLayer({ name: "Foes", kind: "object" }).addObject({ type: "Bat", x: 16, y: 8 });
    const { scene } = await exported(map), { head, values } = scene.nodes.get("Foes/Bat1")!;
    expect(scene.resource(head.instance).head).toMatchObject({
      type: "PackedScene",
      path: "res://enemies/bat.tscn",
    });
    expect(values).toMatchObject({ position: "Vector2(4, 12)", "metadata/hit_points": "3" });
  });

  it("keep names as text, and apart", async () => {
    const { map } = await smallMap(), name = 'a"]\n[node name="x/.:\\';
    const layer = map.addLayer({ name, kind: "object" });
    for (const x of [1, 2]) layer.addObject({ name, x, properties: { [name]: name } });
    const objects = [...(await exported(map)).scene.nodes.values()].slice(3);
    expect(objects.map(({ head }) => head.name)).toEqual([
      "a_]_[node name=_x___\\",
      "a_]_[node name=_x___\\2",
    ]);
    expect(Object.values(objects[0].values)).toContain(JSON.stringify(name));
  });
});
