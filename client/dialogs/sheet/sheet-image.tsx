import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ImageStore } from "../../../shared/map/image-store.ts";
import type { ImageRef } from "../../../shared/map/records/fields.ts";
import { bandHeight, rowsOf } from "../../../shared/picture/pixels.ts";
import { ImageCache, imageData } from "../../canvas/image-cache.ts";

/** A whole image, stretched over its parent. A large one appears a band of rows each frame. */
export function SheetImage(
  { images, image }: { images: ImageStore; image: ImageRef },
): JSX.Element {
  const holder = useRef<HTMLDivElement>(null), { width, height } = image, rows = bandHeight(image);
  useEffect(() =>
    effect(() => {
      const pixels = ImageCache.watched(images).pixels(image);
      let frame = 0;
      const drawFrom = (canvas: Element | null, top: number) => {
        if (!(canvas instanceof HTMLCanvasElement)) return;
        const context = canvas.getContext("2d")!;
        context.reset();
        if (pixels && top < pixels.height) {
          context.putImageData(imageData(rowsOf(pixels, top, rows)), 0, 0);
        }
        frame = requestAnimationFrame(() => drawFrom(canvas.nextElementSibling, top + rows));
      };
      drawFrom(holder.current!.firstElementChild, 0);
      return () => cancelAnimationFrame(frame);
    }), [images, image]);

  return (
    <div ref={holder}>
      {Array.from({ length: Math.ceil(height / rows) }, (_, nth) => {
        const own = Math.min(rows, height - nth * rows);
        const style = { display: "block", width: "100%", height: `${own / height * 100}%` };
        return <canvas key={nth} width={width} height={own} style={style} />;
      })}
    </div>
  );
}
