import { basename } from "pathe";
import type { ImageRef } from "../../shared/map/records/fields.ts";
import { imageRefs } from "../../shared/map/snapshot.ts";
import type { TileMap } from "../../shared/map/tile-map.ts";
import { pngSize } from "../../shared/picture/png.ts";
import { toast } from "../controls/toast.tsx";

/** Gives a map the images that it lacks, matched by file name. Returns the other files. */
export async function supplyImages(map: TileMap, files: File[]): Promise<File[]> {
  const others: File[] = [];
  for (const file of files) {
    const lacks = (ref: ImageRef | null) =>
      ref?.hash === null && basename(ref.path).toLowerCase() === file.name.toLowerCase();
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
