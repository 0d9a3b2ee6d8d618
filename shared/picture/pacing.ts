let sliceMs = 25;

/** Sets how long this program's long work may go on before it lets anything else in. */
export function setSliceMs(ms: number): void {
  sliceMs = ms;
}

/** Long work awaits the returned function often, and so lets the event loop turn now and then. */
export function pacer(signal?: AbortSignal): () => Promise<void> {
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
