import type { Camera } from "../canvas/camera.ts";
import { screenPoint } from "./pointer-input.ts";

const PIXELS_A_LINE = 40;
/** Events closer together than this come from one movement of one device. */
const SAME_MOVEMENT_MS = 250;

/** A mouse's wheel turns in large notches, one way. Browsers do not say which device it was. */
function looksLikeTrackpad(event: WheelEvent & { wheelDeltaY?: number }): boolean {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return false;
  const isNotch = !!event.wheelDeltaY && event.wheelDeltaY % 120 === 0;
  return event.deltaX !== 0 || (!isNotch && Math.abs(event.deltaY) < PIXELS_A_LINE);
}

/** A wheel zooms about the pointer. Two fingers on a trackpad pan, and a pinch zooms. */
export function attachWheel(camera: Camera, element: HTMLElement, signal: AbortSignal): void {
  let lastTime = -Infinity, isTrackpad = false;
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.timeStamp - lastTime > SAME_MOVEMENT_MS) isTrackpad = looksLikeTrackpad(event);
    lastTime = event.timeStamp;
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    const dx = event.deltaX * scale, dy = event.deltaY * scale, at = screenPoint(element, event);
    // Browsers report a pinch as a wheel with Ctrl held.
    if (isTrackpad && (event.ctrlKey || event.metaKey)) camera.zoomAbout(at, Math.exp(-dy / 100));
    else if (isTrackpad) camera.panBy(-dx, -dy);
    else if (event.shiftKey) camera.panBy(-(dx || dy), 0);
    else if (dy !== 0) camera.zoomStep(dy < 0 ? 1 : -1, at);
  }, { signal, passive: false });

  // Safari reports a trackpad's pinch in events of its own. A touch screen's arrives as pointers.
  let lastScale = 1;
  for (const type of ["gesturestart", "gesturechange"]) {
    element.addEventListener(type, (event) => {
      event.preventDefault();
      const pinch = event as MouseEvent & { scale: number };
      if (type === "gesturechange" && navigator.maxTouchPoints === 0) {
        camera.zoomAbout(screenPoint(element, pinch), pinch.scale / lastScale);
      }
      lastScale = pinch.scale;
    }, { signal });
  }
}
