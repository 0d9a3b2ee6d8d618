import { expect, test } from "vitest";
import { makeSnapshot } from "../../../shared/map/snapshot.ts";
import {
  objectBox,
  objectFrame,
  objectHit,
  objectOutline,
} from "../../../shared/picture/object-shapes.ts";
import { boxRound } from "../../../shared/picture/polygon.ts";

function placed(object, settings = {}) {
  const map = makeSnapshot({
    settings,
    layers: [{ id: 1, kind: "object", offsetX: 100 }],
    objects: [{ id: 2, layer: 1, x: 16, y: 16, width: 32, height: 16, ...object }],
  });
  return [map, map.objects[0]];
}

const ISOMETRIC = { orientation: "isometric", tileWidth: 32, tileHeight: 16 };

test("a shape turns about its corner, and a tile object stands on its place", () => {
  expect(objectBox(...placed({ shape: "rectangle", rotation: 90 })))
    .toEqual({ x: 100, y: 16, width: 16, height: 32 });
  expect(objectBox(...placed({ shape: "tile" }))).toEqual({ x: 116, y: 0, width: 32, height: 16 });
});

test("on an isometric map a shape lies flat and a tile object stays upright", () => {
  expect(objectBox(...placed({ shape: "rectangle" }, ISOMETRIC)))
    .toEqual({ x: 84, y: 16, width: 48, height: 24 });
  expect(objectBox(...placed({ shape: "tile" }, ISOMETRIC)))
    .toEqual({ x: 84, y: 0, width: 32, height: 16 });
});

test.each([{}, ISOMETRIC])("a turned ellipse's box fits its outline", (settings) => {
  const ellipse = placed({ shape: "ellipse", rotation: 25 }, settings);
  for (const [side, length] of Object.entries(boxRound(objectOutline(...ellipse)))) {
    expect(objectBox(...ellipse)[side]).toBeCloseTo(length, 0);
  }
});

test("local pixels go to the picture and back", () => {
  const { toPicture, toLocal } = objectFrame(
    ...placed({ shape: "ellipse", rotation: 33 }, ISOMETRIC),
  );
  expect(toLocal(toPicture({ x: 5, y: -7 }))).toEqual({
    x: expect.closeTo(5),
    y: expect.closeTo(-7),
  });
});

test("hits follow the outline, not the box", () => {
  const hits = (object, x, y) => objectHit(...placed(object), { x, y }, 1);
  expect([hits({ shape: "ellipse" }, 132, 24), hits({ shape: "ellipse" }, 116, 16)])
    .toEqual([true, false]);
  const points = [{ x: 0, y: 0 }, { x: 20, y: 0 }, { x: 20, y: 20 }];
  expect(hits({ shape: "polygon", points }, 130, 22)).toBe(true);
  expect(hits({ shape: "polyline", points }, 130, 22)).toBe(false);
  expect(hits({ shape: "polyline", points }, 130, 16.5)).toBe(true);
});
