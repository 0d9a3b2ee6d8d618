// Square pictures of a tile, a terrain and a brush. Sizes are in CSS pixels.
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Terrain, Tileset } from "../../shared/map/records/schemas.ts";
import type { Editor } from "../editor.ts";
import { drawTile } from "./draw-tile.ts";
import { MapPicture } from "./map-picture.tsx";
import { type Pattern, swatch, terrainPattern } from "./swatch.ts";

interface IconProps {
  editor: Editor;
  size: number;
}

/** `data` is a word: an index with orientation bits. */
export function TileIcon(
  { editor, tileset, data, size }: IconProps & { tileset: Tileset; data: number },
): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() =>
    effect(() => {
      const target = canvas.current!, side = Math.round(size * devicePixelRatio);
      target.width = target.height = side;
      const box = { x: 0, y: 0, width: side, height: side };
      drawTile(target.getContext("2d")!, editor.map.images, tileset, data, box);
    }), [editor, tileset, data, size]);
  const style = { width: `${size}px`, height: `${size}px` };
  return <canvas ref={canvas} class="map-picture" style={style} aria-hidden="true" />;
}

export function BrushIcon({ editor, brush, size }: IconProps & { brush: Pattern }): JSX.Element {
  // Only what changes the art counts, so moving an object redraws no icon.
  const art = useMemo(() => {
    const parts = (["settings", "tilesets", "terrains"] as const)
      .map((part) => computed(() => editor.view.value[part]));
    return computed(() => (parts.forEach(({ value }) => value), editor.view.peek()));
  }, [editor]).value;
  const { map, box } = useMemo(() => swatch(art, brush), [art, brush]);
  return <MapPicture map={map} box={box} images={editor.map.images} width={size} height={size} />;
}

export function TerrainIcon(
  { editor, terrain, size }: IconProps & { terrain: Terrain },
): JSX.Element {
  const pattern = useMemo(() => terrainPattern(editor.view.peek(), terrain), [editor, terrain]);
  return <BrushIcon editor={editor} brush={pattern} size={size} />;
}
