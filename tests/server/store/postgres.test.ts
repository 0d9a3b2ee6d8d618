import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openPostgres } from "../../../server/store/postgres.ts";
import { connect } from "../../../shared/mod.ts";
import { startPostgres } from "../../support/postgres.ts";
import { lacks } from "../../support/programs.ts";
import { startServer } from "../../support/server.ts";
import { storeContract } from "./contract.ts";
import { severalServers } from "./several-servers.ts";

describe.skipIf(lacks("initdb"))("on PostgreSQL", () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.remove());

  async function newDatabase() {
    const url = await postgres.newDatabase();
    return () => openPostgres(url);
  }

  describe("the store", () => storeContract(newDatabase));
  describe("two servers", () => severalServers(newDatabase));

  test("a database that cannot be used is named, and its password is not", async () => {
    const url = `${await postgres.newDatabase()}_missing`.replace("grout@", "grout:hunter2@");
    const { message } = await startServer({ args: ["--database", url] }).catch((error) => error);
    expect(message).toMatch(/PostgreSQL database: .*_missing" does not exist/);
    expect(message).not.toContain("hunter2");
  });

  test("while the database is away nothing shows as saved, and all is saved once it returns", async () => {
    const server = await startServer({ args: ["--database", await postgres.newDatabase()] });
    onTestFinished(server.close);
    const { edit } = await server.createMap(), map = await connect(edit);
    onTestFinished(() => map.close());
    await postgres.crash();
    map.layers[0].paint([{ x: 1, y: 1 }], map.terrains[0]);
    await expect.poll(() => map.status).toEqual({
      state: "saving",
      reason: expect.stringMatching(/storage/),
    });
    expect((await fetch(`${server.url}/health`)).status).toBe(503);
    await postgres.start();
    await map.saved();
    map.close();
    await server.restart();
    const witness = await connect(edit);
    onTestFinished(() => witness.close());
    expect(witness.layers[0].terrainAt(1, 1)).toEqual(map.terrains[0]);
  });
});
