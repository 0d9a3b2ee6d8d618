import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { findById } from "../../../shared/map/records/record.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import { type Point, type Rect, union } from "../../../shared/map/rect.ts";
import { drawTile } from "../../canvas/draw-tile.ts";
import { useSize } from "../../controls/use-size.ts";
import type { Editor } from "../../editor.ts";
import { idsIn, type SheetLayout, sheetLayout } from "./sheet-layout.ts";

export interface TileSheetProps {
  editor: Editor;
  tileset: Tileset;
  /** How many times larger than the size at which the sheet fits the width. */
  zoom: number;
  onZoom(factor: number): void;
  selected: readonly number[];
  /** `ids` are row-major, `width` to a row, with -1 for a gap. */
  onSelect(ids: number[], width: number): void;
}

/** A tile on screen is never smaller, which bounds how many are drawn whatever the sheet holds. */
const SMALLEST_TILE = 8;
const FITTED_TILE = { least: 16, most: 48 };
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

function spanning(a: Point, b: Point): Rect {
  return union({ ...a, width: 1, height: 1 }, { ...b, width: 1, height: 1 });
}

function boxOf(layout: SheetLayout, ids: readonly number[]): Rect | null {
  let box: Rect | null = null;
  for (const id of ids) {
    const place = layout.placeOf(id);
    if (place) box = union(box, { x: place.column, y: place.row, width: 1, height: 1 });
  }
  return box;
}

/** A tileset's tiles. Click or drag to choose; only those in view are drawn. */
export function TileSheet(props: TileSheetProps): JSX.Element {
  const { editor, tileset, zoom, selected } = props;
  const layout = useMemo(() => sheetLayout(tileset), [tileset]);
  const frame = useRef<HTMLDivElement>(null), canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame), [scroll, setScroll] = useState({ x: 0, y: 0 });
  const [span, setSpan] = useState<{ from: Point; to: Point; dragging: boolean } | null>(null);

  const fitted = clamp(room.width / layout.columns, FITTED_TILE.least, FITTED_TILE.most);
  const width = Math.max(SMALLEST_TILE, Math.floor(fitted * zoom));
  const height = Math.max(SMALLEST_TILE, Math.round(width * layout.height / layout.width));
  const chosen = useMemo(() => boxOf(layout, selected), [layout, selected]);
  const outline = span?.dragging ? spanning(span.from, span.to) : chosen;

  useEffect(() =>
    effect(() => {
      const element = canvas.current!, context = element.getContext("2d")!;
      element.width = room.width * devicePixelRatio;
      element.height = room.height * devicePixelRatio;
      context.scale(devicePixelRatio, devicePixelRatio);
      const rows = Math.min(layout.rows, (scroll.y + room.height) / height);
      const columns = Math.min(layout.columns, (scroll.x + room.width) / width);
      for (let row = Math.floor(scroll.y / height); row < rows; row++) {
        for (let column = Math.floor(scroll.x / width); column < columns; column++) {
          const id = layout.idAt(column, row);
          if (id < 0) continue;
          const box = { x: column * width - scroll.x, y: row * height - scroll.y, width, height };
          drawTile(context, editor.map.images, tileset, id, box);
          drawMarks(context, tileset, id, box);
        }
      }
    }), [layout, room, scroll, width, height]);

  // Zooming keeps the middle of the view on the same tile.
  const lastWidth = useRef(width);
  useLayoutEffect(() => {
    const grown = width / lastWidth.current,
      middle = (at: number, size: number) => at && (at + size / 2) * grown - size / 2;
    lastWidth.current = width;
    frame.current!.scrollTo(middle(scroll.x, room.width), middle(scroll.y, room.height));
  }, [width]);

  useEffect(() => {
    if (chosen?.width !== 1 || chosen.height !== 1) return;
    frame.current!.querySelector(".chosen")?.scrollIntoView({
      block: "nearest",
      inline: "nearest",
    });
  }, [chosen?.x, chosen?.y]);

  const inSheet = (x: number, y: number) => ({
    x: clamp(Math.floor(x), 0, layout.columns - 1),
    y: clamp(Math.floor(y), 0, layout.rows - 1),
  });

  function placeAt(event: PointerEvent): Point {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return inSheet((event.clientX - left) / width, (event.clientY - top) / height);
  }

  function select(from: Point, to: Point): void {
    setSpan({ from, to, dragging: false });
    const box = spanning(from, to), ids = idsIn(layout, box);
    if (ids.some((id) => id >= 0)) props.onSelect(ids, box.width);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    if (!chosen) return select({ x: 0, y: 0 }, { x: 0, y: 0 });
    const last = event.shiftKey && span ? span : { from: inSheet(chosen.x, chosen.y), to: chosen };
    const to = inSheet(last.to.x + arrow.x, last.to.y + arrow.y);
    select(event.shiftKey ? last.from : to, to);
  }

  const pixels = (box: Rect) => ({
    left: `${box.x * width}px`,
    top: `${box.y * height}px`,
    width: `${box.width * width}px`,
    height: `${box.height * height}px`,
  });

  return (
    <div
      class="tile-sheet"
      ref={frame}
      role="group"
      aria-label={`Tiles of ${tileset.name}`}
      aria-description="Arrows choose a tile, and with Shift several."
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) =>
        setScroll({ x: currentTarget.scrollLeft, y: currentTarget.scrollTop })}
      onWheel={(event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        props.onZoom(2 ** (-clamp(event.deltaY, -30, 30) / 100));
      }}
    >
      <div
        class="sheet"
        style={pixels({ x: 0, y: 0, width: layout.columns, height: layout.rows })}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          const to = placeAt(event);
          setSpan({ from: event.shiftKey && span ? span.from : to, to, dragging: true });
        }}
        onPointerMove={(event) => span?.dragging && setSpan({ ...span, to: placeAt(event) })}
        onPointerUp={(event) => span?.dragging && select(span.from, placeAt(event))}
        onPointerCancel={() => setSpan(null)}
      >
        <canvas
          ref={canvas}
          style={{
            width: `${room.width}px`,
            height: `${room.height}px`,
            translate: `${scroll.x}px ${scroll.y}px`,
          }}
        />
        {outline && <div class="chosen" style={pixels(outline)} />}
      </div>
    </div>
  );
}

/** A dot for a tile that collides, and another for one that is animated. */
function drawMarks(
  context: CanvasRenderingContext2D,
  tileset: Tileset,
  id: number,
  box: Rect,
): void {
  const info = findById(tileset.tiles, id);
  if (!info) return;
  const colours = [
    (info.solid || info.collision.length > 0) && "#ff5c63",
    info.animation.length > 0 && "#ffd24a",
  ].filter((colour) => colour !== false);
  colours.forEach((colour, at) => {
    const x = box.x + box.width - 7 - at * 6, y = box.y + box.height - 7;
    context.fillStyle = "#000";
    context.fillRect(x, y, 6, 6);
    context.fillStyle = colour;
    context.fillRect(x + 1, y + 1, 4, 4);
  });
}
