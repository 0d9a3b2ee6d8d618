import { effect } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TileInfo, Tileset } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";
import { tilePicture } from "../../../shared/map/tile-geometry.ts";
import { drawTile } from "../../canvas/draw-tile.ts";
import { Button, IconButton } from "../../controls/button.tsx";
import { Dialog, DialogActions, openDialog } from "../../controls/dialog.tsx";
import { Segmented } from "../../controls/fields.tsx";
import { PairField } from "../../controls/pair-field.tsx";
import type { Editor } from "../../editor.ts";
import { SHAPES } from "../../panels/objects/shapes.ts";
import { handlesOf, hasArea, polygon, rectangle, type Shape, withHandleAt } from "./shapes.ts";

const STAGE_SIDE = 288;

interface Props {
  editor: Editor;
  tileset: Tileset;
  tile: TileInfo;
}

/** Lets the user draw a tile's collision shapes. Undefined if they cancel. */
export function askCollision(
  editor: Editor,
  tileset: Tileset,
  tile: TileInfo,
): Promise<Shape[] | undefined> {
  return openDialog<Shape[]>((close) => <CollisionDialog {...{ editor, tileset, tile, close }} />);
}

function CollisionDialog(
  { editor, tileset, tile, close }: Props & { close(shapes: Shape[]): void },
): JSX.Element {
  const { width, height } = tilePicture(tileset, tile.id) ??
    { width: tileset.tileWidth, height: tileset.tileHeight };
  const scale = STAGE_SIDE / Math.max(width, height);
  const stage = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const [shapes, setShapes] = useState(tile.collision);
  const [mode, setMode] = useState<"rectangle" | "polygon">("rectangle");
  /** The corners of the polygon being drawn. */
  const [corners, setCorners] = useState<Point[]>([]);
  const drag = useRef<{ at: number; shape: Shape; handle: number } | null>(null);
  const canvas = useRef<HTMLCanvasElement>(null), svg = useRef<SVGSVGElement>(null);

  useEffect(() =>
    effect(() => {
      const context = canvas.current!.getContext("2d")!;
      context.reset();
      drawTile(context, editor.map.images, tileset, tile.id, { x: 0, y: 0, ...stage });
    }), []);

  function pixelAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = svg.current!.getBoundingClientRect();
    const snap = (offset: number, size: number) =>
      Math.max(0, Math.min(size, Math.round(offset / scale)));
    return { x: snap(clientX - left, width), y: snap(clientY - top, height) };
  }

  const finished = () =>
    [...shapes, ...corners.length > 0 ? [polygon(corners)] : []].filter(hasArea);
  function finish(): void {
    drag.current = null;
    setShapes(finished());
    setCorners([]);
  }

  function press(event: PointerEvent): void {
    const point = pixelAt(event),
      near = (other: Point) => Math.hypot(other.x - point.x, other.y - point.y) * scale < 8;
    svg.current!.setPointerCapture(event.pointerId);
    if (corners.length > 0) return near(corners[0]) ? finish() : setCorners([...corners, point]);
    const at = shapes.findLastIndex((shape) => handlesOf(shape).some(near));
    if (at >= 0) {
      drag.current = { at, shape: shapes[at], handle: handlesOf(shapes[at]).findIndex(near) };
    } else if (mode === "polygon") {
      setCorners([point]);
    } else {
      drag.current = { at: shapes.length, shape: rectangle(point, point), handle: 2 };
      setShapes([...shapes, drag.current.shape]);
    }
  }

  function move(event: PointerEvent): void {
    if (!drag.current) return;
    const { at, shape, handle } = drag.current;
    setShapes(shapes.toSpliced(at, 1, withHandleAt(shape, handle, pixelAt(event))));
  }

  const change = (at: number, changes: Partial<Shape>) =>
    setShapes(shapes.with(at, { ...shapes[at], ...changes }));
  const dot = ({ x, y }: Point, key: number) => (
    <circle key={key} class="handle" cx={x} cy={y} r={4.5 / scale} />
  );

  return (
    <Dialog
      title={`Collision of tile ${tile.id}`}
      class="collision"
      onSubmit={() => close(finished())}
      actions={<DialogActions label="Save" />}
    >
      <div class="collision-stage">
        <canvas ref={canvas} {...stage} />
        <svg
          ref={svg}
          {...stage}
          viewBox={`0 0 ${width} ${height}`}
          role="img"
          aria-label="The tile and its shapes"
          onPointerDown={press}
          onPointerMove={move}
          onPointerUp={() => drag.current && finish()}
        >
          {shapes.map((shape, at) => <Outline key={at} shape={shape} />)}
          <polyline points={pointList(corners)} />
          {[...shapes.flatMap(handlesOf), ...corners].map(dot)}
        </svg>
      </div>
      <div class="stack grow">
        <div class="row">
          <Segmented
            bare
            label="Shape to draw"
            value={mode}
            options={[{ value: "rectangle", label: "Rectangle" }, {
              value: "polygon",
              label: "Polygon",
            }]}
            onCommit={(mode) => (finish(), setMode(mode))}
          />
        </div>
        <p class="muted">
          {mode === "rectangle" ? "Drag on the tile." : "Click each corner, then the first again."}
          {" "}
          Drag a dot to adjust it.
        </p>
        <Button
          onClick={() => setShapes([...shapes, rectangle({ x: 0, y: 0 }, { x: width, y: height })])}
        >
          Cover the whole tile
        </Button>
        {shapes.map((shape, at) => (
          <div key={at} class="stack" role="group" aria-label={`Shape ${at + 1}`}>
            <div class="row">
              <strong class="grow">{SHAPES[shape.shape].title}</strong>
              <IconButton
                icon={Trash2}
                label="Remove"
                onClick={() =>
                  setShapes(shapes.toSpliced(at, 1))}
              />
            </div>
            <PairField
              label="Position"
              kind="place"
              record={shape}
              keys={["x", "y"]}
              onCommit={(to) =>
                change(at, to)}
            />
            {shape.points.length === 0 && (
              <PairField
                label="Size"
                kind="size"
                min={1}
                record={shape}
                keys={["width", "height"]}
                onCommit={(to) => change(at, to)}
              />
            )}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function pointList(points: readonly Point[]): string {
  return points.map(({ x, y }) => `${x},${y}`).join(" ");
}

function Outline(
  { shape: { shape, x, y, width, height, rotation, points } }: { shape: Shape },
): JSX.Element {
  return (
    <g transform={`translate(${x} ${y}) rotate(${rotation})`}>
      {shape === "rectangle" && <rect width={width} height={height} />}
      {shape === "ellipse" && (
        <ellipse cx={width / 2} cy={height / 2} rx={width / 2} ry={height / 2} />
      )}
      {shape === "polygon" && <polygon points={pointList(points)} />}
      {shape === "polyline" && <polyline points={pointList(points)} />}
    </g>
  );
}
