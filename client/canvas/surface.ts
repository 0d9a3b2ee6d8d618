import { effect, type Signal, signal } from "@preact/signals";

export interface Theme {
  /** Round the map, under it, and of its grid and edge. */
  stage: string;
  sheet: string;
  line: string;
  accent: string;
  font: string;
}

export interface SurfaceSize {
  /** In CSS pixels. */
  width: number;
  height: number;
  /** Device pixels in a CSS pixel. */
  density: number;
}

/**
 * A canvas that fills its parent at the screen's own density. It is drawn at most once a frame, and
 * only when asked or when a signal that the last drawing read has changed.
 */
export class Surface {
  readonly context: CanvasRenderingContext2D;
  readonly size: Signal<SurfaceSize> = signal({ width: 0, height: 0, density: 1 });
  readonly theme: Signal<Theme>;
  readonly #draw: (time: number) => void;
  readonly #closed = new AbortController();
  #stopWatching = (): void => {};
  #frame = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(canvas: HTMLCanvasElement, draw: (time: number) => void) {
    this.context = canvas.getContext("2d", { alpha: false })!;
    this.#draw = draw;
    this.theme = signal(readTheme(canvas));
    const options = { signal: this.#closed.signal }, frame = canvas.parentElement!;

    const measure = () => {
      const { clientWidth: width, clientHeight: height } = frame, last = this.size.peek();
      if (width === last.width && height === last.height && devicePixelRatio === last.density) {
        return;
      }
      this.size.value = { width, height, density: devicePixelRatio };
    };
    const watchDensity = () => {
      measure();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
        .addEventListener("change", watchDensity, { ...options, once: true });
    };
    const resizes = new ResizeObserver(measure);
    resizes.observe(frame);
    watchDensity();

    const restyle = () => this.theme.value = readTheme(canvas);
    const themes = new MutationObserver(restyle);
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle, options);
    options.signal.addEventListener("abort", () => (resizes.disconnect(), themes.disconnect()));
    this.redraw();
  }

  readonly redraw = (): void => {
    if (!this.#closed.signal.aborted) this.#frame ||= requestAnimationFrame(this.#run);
  };

  /** Holds until the next drawing. */
  redrawIn(milliseconds: number): void {
    if (milliseconds < Infinity) this.#timer = setTimeout(this.redraw, Math.min(milliseconds, 1e9));
  }

  dispose(): void {
    this.#closed.abort();
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#stopWatching();
  }

  readonly #run = (time: number): void => {
    this.#frame = 0;
    clearTimeout(this.#timer);
    this.#stopWatching();
    let drawn = false;
    this.#stopWatching = effect(() => {
      if (drawn) return this.redraw();
      drawn = true;
      // A failure must not end the watching, or the canvas would never be drawn again.
      guarded(() => this.#resize() && this.#draw(time));
    });
  };

  /** Returns whether there is any room. */
  #resize(): boolean {
    const { width, height, density } = this.size.value, { canvas } = this.context;
    const across = Math.ceil(width * density), down = Math.ceil(height * density);
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    canvas.style.width = `${across / density}px`;
    canvas.style.height = `${down / density}px`;
    this.context.resetTransform();
    return across > 0 && down > 0;
  }
}

/** Reports a failure, and carries on. */
export function guarded(draw: () => unknown): void {
  try {
    draw();
  } catch (error) {
    reportError(error);
  }
}

/** The style sheet gives the canvas these colours, as only a real property resolves a theme. */
function readTheme(canvas: HTMLCanvasElement): Theme {
  const { backgroundColor, borderTopColor, color, outlineColor, fontFamily } = getComputedStyle(
    canvas,
  );
  return {
    stage: backgroundColor,
    sheet: borderTopColor,
    line: color,
    accent: outlineColor,
    font: fontFamily,
  };
}
