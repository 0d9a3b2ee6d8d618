import { ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Id } from "../../../shared/map/id.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { IconButton } from "../../controls/button.tsx";
import { Select } from "../../controls/fields.tsx";
import type { Editor } from "../../editor.ts";
import { TileSheet, type TileSheetProps } from "./tile-sheet.tsx";

const ZOOM = { least: 0.25, most: 8, step: 1.5 };

interface Props extends Omit<TileSheetProps, "zoom" | "onZoom"> {
  tilesets: readonly Tileset[];
  onTileset(id: Id): void;
  /** More buttons, after the zoom. */
  children?: ComponentChildren;
}

/** The one last chosen. At first, one that no terrain paints from, as that is wanted tile by tile. */
export function paletteTileset(
  { map, panels }: Editor,
  tilesets: readonly Tileset[],
): Tileset | undefined {
  const isPlain = ({ id }: Tileset) => !map.terrains.some(({ tileset }) => tileset === id);
  return findById(tilesets, panels.tileset.value) ?? tilesets.find(isPlain) ?? tilesets.at(0);
}

/** A sheet of tiles, under the choice of tileset and the zoom. */
export function TileChooser({ tilesets, onTileset, children, ...sheet }: Props): JSX.Element {
  const [zoom, setZoom] = useState(1);
  const zoomBy = (factor: number) =>
    setZoom((zoom) => Math.max(ZOOM.least, Math.min(ZOOM.most, zoom * factor)));
  return (
    <>
      <div class="row tight">
        <Select
          bare
          label="Tileset"
          value={sheet.tileset.id}
          options={tilesets.map(({ id, name }) => ({ value: id, label: name }))}
          onCommit={onTileset}
        />
        <IconButton icon={ZoomOut} label="Smaller tiles" onClick={() => zoomBy(1 / ZOOM.step)} />
        <IconButton icon={ZoomIn} label="Larger tiles" onClick={() => zoomBy(ZOOM.step)} />
        {children}
      </div>
      <TileSheet key={sheet.tileset.id} {...sheet} zoom={zoom} onZoom={zoomBy} />
    </>
  );
}
