import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LAYOUTS, QUARTER_LAYOUTS } from "../../shared/autotile/layouts.ts";
import { artFiles } from "../../static/starter/art/files.ts";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));

test("the committed art is what `deno task art` draws", async () => {
  const stale = [...await artFiles()].filter(([path, bytes]) => !read(path).equals(bytes));
  expect(stale.map(([path]) => path)).toEqual([]);
});

test("the guide shows every layout", () => {
  const guide = read("docs/autotiling.md").toString();
  const unshown = [...LAYOUTS, ...QUARTER_LAYOUTS]
    .filter(({ id }) => !guide.includes(`(layouts/${id}.png)`));
  expect(unshown).toEqual([]);
});
