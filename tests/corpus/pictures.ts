// Has Tiled draw a map, and what is left of it after a trip through .grout.
import { folderSource, writeFiles } from "../../server/cli/disk.ts";
import { readMaps, writeMap } from "../../shared/formats/formats.ts";
import { sourceOf } from "../../shared/formats/sources.ts";
import { contentBounds, type WholeMap } from "../../shared/map/snapshot.ts";
import type { Pixels } from "../../shared/picture/pixels.ts";
import { rasterize } from "../../shared/picture/rasterize.ts";
import { differingPixels, tiledPicture } from "../support/tiled.ts";

/** Qt blends in 8 bits, so a translucent layer can come out a little off. */
const BLENDING_SLACK = 3;

export async function comparePictures(path: string, map: WholeMap) {
  const original = await tiledPicture(path), faults: string[] = [];
  if (!original) return { faults, remarks: ["the installed Tiled cannot open it"] };
  const { files } = await writeMap(map, "map.grout");
  const [saved] = (await readMaps("map.grout", sourceOf(files))).maps;
  for (const name of ["map.tmx", "map.tmj"]) {
    const drawn = await drawnByTiled(saved, name);
    const count = drawn && differingPixels(original, drawn);
    if (count === undefined) faults.push(`Tiled cannot open the ${name} written`);
    else if (count === Infinity) faults.push(`the ${name} written has a picture of another size`);
    else if (count > 0) faults.push(`the ${name} written differs in ${count} pixels`);
  }
  return { faults, remarks: ["drawn by Tiled", await ownPicture(map)] };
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
  const plain = { snapshot: { ...snapshot, settings, objects }, images };
  const [ours, tileds] = [await rasterize(plain), (await drawnByTiled(plain, "map.tmx"))!];
  const count = differingPixels(ours, tileds, BLENDING_SLACK);
  if (count === 0) return "Grout's PNG matches";
  return count === Infinity
    ? `Grout's PNG is ${ours.width}x${ours.height} and Tiled's ${tileds.width}x${tileds.height}`
    : `Grout's PNG differs in ${count} of ${ours.width * ours.height} pixels`;
}
