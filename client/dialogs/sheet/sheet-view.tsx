// A sheet with its grid, on which to drag a box or click a tile.
import { ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { tilesInPixels } from "../../../shared/autotile/recognition/cuts.ts";
import type { ImageStore } from "../../../shared/map/image-store.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import type { Point, Rect } from "../../../shared/map/rect.ts";
import { type Cut, cutGrid } from "../../../shared/map/tile-geometry.ts";
import { IconButton } from "../../controls/button.tsx";
import { attempt } from "../../controls/toast.tsx";
import { SheetImage } from "./sheet-image.tsx";

export interface Mark {
  /** In tiles. */
  tiles: Rect;
  kind: "chosen" | "kept" | "found";
}

interface Props {
  images: ImageStore;
  /** It has an image. */
  tileset: Tileset;
  marks: readonly Mark[];
  /** The room for it, in CSS pixels. */
  width: number;
  height: number;
  onTile(column: number, row: number): unknown;
  /** A box that was dragged earlier, in the sheet's pixels. */
  box?: Rect | null;
  /** The box is in the sheet's pixels. */
  onBox?(box: Rect): unknown;
  /** The caption. */
  children: ComponentChildren;
}

/** A press that moves fewer screen pixels than this is a click. */
const DRAG = 5;
const STEPS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function gridPath(cut: Cut, columns: number, rows: number): string {
  const all = tilesInPixels(cut, { x: 0, y: 0, width: columns, height: rows });
  const sides = (count: number, start: number, tile: number, spacing: number) =>
    new Set(
      Array.from({ length: count }, (_, nth) => start + nth * (tile + spacing))
        .flatMap((at) => [at, at + tile]),
    ).values();
  return [
    ...sides(columns, all.x, cut.tileWidth, cut.spacingX).map((x) =>
      `M${x} ${all.y}v${all.height}`
    ),
    ...sides(rows, all.y, cut.tileHeight, cut.spacingY).map((y) => `M${all.x} ${y}h${all.width}`),
  ].join("");
}

function boxBetween(a: Point, b: Point): Rect {
  const x = Math.round(Math.min(a.x, b.x)), y = Math.round(Math.min(a.y, b.y));
  const width = Math.round(Math.max(a.x, b.x)) - x, height = Math.round(Math.max(a.y, b.y)) - y;
  return { x, y, width, height };
}

export function SheetView(props: Props): JSX.Element {
  const { images, tileset, marks, onTile, onBox } = props, image = tileset.image!;
  const stage = useRef<HTMLDivElement>(null), [zoom, setZoom] = useState(1);
  const scroller = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<{ from: Point; to: Point } | null>(null);
  const [cursor, setCursor] = useState<Point>({ x: 0, y: 0 });

  const box = drag && onBox ? boxBetween(drag.from, drag.to) : props.box;
  const { columns, rows } = cutGrid(tileset, image);
  // A tall sheet scrolls sooner than show narrower tiles. Dragging a box needs more of it in view.
  const narrowest = onBox ? 16 : 32;
  const snug = Math.min(
    props.width / image.width,
    Math.max(narrowest / tileset.tileWidth, props.height / image.height),
  );
  const scale = zoom * (snug >= 2 ? Math.min(8, Math.floor(snug)) : snug);
  const size = { width: `${image.width * scale}px`, height: `${image.height * scale}px` };

  const chosen = marks.find(({ kind }) => kind === "chosen")?.tiles;
  useEffect(() => {
    if (!chosen) return;
    const { y, height } = tilesInPixels(tileset, chosen), view = scroller.current!;
    const room = view.scrollTop + view.clientHeight - y * scale;
    const isInView = y * scale >= view.scrollTop && room > tileset.tileHeight * scale;
    if (!isInView) {
      view.scrollTop = Math.min(y * scale, (y + height / 2) * scale - view.clientHeight / 2);
    }
  }, [chosen?.y, scale]);

  function pointOf(event: PointerEvent): Point {
    const { left, top } = stage.current!.getBoundingClientRect();
    const within = (at: number, length: number) => Math.max(0, Math.min(length, at / scale));
    return {
      x: within(event.clientX - left, image.width),
      y: within(event.clientY - top, image.height),
    };
  }

  function pick({ x, y }: Point): void {
    if (x < 0 || y < 0 || x >= columns || y >= rows) return;
    setCursor({ x, y });
    attempt(() => onTile(x, y));
  }

  function release(event: PointerEvent): void {
    if (!drag) return;
    setDrag(null);
    const to = pointOf(event), dragged = boxBetween(drag.from, to);
    if (onBox && Math.min(dragged.width, dragged.height) * scale >= DRAG) {
      attempt(() => onBox(dragged));
    } else {
      pick({
        x: Math.floor((to.x - tileset.originX) / (tileset.tileWidth + tileset.spacingX)),
        y: Math.floor((to.y - tileset.originY) / (tileset.tileHeight + tileset.spacingY)),
      });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step) {
      const within = (at: number, count: number) => Math.max(0, Math.min(count - 1, at));
      setCursor({ x: within(cursor.x + step.x, columns), y: within(cursor.y + step.y, rows) });
    } else if (event.key === "Enter" || event.key === " ") pick(cursor);
    else return;
    event.preventDefault();
  }

  return (
    <div class="sheet-view">
      <div ref={scroller} class="sheet-scroll" style={{ height: `${props.height + 18}px` }}>
        <div
          ref={stage}
          class="sheet-stage"
          style={size}
          role="group"
          aria-label="Sheet"
          tabIndex={0}
          onKeyDown={onKeyDown}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            setDrag({ from: pointOf(event), to: pointOf(event) });
          }}
          onPointerMove={(event) => drag && setDrag({ ...drag, to: pointOf(event) })}
          onPointerUp={release}
          onPointerCancel={() => setDrag(null)}
        >
          <SheetImage images={images} image={image} />
          <svg viewBox={`0 0 ${image.width} ${image.height}`} aria-hidden="true">
            {tileset.tileWidth * scale >= 6 && (
              <path class="grid" d={gridPath(tileset, columns, rows)} />
            )}
            {marks.map(({ tiles, kind }, nth) => (
              <rect key={nth} class={kind} {...tilesInPixels(tileset, tiles)} />
            ))}
            <rect class="cursor" {...tilesInPixels(tileset, { ...cursor, width: 1, height: 1 })} />
            {box && <rect class="dragged" {...box} />}
          </svg>
        </div>
      </div>
      <div class="row">
        <span class="muted grow">{props.children}</span>
        <IconButton
          icon={ZoomOut}
          label="Shrink the sheet"
          disabled={zoom <= 0.25}
          onClick={() => setZoom(zoom / 2)}
        />
        <IconButton
          icon={ZoomIn}
          label="Enlarge the sheet"
          disabled={scale >= 8}
          onClick={() => setZoom(zoom * 2)}
        />
      </div>
    </div>
  );
}
