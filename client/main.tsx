import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { findKey, findLink, parseLink } from "../shared/sync/link.ts";
import { attempt } from "./controls/toast.tsx";
import { startTooltips } from "./controls/tooltip.tsx";
import { address, navigate, thisServer } from "./pages/address.tsx";

import { FailurePage, LoadingPage } from "./pages/message-page.tsx";
import { recallKey, setKey } from "./pages/places.ts";
import { theme } from "./preferences.ts";

/** Undefined until the module has arrived. Asking starts it loading. */
function onDemand<Module>(load: () => Promise<Module>): () => Module | undefined {
  const loaded = signal<Module | undefined>();
  return () => {
    if (!loaded.value) attempt(async () => loaded.value = await load());
    return loaded.value;
  };
}

// Neither a map nor a list of maps waits for the other's code.
const mapPages = onDemand(() => import("./pages/map/map-page.tsx"));
const listPages = onDemand(() => import("./pages/home/pages.tsx"));

function Page(): JSX.Element {
  const link = findLink(address.value);
  try {
    if (link) parseLink(address.value);
  } catch (error) {
    return <FailurePage kind={link!.kind} error={error} />;
  }
  if (link?.kind === "map") {
    const pages = mapPages();
    return pages
      ? <pages.MapPage key={`${link.id}#${link.secret}`} link={link} />
      : <LoadingPage />;
  }
  const pages = listPages();
  if (!pages) return <LoadingPage />;
  return link ? <pages.ProjectPage key={address.value} link={link} /> : <pages.HomePage />;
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
