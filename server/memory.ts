import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const QUIET_MS = 3000;
const M_TRIM_THRESHOLD = -1, M_MMAP_THRESHOLD = -3;

/** glibc keeps freed memory unless it is asked, and by default up to 64 MB a thread even then. */
const glibc = !Deno.build.target.endsWith("linux-gnu") ? undefined : Deno.dlopen("libc.so.6", {
  malloc_trim: { parameters: ["usize"], result: "i32" },
  mallopt: { parameters: ["i32", "i32"], result: "i32" },
}).symbols;
glibc?.mallopt(M_TRIM_THRESHOLD, 2 << 20);
glibc?.mallopt(M_MMAP_THRESHOLD, 1 << 20);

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
  glibc?.malloc_trim(0n);
}
