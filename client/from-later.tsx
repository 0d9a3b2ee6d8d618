// Shows components whose code is in later.ts, without making them part of what opening a map loads.
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { Empty } from "./controls/section.tsx";

type Later = typeof import("./later.ts");

const later = signal<Later | "failed" | undefined>(undefined);

export function fetchLater(): void {
  import("./later.ts").then((loaded) => later.value = loaded, () => later.value = "failed");
}

/** The component that later.ts exports under this name. It shows as soon as its code has come. */
export function fromLater<Name extends keyof Later>(name: Name): Later[Name] {
  const Waiting: FunctionComponent = (props) => {
    const loaded = later.value;
    if (loaded === "failed") return <Empty>Reload the page when the server is back.</Empty>;
    if (!loaded) return (fetchLater(), null);
    const Component = loaded[name] as FunctionComponent;
    return <Component {...props} />;
  };
  return Waiting as Later[Name];
}
