// A 1080p page in a Chromium with no GPU, whose frames do not wait for a screen.
import { launchChromium } from "../support/browser.ts";
import { bundled, hostPage } from "../support/canvas/host.ts";

let script: Promise<string> | undefined;

/** Runs `measure` in a browser of its own, on a filled map. */
export async function withMap(world, measure, args: string[] = []) {
  const browser = await launchChromium([
    "--disable-frame-rate-limit",
    "--disable-gpu-vsync",
    ...args,
  ]);
  try {
    script ??= bundled(new URL("canvas-page.ts", import.meta.url));
    const viewport = { width: 1920, height: 1080 };
    const { page, errors } = await hostPage(browser, await script, { viewport });
    await page.evaluate((world) => bench.join(world), world);
    const result = await measure(page, browser);
    if (errors.length > 0) throw errors[0];
    return result;
  } finally {
    await browser.close();
  }
}
