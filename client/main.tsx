import { effect } from "@preact/signals";
import { type JSX, render } from "preact";
import { findKey, findLink, parseLink } from "../shared/sync/link.ts";
import { startTooltips } from "./controls/tooltip.tsx";
import { fetchLater, fromLater } from "./from-later.tsx";
import { address, navigate, thisServer } from "./pages/address.tsx";
import { HomePage } from "./pages/home/home-page.tsx";
import { MapPage } from "./pages/map/map-page.tsx";
import { FailurePage } from "./pages/message-page.tsx";
import { recallKey, setKey } from "./pages/places.ts";
import { theme } from "./preferences.ts";

const ProjectPage = fromLater("ProjectPage");

function Page(): JSX.Element {
  const link = findLink(address.value);
  try {
    if (link) parseLink(address.value);
  } catch (error) {
    return <FailurePage kind={link!.kind} error={error} />;
  }
  if (link?.kind === "map") return <MapPage key={`${link.id}#${link.secret}`} link={link} />;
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
// Fetched once someone starts to work, so that dialogs still open if the server goes away.
for (const use of ["pointerup", "keyup"]) {
  addEventListener(use, fetchLater, { once: true });
}
startTooltips();
render(<Page />, document.getElementById("app")!);
