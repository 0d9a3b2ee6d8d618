// Runs in Chromium: other ways to draw a map. Each returns the function that shows it a view.
import { resolveArea } from "../../shared/autotile/resolve.ts";
import { INDEX_BITS } from "../../shared/map/cells/cell.ts";
import { intersect } from "../../shared/map/rect.ts";
import { sheetGrid } from "../../shared/map/tile-geometry.ts";
import { projectionOf } from "../../shared/picture/projection.ts";

/** The map's tile layers resolved beforehand, with tiles numbered through all its tilesets. */
export async function plainTiles(map) {
  const { view } = map, sheets = new Map();
  let first = 1;
  for (const tileset of view.tilesets) {
    const image = await createImageBitmap(new Blob([await map.images.get(tileset.image.hash)]));
    const { columns, rows } = sheetGrid(tileset);
    sheets.set(tileset.id, { ...tileset, image, columns, first, count: columns * rows });
    first += columns * rows;
  }
  const layers = view.layers.filter(({ kind }) => kind === "tile").map((layer) => {
    const { tilesets, words } = resolveArea(view, layer, view.settings.bounds);
    return words.map((word, at) => sheets.get(tilesets[at]).first + (word & INDEX_BITS));
  });
  grout.render(null, document.querySelector("aside"));
  grout.render(null, document.querySelector("main"));
  return { view, sheets: [...sheets.values()], layers, side: view.settings.bounds.width };
}

/** Only the tiles in sight, on an opaque canvas with no smoothing. */
function drawImages({ view, sheets, layers, side }) {
  const canvas = document.createElement("canvas"),
    { innerWidth: width, innerHeight: height } = globalThis;
  document.querySelector("main").replaceChildren(Object.assign(canvas, { width, height }));
  const context = canvas.getContext("2d", { alpha: false }), projection = projectionOf(view);
  const sheetOf = [null, ...sheets.flatMap((sheet) => Array(sheet.count).fill(sheet))];
  const cellHeight = view.settings.tileHeight;
  return ({ x, y, zoom }) => {
    const box = {
      x: x - width / 2 / zoom,
      y: y - height / 2 / zoom,
      width: width / zoom,
      height: height / zoom,
    };
    context.resetTransform();
    context.fillRect(0, 0, width, height);
    context.imageSmoothingEnabled = false;
    context.setTransform(zoom, 0, 0, zoom, Math.round(-box.x * zoom), Math.round(-box.y * zoom));
    const cells = intersect(projection.cellsIn(box), view.settings.bounds);
    for (const tiles of layers) {
      projection.inDrawingOrder(cells, (column, row, left, top) => {
        const tile = tiles[row * side + column], sheet = sheetOf[tile], id = tile - sheet.first;
        const { image, columns, tileWidth: w, tileHeight: h } = sheet, to = top + cellHeight - h;
        if (left + w < box.x || left > box.x + box.width) return;
        if (to + h < box.y || to > box.y + box.height) return;
        context.drawImage(
          image,
          id % columns * w,
          Math.floor(id / columns) * h,
          w,
          h,
          left,
          to,
          w,
          h,
        );
      });
    }
  };
}

/** Its Canvas renderer with culling on, or its shader layer, which is for orthogonal maps only. */
function phaser({ view, sheets, layers, side }, shader = false) {
  const { orientation, tileWidth: tilewidth, tileHeight: tileheight } = view.settings;
  const data = {
    version: 1.1,
    orientation,
    width: side,
    height: side,
    tilewidth,
    tileheight,
    tilesets: sheets.map(({ id, first, image, tileWidth, tileHeight }) => ({
      name: `${id}`,
      firstgid: first,
      image: `${id}`,
      imagewidth: image.width,
      imageheight: image.height,
      tilewidth: tileWidth,
      tileheight: tileHeight,
    })),
    layers: layers.map((tiles, nth) => ({
      type: "tilelayer",
      name: `${nth}`,
      x: 0,
      y: 0,
      width: side,
      height: side,
      opacity: 1,
      visible: true,
      data: [...tiles],
    })),
  };
  return new Promise((resolve) => {
    function create() {
      this.cache.tilemap.add("map", { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
      const tilemap = this.make.tilemap({ key: "map" });
      const tilesets = sheets.map(({ id, image, tileWidth, tileHeight }) => {
        this.textures.addImage(`${id}`, image);
        return tilemap.addTilesetImage(`${id}`, `${id}`, tileWidth, tileHeight);
      });
      layers.forEach(([tile], nth) => {
        const tileset = tilesets.findLast(({ firstgid }) => firstgid <= tile);
        tilemap.createLayer(nth, shader ? tileset : tilesets, 0, 0, shader);
      });
      resolve(({ x, y, zoom }) => this.cameras.main.setZoom(zoom).centerOn(x, y));
    }
    new Phaser.Game({
      type: shader ? Phaser.WEBGL : Phaser.CANVAS,
      parent: document.querySelector("main"),
      width: innerWidth,
      height: innerHeight,
      pixelArt: true,
      banner: false,
      audio: { noAudio: true },
      scene: { create },
    });
  });
}

export const PEERS = {
  "a drawImage per tile": drawImages,
  "Phaser": phaser,
  "Phaser's WebGL layer": (tiles) => phaser(tiles, true),
};
