import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { findKey, findLink, parseLink } from "../shared/sync/link.ts";
import { attempt } from "./controls/toast.tsx";
import { startTooltips } from "./controls/tooltip.tsx";
import { address, navigate, thisServer } from "./pages/address.tsx";
import { MapPage } from "./pages/map/map-page.tsx";
import { FailurePage, LoadingPage } from "./pages/message-page.tsx";
import { recallKey, setKey } from "./pages/places.ts";
import { theme } from "./preferences.ts";

/** Loaded when first shown, so that opening a map does not wait for them. */
const lists = signal<typeof import("./pages/home/pages.tsx") | null>(null);

function Page(): JSX.Element {
  const link = findLink(address.value);
  try {
    if (link) parseLink(address.value);
  } catch (error) {
    return <FailurePage kind={link!.kind} error={error} />;
  }
  if (link?.kind === "map") return <MapPage key={`${link.id}#${link.secret}`} link={link} />;
  if (!lists.value) {
    attempt(async () => lists.value = await import("./pages/home/pages.tsx"));
    return <LoadingPage />;
  }
  const { HomePage, ProjectPage } = lists.value;
  return link ? <ProjectPage key={address.value} link={link} /> : <HomePage />;
}

function readAddress(): void {
  const key = findKey(location.href);
  if (key === null) return void (address.value = location.href);
  // The key opens every map, so it does not stay where it could be seen or passed on.
  setKey(key);
  navigate(`${thisServer()}/`, "replaceState");
}

recallKey();
readAddress();
addEventListener("popstate", readAddress);
effect(() => void (document.documentElement.dataset.theme = theme.value));
startTooltips();
render(<Page />, document.getElementById("app")!);
