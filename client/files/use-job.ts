import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../shared/error.ts";

export interface JobState<Result> {
  result?: Result;
  failure?: string;
}

/** Runs work again whenever `inputs` change, cancelling the last run. Empty while it is running. */
export function useJob<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  inputs: unknown[],
): JobState<Result> {
  const [state, setState] = useState<JobState<Result> & { inputs?: unknown[] }>({});
  useEffect(() => {
    const controller = new AbortController(), { signal } = controller;
    work(signal).then((result) => ({ result }), (error) => ({ failure: messageOf(error) }))
      .then((outcome) => signal.aborted || setState({ ...outcome, inputs }));
    return () => controller.abort();
  }, inputs);
  return state.inputs?.every((input, at) => input === inputs[at]) ? state : {};
}
