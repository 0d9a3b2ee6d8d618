const SLICE_MS = 25;

/** Long work awaits the returned function often, and so lets the event loop turn now and then. */
export function pacer(signal?: AbortSignal, sliceMs: number = SLICE_MS): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > sliceMs) {
      // Under Deno, a run of `setImmediate` would keep every socket waiting.
      await new Promise((resolve) => setTimeout(resolve));
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}
