import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Button } from "./button.tsx";
import { showCard } from "./toast.tsx";

export interface Progress {
  /** Aborted when the user cancels. */
  signal: AbortSignal;
  /** How much is done, from 0 to 1. Until it is called, the bar shows only that work goes on. */
  report(fraction: number): void;
}

/** Quicker work shows nothing. */
const DELAY_MS = 200;

/** Runs slow work with a bar and a Cancel button. Cancelling rejects at once, with an AbortError. */
export async function withProgress<Result>(
  title: string,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController(), done = signal<number | undefined>();
  let remove: (() => void) | undefined;
  const timer = setTimeout(() => {
    remove = showCard(<ProgressCard title={title} done={done} cancel={() => controller.abort()} />);
  }, DELAY_MS);
  const cancelled = new Promise<never>((_, reject) =>
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason))
  );
  try {
    const report = (fraction: number) => void (done.value = fraction);
    return await Promise.race([work({ signal: controller.signal, report }), cancelled]);
  } finally {
    clearTimeout(timer);
    remove?.();
  }
}

function ProgressCard(
  { title, done, cancel }: { title: string; done: Signal<number | undefined>; cancel(): void },
): JSX.Element {
  return (
    <div class="toast" role="status">
      <span>{title}</span>
      {done.value === undefined
        ? <progress key="endless" aria-label={title} />
        : <progress aria-label={title} value={done.value} />}
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}
