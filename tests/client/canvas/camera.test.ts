import { expect, test } from "vitest";
import { Camera } from "../../../client/canvas/camera.ts";

function camera(extent = { x: 0, y: 0, width: 1000, height: 1000 }) {
  const made = Object.assign(new Camera(), { extent });
  made.size.value = { width: 800, height: 600 };
  return made;
}

test("zooming keeps the point under the pointer, even at the limits", () => {
  const view = camera(), pointer = { x: 70, y: 500 }, under = view.toPicture(pointer);
  for (const [factor, zoom] of [[1.5, 1.5], [1e3, 32], [1e-6, 0.03]]) {
    view.zoomAbout(pointer, factor);
    expect(view.view.value.zoom).toBe(zoom);
    expect(view.toPicture(pointer)).toEqual({
      x: expect.closeTo(under.x),
      y: expect.closeTo(under.y),
    });
  }
});

test.each([20, 300, 5000, 500_000])(
  "a map %i pixels wide fits, and stays so on panning",
  (width) => {
    const box = { x: -7, y: 9, width, height: width / 2 }, view = camera(box);
    view.fit(box);
    view.panBy(1, 0);
    const from = view.toScreen(box), to = view.toScreen({ x: box.x + width, y: box.y + width / 2 });
    expect(Math.min(from.x, from.y, 800 - to.x, 600 - to.y)).toBeGreaterThan(0);
  },
);

test("revealing pans only as far as needed", () => {
  const view = camera();
  view.reveal({ x: 0, y: 0, width: 16, height: 16 });
  expect(view.isPlaced).toBe(false);
  view.reveal({ x: 500, y: 0, width: 16, height: 16 });
  expect(view.view.value).toEqual({ x: 140, y: 0, zoom: 1 });
});
