// What to do with a sheet whose tiles are not the size of the map's cells.
import type { Layer, Settings } from "../../../shared/map/records/schemas.ts";
import { cellSize, contentBounds } from "../../../shared/map/snapshot.ts";
import { isInUse } from "../../../shared/map/usage.ts";
import { SHEETS, starterId, type TileSize } from "../../../shared/starter/catalogue.ts";
import type { Editor } from "../../editor.ts";
import { isShared } from "../../panels/art.ts";
import { unusedName } from "../../panels/unused-name.ts";

export type MapFit = "change-map" | "own-layer" | "leave";

/** The cells that a sheet was drawn for. */
export type Cells = TileSize & Pick<Settings, "orientation">;

/** Diamonds are twice as wide as high, however tall what stands on them. */
export function cellsFor(
  settings: Settings,
  { tileWidth, tileHeight }: TileSize,
  isIsometric: boolean,
): Cells {
  const keepsShape = !isIsometric && settings.orientation !== "isometric";
  if (keepsShape) return { orientation: settings.orientation, tileWidth, tileHeight };
  const isOwn = settings.orientation === "isometric" && settings.tileWidth === tileWidth;
  const height = isOwn ? settings.tileHeight : Math.ceil(tileWidth / 2);
  return { orientation: "isometric", tileWidth, tileHeight: Math.min(tileHeight, height) };
}

function hasCells(editor: Editor, layer: Layer, cells: Cells): boolean {
  const { width, height } = cellSize(editor.map.view, layer);
  return layer.kind === "tile" && width === cells.tileWidth && height === cells.tileHeight;
}

/** The ways to make the tiles fit, the usual one first. Empty where they fit already. */
export function waysToFit(editor: Editor, cells: Cells, isTerrain: boolean): MapFit[] {
  const { view } = editor.map, layer = editor.activeLayer.value;
  const isSameShape = view.settings.orientation === cells.orientation;
  const size = layer ? cellSize(view, layer) : { width: 0, height: 0 };
  if (isSameShape && size.width === cells.tileWidth && size.height === cells.tileHeight) return [];
  const isEmpty = view.objects.length === 0 && contentBounds(view) === null;
  const onLayer: MapFit[] = isSameShape ? ["own-layer"] : [];
  if (isEmpty) return ["change-map", ...onLayer, "leave"];
  return isTerrain ? [...onLayer, "leave", "change-map"] : ["leave", ...onLayer, "change-map"];
}

/** Starter art of the old size would no longer fit, so what is not in use goes. */
function removeStarterArt(editor: Editor): void {
  const { map } = editor;
  const sheets = Object.keys(SHEETS).map((name) => starterId(name, map.settings));
  const remove = (kind: "terrains" | "tilesets", id: number) => {
    if (!isShared(editor, kind, id) && !isInUse(map.view, kind, id)) map.records[kind].remove(id);
  };
  for (const { id, tileset } of map.terrains) if (sheets.includes(tileset)) remove("terrains", id);
  for (const id of sheets) remove("tilesets", id);
}

export function fitMap(editor: Editor, cells: Cells, way: MapFit, name: string): void {
  const { map } = editor;
  if (way === "change-map") {
    removeStarterArt(editor);
    map.updateSettings(cells);
  } else if (way === "own-layer") {
    const layer = map.view.layers.find((layer) => hasCells(editor, layer, cells)) ?? map.addLayer({
      name: unusedName(name, map.view.layers),
      cellWidth: cells.tileWidth,
      cellHeight: cells.tileHeight,
    });
    editor.chosenLayer.value = layer.id;
  }
}
