// Starts Chromium, for tests and benchmarks alike.
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { findProgram } from "./programs.ts";

export function launchChromium(args: string[] = []) {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-gpu", ...args],
  });
}

/** A page in a profile of its own, as another person has. What goes wrong in it is put in `errors`. */
export async function newPage(
  browser: Browser,
  errors: string[],
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    // The browser reports each refused or failed request, which the page itself deals with.
    const isNetwork = /^(Failed to load resource|WebSocket connection to)/.test(message.text());
    if (message.type() === "error" && !isNetwork) errors.push(message.text());
  });
  return await context.newPage();
}
