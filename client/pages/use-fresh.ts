import { useLayoutEffect, useRef, useState } from "preact/hooks";

const REFRESH_MS = 5000;

export interface Fresh<Value> {
  /** The last answer, which stays while later requests fail. */
  value?: Value;
  error?: unknown;
  refresh(): Promise<void>;
}

/** Asks the server now, and again every few seconds while the page is in view. */
export function useFresh<Value>(
  ask: () => Promise<Value>,
  inputs: readonly unknown[],
): Fresh<Value> {
  const [answer, setAnswer] = useState<{ value?: Value; error?: unknown }>({});
  const asked = useRef(0), shown = useRef(0);

  async function refresh(): Promise<void> {
    const turn = ++asked.current;
    const result = await ask().then(
      (value) => ({ value, error: undefined }),
      (error) => ({ error }),
    );
    if (turn < shown.current) return;
    shown.current = turn;
    setAnswer((old) => ({ ...old, ...result }));
  }

  useLayoutEffect(() => {
    const whenSeen = () => document.hidden || refresh(), timer = setInterval(whenSeen, REFRESH_MS);
    refresh();
    document.addEventListener("visibilitychange", whenSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", whenSeen);
    };
  }, inputs);

  return { ...answer, refresh };
}
