// Bundles a script for Chromium, and opens it on a page that has the canvas's styles.
import { fileURLToPath } from "node:url";

const pathOf = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export async function bundled(entry: URL) {
  const args = ["bundle", "--quiet", "--platform=browser", "--format=iife", fileURLToPath(entry)];
  const command = new Deno.Command(Deno.execPath(), { args, stderr: "inherit" });
  const { success, stdout } = await command.output();
  if (!success) throw new Error(`${entry} could not be bundled.`);
  return new TextDecoder().decode(stdout);
}

const PAGE = `<body style="margin: 0; font-family: sans-serif">
  <main style="height: 100vh"></main>
  <aside style="position: fixed; right: 0; bottom: 0; width: 200px"></aside>`;

/** `errors` gathers whatever the page throws. */
export async function hostPage(browser, script: string, options = {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.setContent(PAGE);
  for (const sheet of ["tokens", "canvas"]) {
    await page.addStyleTag({ path: pathOf(`../../../static/styles/${sheet}.css`) });
  }
  await page.addScriptTag({ content: script });
  return { page, errors };
}
