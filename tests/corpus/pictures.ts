// Has Tiled draw a map, and what is left of it after a trip through .grout.
import { folderSource, writeFiles } from "../../server/cli/disk.ts";
import { readMaps, writeMap } from "../../shared/formats/formats.ts";
import { sourceOf } from "../../shared/formats/sources.ts";
import { inherited } from "../../shared/map/layer-tree.ts";
import type { MapObject } from "../../shared/map/records/schemas.ts";
import { union } from "../../shared/map/rect.ts";
import { contentBounds, type Snapshot, type WholeMap } from "../../shared/map/snapshot.ts";
import type { Pixels } from "../../shared/picture/pixels.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import { rasterize } from "../../shared/picture/rasterize.ts";
import { differingPixels, tiledPicture, tiledPictureAs } from "../support/tiled.ts";

/** Qt blends in 8 bits, so a translucent layer can come out a little off. */
const BLENDING_SLACK = 3;

export async function comparePictures(path: string, map: WholeMap) {
  const original = await tiledPicture(path), faults: string[] = [];
  if (!original) return { faults, remarks: ["the installed Tiled cannot open it"] };
  const { files } = await writeMap(map, "map.grout");
  const [saved] = (await readMaps("map.grout", sourceOf(files))).maps;
  const remarks = ["drawn by Tiled"];
  for (const format of ["tmx", "json"] as const) {
    const drawn = await drawnByTiled(saved, `map.${format}`);
    const count = drawn ? differingPixels(original, drawn) : Infinity;
    if (count === 0) continue;
    // Tiled 1.8 reads its two syntaxes differently, so its own conversion can change the picture.
    const isOtherSyntax = /\.tmx$/i.test(path) !== (format === "tmx");
    const converted = isOtherSyntax && await tiledPictureAs(path, format);
    if (drawn && converted && differingPixels(converted, drawn) === 0) {
      remarks.push(`as .${format} it matches Tiled's own conversion, not the original`);
    } else if (drawn && converted === undefined) {
      remarks.push(`as .${format} it differs, and Tiled cannot convert it for comparison`);
    } else if (count === Infinity) faults.push(`as .${format} it has another size, or no picture`);
    else faults.push(`as .${format} it differs in ${count} pixels`);
  }
  return { faults, remarks: [...remarks, await ownPicture(map)] };
}

async function drawnByTiled(map: WholeMap, name: string): Promise<Pixels | undefined> {
  const folder = await Deno.makeTempDir();
  try {
    writeFiles(folder, (await writeMap(map, name, folderSource(folder))).files);
    return await tiledPicture(`${folder}/${name}`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Only a remark. Tiled draws no background, and its own outlines for shapes, so those are off. */
async function ownPicture({ snapshot, images }: WholeMap) {
  const objects = snapshot.objects.filter(({ shape }) => shape === "tile");
  const settings = { ...snapshot.settings, background: null };
  // Tiled frames an infinite map by its chunks.
  settings.bounds ??= contentBounds(snapshot);
  const plain = { snapshot: { ...snapshot, settings, objects: objects.map(detached) }, images };
  const tileds = (await drawnByTiled(plain, "map.tmx"))!;
  const ours = await rasterize(plain, { box: tiledsFrame(plain.snapshot) });
  const count = differingPixels(ours, tileds, BLENDING_SLACK);
  if (count === 0) return "Grout's PNG matches";
  return count === Infinity
    ? `Grout's PNG is ${ours.width}x${ours.height} and Tiled's ${tileds.width}x${tileds.height}`
    : `Grout's PNG differs in ${count} of ${ours.width * ours.height} pixels`;
}

/** tmxrasterizer 1.8 reads no .tx template. */
function detached(object: MapObject) {
  return { ...object, extra: {} };
}

/** The map's box, with a margin for every layer's offset. */
function tiledsFrame(map: Snapshot) {
  const cells = map.settings.bounds ?? { x: 0, y: 0, width: 1, height: 1 };
  const own = projectionOf(map).areaBox(cells);
  return map.layers.filter(({ kind }) => kind !== "group").reduce((frame, layer) => {
    const { offsetX, offsetY } = inherited(map.layers, layer),
      from = layer.kind === "image" ? { x: 0, y: 0 } : own;
    const x = from.x + offsetX, y = from.y + offsetY;
    const moved = (round: (at: number) => number) => ({ ...own, x: round(x), y: round(y) });
    return union(union(frame, moved(Math.floor)), moved(Math.ceil));
  }, own);
}
