// The programs that tests run, and where to find them.
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

const POSTGRES_ON_DEBIAN = "/usr/lib/postgresql";
const postgresFolders = existsSync(POSTGRES_ON_DEBIAN)
  ? readdirSync(POSTGRES_ON_DEBIAN).map((version) => join(POSTGRES_ON_DEBIAN, version, "bin"))
  : [];

export const PROGRAMS = {
  chromium: {
    suites: "the browser tests",
    debian: "chromium",
    names: ["chromium", "chromium-browser", "google-chrome", "Google Chrome", "chrome.exe"],
    folders: [
      "/Applications/Google Chrome.app/Contents/MacOS",
      "C:\\Program Files\\Google\\Chrome\\Application",
    ],
  },
  tiled: { suites: "loading exports in Tiled", debian: "tiled", names: ["tiled"], folders: [] },
  tmxrasterizer: {
    suites: "comparing pictures with Tiled's",
    debian: "tiled",
    names: ["tmxrasterizer"],
    folders: [],
  },
  cc: { suites: "the C loader", debian: "build-essential", names: ["cc"], folders: [] },
  initdb: {
    suites: "the PostgreSQL store",
    debian: "postgresql",
    names: ["initdb"],
    folders: postgresFolders,
  },
  nginx: {
    suites: "serving behind a proxy",
    debian: "nginx-light",
    names: ["nginx"],
    folders: ["/usr/sbin"],
  },
  npm: { suites: "installing", debian: "npm", names: ["npm"], folders: [] },
  git: { suites: "installing from git", debian: "git", names: ["git"], folders: [] },
};

/** A program's path, or undefined. A setting such as GROUT_CHROMIUM comes before the PATH. */
export function findProgram(program: keyof typeof PROGRAMS) {
  const { names, folders } = PROGRAMS[program];
  const places = [...(Deno.env.get("PATH") ?? "").split(delimiter), ...folders];
  return Deno.env.get(`GROUT_${program.toUpperCase()}`) ??
    names.flatMap((name) => places.map((place) => join(place, name))).find(existsSync);
}

/** For `describe.skipIf`. The test command reports what was skipped. */
export function lacks(...programs: (keyof typeof PROGRAMS)[]) {
  return programs.some((program) => !findProgram(program));
}
