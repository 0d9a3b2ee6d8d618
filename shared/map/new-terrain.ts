import { defaultColumns } from "../autotile/cases.ts";
import {
  EXPANDED_LAYOUT,
  findLayout,
  findQuarterLayout,
  LAYOUTS,
  QUARTER_LAYOUTS,
  type QuarterLayout,
} from "../autotile/layouts.ts";
import { GroutError } from "../error.ts";
import { type Id, stableId } from "./id.ts";
import { checked, type InputOf } from "./records/record.ts";
import { type Terrain, type Tileset, tileset as tilesetSchema } from "./records/schemas.ts";
import { sheetGrid } from "./tile-geometry.ts";

export type Block = Partial<Terrain["block"]>;

export type TerrainOptions = Omit<InputOf<"terrains">, "id" | "tileset" | "neighbours"> & {
  /** Null makes a terrain without art. */
  tileset: Tileset | null;
  /** What counts as its neighbours, in place of itself. `"self"` is this terrain. */
  neighbours?: readonly ({ id: Id } | "self")[] | null;
};

export interface TerrainArt {
  fields: Pick<Terrain, "tileset" | "layout" | "block">;
  /** For a quarter-tile block: the tileset of whole tiles, which must be added to the map. */
  expanded?: Tileset;
}

/** How a terrain draws from a block of a sheet. */
export function terrainArt(
  tileset: Tileset | null,
  layoutId: string,
  block: Block = {},
): TerrainArt {
  const { column = 0, row = 0, skip = 0 } = block;
  const quarters = findQuarterLayout(layoutId);
  if (quarters && tileset) {
    const expanded = expandedTileset(tileset, quarters, column, row);
    return { fields: terrainArt(expanded, EXPANDED_LAYOUT.id).fields, expanded };
  }
  const layout = findLayout(layoutId);
  if (!layout) {
    const known = [...LAYOUTS, ...QUARTER_LAYOUTS].map(({ id }) => id).join(", ");
    throw new GroutError(`There is no layout "${layoutId}". The layouts are ${known}.`);
  }
  const columns = block.columns || (tileset ? defaultColumns(layout, tileset, column, row) : 0);
  return {
    fields: { tileset: tileset?.id ?? 0, layout: layoutId, block: { column, row, columns, skip } },
  };
}

function expandedTileset(
  sheet: Tileset,
  layout: QuarterLayout,
  column: number,
  row: number,
): Tileset {
  const { tileWidth, tileHeight, spacingX, spacingY, offsetX, offsetY, image } = sheet;
  const grid = sheetGrid(sheet), { columns, rows } = EXPANDED_LAYOUT;
  if (!image || column + layout.columns > grid.columns || row + layout.rows > grid.rows) {
    throw new GroutError(
      `${layout.title} needs ${layout.columns}x${layout.rows} tiles from column ${column}, ` +
        `row ${row}, and "${sheet.name}" has ${grid.columns}x${grid.rows}.`,
    );
  }
  const x = sheet.originX + column * (tileWidth + spacingX);
  const y = sheet.originY + row * (tileHeight + spacingY);
  return checked(tilesetSchema, {
    ...{ tileWidth, tileHeight, offsetX, offsetY },
    id: stableId("expanded", sheet.id, layout.id, x, y),
    name: `${sheet.name} ${column}-${row}`,
    order: sheet.order,
    expandedFrom: sheet.id,
    keepsNumbers: true,
    grids: [{ columns, rows }],
    image: {
      hash: image.hash,
      colourKey: image.colourKey,
      width: columns * tileWidth,
      height: rows * tileHeight,
      quarters: { layout: layout.id, x, y, tileWidth, tileHeight, spacingX, spacingY },
    },
  }, "the tileset");
}
