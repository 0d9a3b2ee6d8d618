import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

import { describe, expect, it, onTestFinished } from "vitest";
import { dragCells, drawn, press, statusIs, useBrowser } from "../../support/browser.ts";
import { freePort } from "../../support/free-port.ts";
import { lacks } from "../../support/programs.ts";
import { startServer } from "../../support/server.ts";

const PREFIX = "/tools/grout";
const referers: string[] = [];

/** Passes on what lies under PREFIX, websockets too, to the port `target`. */
async function startProxy(target: number) {
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith(`${PREFIX}/`)) return answer.writeHead(404).end();
    if (asked.headers.referer) referers.push(asked.headers.referer);
    const { method, headers } = asked, path = asked.url.slice(PREFIX.length);
    const passed = request({ host: "127.0.0.1", port: target, path, method, headers });
    passed.on("response", (got) => got.pipe(answer.writeHead(got.statusCode, got.headers)));
    asked.pipe(passed.on("error", () => answer.destroy()));
  }).on("upgrade", ({ url, headers }, socket) => {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const passed = connect(target, "127.0.0.1").on("error", () => socket.destroy());
    passed.write(`GET ${url.slice(PREFIX.length)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.on("error", () => passed.destroy()).pipe(passed).pipe(socket);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  return proxy.address().port;
}

describe.skipIf(lacks("chromium"))("the editor as teams host it", () => {
  const { visit } = useBrowser([
    "--host-resolver-rules=MAP studio.test 127.0.0.1",
    "--no-proxy-server",
  ]);

  it("works on plain http under a sub-path, shares that address and sends no Referer", async () => {
    const port = freePort(), address = `http://studio.test:${await startProxy(port)}${PREFIX}`;
    const server = await startServer({ args: ["--port", `${port}`, "--public-url", address] });
    onTestFinished(() => server.close());
    const page = await visit(`${address}/#key=${encodeURIComponent(server.key)}`);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.getByRole("link", { name: "Willow Brook" }).click();
    await drawn(page);
    await dragCells(page, [1, 8], [30, 8]);
    await statusIs(page, "Saved");
    await press(page, "Share");
    await press(page, "Copy the edit link");
    await page.getByText("Edit link copied.").waitFor();
    expect(await page.getByRole("textbox", { name: "Edit link" }).inputValue()).toContain(
      `${address}/?map=`,
    );
    expect(await page.getByText("only work on this machine").count()).toBe(0);
    expect(referers).toEqual([]);
  });
});
