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
}
