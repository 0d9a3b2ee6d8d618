// Opening the home page of a server with 1,000 maps, in Chromium.
import { launchChromium, newPage } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { percentile, under } from "./measure.ts";

const MAPS = 1000;

/** Notes when the first frame with cards in it has been drawn, counted from the start of the visit. */
function noteFirstCards() {
  const look = () => {
    if (!document.querySelector(".card")) return requestAnimationFrame(look);
    setTimeout(() => globalThis.cardsShownAt = performance.now());
  };
  look();
}

export default async function () {
  const server = await startServer(), browser = await launchChromium();
  try {
    for (let nth = 0; nth < MAPS; nth++) await server.createMap({ name: `Level ${nth}` });
    // So that no map is in the server's memory.
    await server.restart();
    const times = [], errors = [];
    for (let run = 0; run <= 5; run++) {
      const page = await newPage(browser, errors);
      await page.addInitScript(noteFirstCards);
      // A new browser window keeps both cores busy for a while, which is not the page's doing.
      await page.waitForTimeout(1000);
      await page.goto(server.home);
      times.push(await (await page.waitForFunction(() => globalThis.cardsShownAt)).jsonValue());
      await page.context().close();
    }
    if (errors.length > 0) throw new Error(errors[0]);
    // The first visit waits for the server to bundle the client.
    const value = percentile(times.slice(1), 50);
    return [
      under(300, { what: "open the home page with 1,000 maps, nothing cached", value, unit: "ms" }),
    ];
  } finally {
    await browser.close();
    await server.close();
  }
}
