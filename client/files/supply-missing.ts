import { basename } from "pathe";
import { resolvePath } from "../../shared/formats/paths.ts";
import { withIds } from "../../shared/formats/share-records.ts";
import type { ImageRef } from "../../shared/map/records/fields.ts";
import { imageRefs } from "../../shared/map/snapshot.ts";
import type { TileMap } from "../../shared/map/tile-map.ts";
import { pngSize } from "../../shared/picture/png.ts";
import { withProgress } from "../controls/progress.tsx";
import { toast } from "../controls/toast.tsx";
import { runJob } from "../worker/run-job.ts";

function isNamed(path: string, file: File): boolean {
  return basename(path).toLowerCase() === file.name.toLowerCase();
}

/** Gives a map the tileset files that it lacks, with their images. False if there was none. */
export async function supplyTilesets(map: TileMap, files: File[]): Promise<boolean> {
  const supplied = new Map(files.map((file) => [file.name, file]));
  let suppliedAny = false;
  for (const { id, order, path, image, tiles } of map.tilesets) {
    const file = files.find((file) => isNamed(path, file));
    if (!file || image || tiles.length > 0) continue;
    // A lone tileset reads as an empty map.
    const request = { files: new Map([[file.name, file]]), supplied, level: 0 };
    const read = await withProgress(
      "Reading",
      (progress) => runJob("readOneMap", request, progress),
    );
    const { tilesets: [tileset], terrains } = withIds(
      read.snapshot,
      new Map([[read.snapshot.tilesets[0]?.id, id]]),
    );
    if (!tileset) continue;
    for (const png of read.images.values()) await map.images.add(png);
    const fromMap = (ref: ImageRef | null) =>
      ref?.path ? { ...ref, path: resolvePath(path, ref.path) } : ref;
    map.edit(() => {
      const tiles = tileset.tiles.map((tile) => ({ ...tile, image: fromMap(tile.image) }));
      map.records.tilesets.add({ ...tileset, order, path, tiles, image: fromMap(tileset.image) });
      for (const { order: _order, ...terrain } of terrains) map.records.terrains.add(terrain);
    });
    toast(`${file.name} is no longer missing.`);
    suppliedAny = true;
  }
  return suppliedAny;
}

/** Gives a map the images that it lacks, matched by file name. Returns the other files. */
export async function supplyImages(map: TileMap, files: File[]): Promise<File[]> {
  const others: File[] = [];
  for (const file of files) {
    const lacks = (ref: ImageRef | null) => ref?.hash === null && isNamed(ref.path, file);
    if (!imageRefs(map.view).some(lacks)) {
      others.push(file);
      continue;
    }
    const png = new Uint8Array(await file.arrayBuffer()), { width, height } = pngSize(png);
    for (const tileset of map.tilesets) {
      if (lacks(tileset.image)) await map.replaceImage(tileset, png);
    }
    const hash = await map.images.add(png);
    const supplied = (ref: ImageRef | null) => lacks(ref) ? { ...ref!, hash, width, height } : ref;
    map.edit(() => {
      for (const { id, image } of map.view.layers) {
        if (lacks(image)) map.records.layers.update(id, { image: supplied(image) });
      }
      for (const { id, tiles } of map.tilesets) {
        if (!tiles.some(({ image }) => lacks(image))) continue;
        const filled = tiles.map((tile) => ({ ...tile, image: supplied(tile.image) }));
        map.records.tilesets.update(id, { tiles: filled });
      }
    });
    toast(`${file.name} is no longer missing.`);
  }
  return others;
}
