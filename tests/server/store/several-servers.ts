// What servers that share a database must do, on whichever database.
import { expect, it, onTestFinished } from "vitest";
import { runServer } from "../../../server/server.ts";
import type { Database } from "../../../server/store/database.ts";
import { createMap } from "../../../shared/mod.ts";
import { starterMap } from "../../../shared/starter/starter.ts";
import * as api from "../../../shared/sync/api.ts";
import { type Link, parseLink } from "../../../shared/sync/link.ts";
import { linkTo } from "../../../shared/sync/listing.ts";
import { open, paint, row, stateOf } from "../../support/live.ts";
import type { NewDatabase } from "./contract.ts";

export function severalServers(newDatabase: NewDatabase) {
  async function setUp(alter = (database: Database) => database) {
    const connect = await newDatabase(), key = "key";
    const start = async () => {
      const database = alter(await connect());
      const server = await runServer({ database, host: "127.0.0.1", port: 0, key, samples: false });
      onTestFinished(() => server.close());
      return `http://127.0.0.1:${server.port}`;
    };
    const [first, second] = await Promise.all([start(), start()]);
    const links = await createMap(first, { key, width: 6, height: 1 });
    const onSecond = (link: Link) => ({ ...link, server: second });
    const [edit, owner] = [links.edit, links.owner].map(parseLink);
    return { edit, owner, onSecond, access: { server: first, secret: key } };
  }

  it("shares edits, cursors and history", async () => {
    const { edit, onSecond } = await setUp();
    const ann = await open(edit), bo = await open(onSecond(edit));
    ann.setPresence({ name: "Ann", cursor: { x: 1, y: 0 } });
    bo.setPresence({ name: "Bo" });
    paint(ann, 0);
    paint(bo, 5);
    await expect.poll(() => [row(ann), row(bo)]).toEqual(["#....#", "#....#"]);
    await expect.poll(() => bo.teammates).toMatchObject([{ name: "Ann", cursor: { x: 1, y: 0 } }]);
    await expect.poll(async () => (await api.describe(edit)).present.length).toBe(2);
    await Promise.all([ann.saved(), bo.saved()]);
    expect((await api.addVersion(bo.link, "Both")).contributors).toEqual(["Ann", "Bo"]);
    ann.close();
    await expect.poll(() => bo.teammates).toEqual([]);
  });

  it("cuts off a replaced link on the other server", async () => {
    const { edit, owner, onSecond } = await setUp(), map = await open(onSecond(edit));
    await api.replaceLink(owner, "edit");
    await stateOf(map).toBe("refused");
  });

  it("passes a project's shared edit to a map on the other server", async () => {
    const { access, onSecond } = await setUp();
    const project = linkTo(await api.addProject(access, "Game"), access.server);
    const add = async () => linkTo(await api.addMap(project, starterMap()), access.server);
    const here = await open(await add()), there = await open(onSecond(await add()));
    here.records.terrains.update(here.terrains[0].id, { name: "Moss" });
    await expect.poll(() => there.terrains[0].name).toBe("Moss");
  });

  it("still shares edits and revocations when every hint is lost", async () => {
    const { edit, owner, onSecond } = await setUp((database) => ({
      run: (statements) => database.run(statements),
      close: () => database.close(),
      channel: { publish() {}, listen() {} },
    }));
    const ann = await open(edit), bo = await open(onSecond(edit));
    paint(ann, 2);
    await expect.poll(() => row(bo)).toBe("..#...");
    await api.replaceLink(owner, "edit");
    await stateOf(bo).toBe("refused");
  });
}
