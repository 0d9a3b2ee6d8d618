// A terrain's layout, and where its block lies in the sheet.
import type { JSX } from "preact";
import { defaultColumns } from "../../../shared/autotile/cases.ts";
import * as layouts from "../../../shared/autotile/layouts.ts";
import type { Block } from "../../../shared/map/new-terrain.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import type { Rect } from "../../../shared/map/rect.ts";
import { sheetGrid } from "../../../shared/map/tile-geometry.ts";
import { FieldRow, NumberField, Select } from "../../controls/fields.tsx";

const ALL = [...layouts.LAYOUTS, ...layouts.QUARTER_LAYOUTS, ...layouts.CUSTOM_LAYOUTS];

export function layoutTitle(id: string): string {
  return ALL.find((layout) => layout.id === id)?.title ?? id;
}

/** The tiles that a block spans. A custom layout's spans none. */
export function blockTiles(sheet: Tileset, layoutId: string, block: Block): Rect {
  const { column: x = 0, row: y = 0, skip = 0 } = block, layout = layouts.findLayout(layoutId);
  if (!layout) {
    const { columns = 0, rows = 0 } = layouts.findQuarterLayout(layoutId) ?? {};
    return { x, y, width: columns, height: rows };
  }
  const frames = layout.frames.findLastIndex((mask) => mask !== null) + 1;
  if (frames === 0) return { x, y, width: 0, height: 0 };
  const width = block.columns || defaultColumns(layout, sheet, x, y);
  return { x, y, width, height: Math.ceil((frames + skip) / width) };
}

interface Props {
  sheet: Tileset;
  /** Null while none is chosen. */
  layout: string | null;
  block: Block;
  onCommit(layout: string, block: Block): unknown;
}

export function LayoutFields({ sheet, layout, block, onCommit }: Props): JSX.Element {
  const { column = 0, row = 0, skip = 0 } = block, grid = sheetGrid(sheet);
  const options = ALL.map(({ id, title }) => ({ value: id as string | null, label: title }));
  const tiles = layout === null ? null : blockTiles(sheet, layout, block);
  const field = (key: keyof Block, label: string, value: number, min: number, max: number) => ({
    ...{ label, value, min, max, whole: true, bare: true },
    onCommit: (typed: number) => onCommit(layout!, { ...block, [key]: typed }),
  });
  return (
    <>
      <Select
        label="Layout"
        value={layout}
        options={layout === null ? [{ value: null, label: "Choose…" }, ...options] : options}
        onCommit={(id) => id !== null && onCommit(id, { column, row })}
      />
      {tiles && tiles.width > 0 && sheet.image && (
        <FieldRow label="Starts at tile">
          <NumberField
            {...field("column", "First column", column, 0, grid.columns - 1)}
            prefix="X"
          />
          <NumberField {...field("row", "First row", row, 0, grid.rows - 1)} prefix="Y" />
        </FieldRow>
      )}
      {tiles && tiles.width > 0 && layouts.findLayout(layout!) && (
        <FieldRow label="Tiles per row">
          <NumberField {...field("columns", "Tiles per row", tiles.width, 1, 4096)} />
          <span class="muted">skip</span>
          <NumberField {...field("skip", "Tiles to skip", skip, -64, 4096)} />
        </FieldRow>
      )}
    </>
  );
}
