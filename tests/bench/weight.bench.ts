// How much script and style a browser fetches before it shows a map.
import { drawn, launchChromium, newPage } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { under } from "./measure.ts";

export default async function () {
  const server = await startServer(), browser = await launchChromium();
  try {
    const page = await newPage(browser, []);
    await page.goto((await server.createMap()).edit);
    await drawn(page);
    const bytes = await page.evaluate(() =>
      performance.getEntriesByType("resource").filter(({ name }) => /\.(js|css)$/.test(name))
        .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)
    );
    const what = "compressed script and style to open a map";
    return [under(150, { what, value: bytes / 1000, unit: "kB" })];
  } finally {
    await browser.close();
    await server.close();
  }
}
