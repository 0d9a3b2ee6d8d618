import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ImageStore } from "../../shared/map/image-store.ts";
import type { Rect } from "../../shared/map/rect.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import { rasterizeWith } from "../../shared/picture/rasterize.ts";
import { ImageCache, imageData } from "./image-cache.ts";

interface Props {
  map: Snapshot;
  images: ImageStore;
  /** In CSS pixels. The picture is as large as fits. */
  width: number;
  height: number;
  /** The part of the picture to show, if not the map's bounds. */
  box?: Rect;
  /** What it shows, for those who cannot see it. Without this it is decoration. */
  label?: string;
}

/** A small picture of any map. It is drawn again when `map` is another object. */
export function MapPicture({ map, images, width, height, box, label }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() =>
    effect(() => {
      const { load } = ImageCache.watched(images), replaced = new AbortController();
      const within = { width: width * devicePixelRatio, height: height * devicePixelRatio };
      const { signal } = replaced, target = canvas.current!;
      rasterizeWith(map, load, { box, within, signal, icons: true }).then((pixels) => {
        if (signal.aborted) return;
        target.width = pixels.width, target.height = pixels.height;
        target.getContext("2d")!.putImageData(imageData(pixels), 0, 0);
      }, (error) => signal.aborted || reportError(error));
      return () => replaced.abort();
    }), [map, images, width, height, box]);
  const name = label ? { role: "img" as const, "aria-label": label } : { "aria-hidden": true };
  const style = { width: `${width}px`, height: `${height}px` };
  return <canvas ref={canvas} class="map-picture" style={style} {...name} />;
}
