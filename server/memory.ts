import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const QUIET_MS = 3000;

let timer: ReturnType<typeof setTimeout> | undefined;

/**
 * Gives back what this thread no longer uses, once there has been no call for a while. Left alone,
 * V8 collects only when it allocates, which an idle server does not.
 */
export function releaseMemorySoon(isIdle: () => boolean = () => true): void {
  clearTimeout(timer);
  timer = setTimeout(() => isIdle() && release(), QUIET_MS);
  Deno.unrefTimer(+timer);
}

function release(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")({ type: "major", flavor: "last-resort" });
  if (Deno.build.os !== "linux") return;
  // glibc keeps freed pages that lie between used ones, unless it is asked.
  const libc = Deno.dlopen("libc.so.6", { malloc_trim: { parameters: ["usize"], result: "i32" } });
  libc.symbols.malloc_trim(0n);
  libc.close();
}
