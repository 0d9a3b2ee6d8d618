import type { JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { GroutError } from "../../../shared/error.ts";
import { thumbnail } from "../../../shared/sync/api.ts";
import { linkTo, type Summary } from "../../../shared/sync/listing.ts";
import { thisServer } from "../address.tsx";

/** Whether an element is on screen, or nearly. */
export function useInView(ref: RefObject<Element | null>): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setInView(entries.at(-1)!.isIntersecting),
      { rootMargin: "200px" },
    );
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
  return inView;
}

/** Fetched once it is in view, and again when the map has changed. */
export function Thumbnail({ map }: { map: Summary }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null), inView = useInView(canvas), drawn = useRef(-1);

  async function draw(element: HTMLCanvasElement): Promise<void> {
    const png = await thumbnail(linkTo(map, thisServer()));
    const picture = await createImageBitmap(new Blob([png as Uint8Array<ArrayBuffer>]));
    Object.assign(element, { width: picture.width, height: picture.height });
    element.getContext("2d")!.drawImage(picture, 0, 0);
    element.dataset.drawn = "";
  }

  useEffect(() => {
    if (!inView || drawn.current === map.changed) return;
    drawn.current = map.changed;
    draw(canvas.current!).catch((error) => {
      // The card does without its picture; the page itself says when the server is away.
      if (!(error instanceof GroutError)) throw error;
      drawn.current = -1;
    });
  }, [inView, map]);

  return <canvas ref={canvas} width={1} height={1} aria-hidden="true" />;
}
