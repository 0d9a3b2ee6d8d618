// What a store must do, on whichever database.
import { expect, it, onTestFinished } from "vitest";
import type { Database } from "../../../server/store/database.ts";
import { SCHEMA_NUMBER } from "../../../server/store/migrations.ts";
import { Store } from "../../../server/store/store.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { joinParts } from "../../../shared/sync/parts.ts";
import { seededRandom } from "../../support/random.ts";

/** Makes an empty database, and returns a function that opens a connection to it. */
export type NewDatabase = () => Promise<() => Promise<Database>>;

const bytes = (...values: number[]) => Uint8Array.from(values);
const plain = (updates: Uint8Array[]) => updates.map((update) => [...update]);
const content = (name = "Cave", hashes: string[] = []) => ({
  name,
  state: bytes(1),
  hashes,
  images: new Map(hashes.map((hash) => [hash, bytes(9, 9)])),
});
const edit = { name: null, contributors: [] };
const version = { state: bytes(7), hashes: [], seq: 1, name: "", reason: "" };

export function storeContract(newDatabase: NewDatabase) {
  async function setUp() {
    const connect = await newDatabase();
    const another = async () => {
      const database = await connect(), store = await Store.open(database);
      onTestFinished(() => store.close());
      return { store, database };
    };
    const { store, database } = await another(), map = await store.create("map", null, content());
    return { connect, another, store, database, map, id: map.id };
  }

  it("keeps a new document with three different secrets and a first version", async () => {
    const { another, map, id } = await setUp(), { store } = await another();
    expect(await store.documents.all()).toEqual([map]);
    expect(map).toMatchObject({ kind: "map", name: "Cave", trashed: null, seq: 1, versioned: 1 });
    expect(new Set(Object.values(map.secrets)).size).toBe(3);
    expect(plain((await store.log.read(id)).updates)).toEqual([[1]]);
    const [first] = await store.versions.list(id);
    expect([...await store.versions.read(id, first.id)]).toEqual([1]);
    expect(await store.documents.get("no\0such")).toBeUndefined();
  });

  it("keeps names as text", async () => {
    const { store, id } = await setUp(), name = "'); DROP TABLE log; -- $1 ?2 洞窟";
    await store.documents.rename(id, `${name}\0`);
    expect((await store.documents.get(id))!.name).toBe(name);
  });

  it("commits whatever a contributor is called", async () => {
    const { store, id } = await setUp(), next = seededRandom(1);
    const letters = Array.from({ length: LIMITS.nameLength }, () => 0x4e00 + next(20_000));
    const contributors = [{ name: String.fromCharCode(...letters), time: 1 }];
    const addition = { id, after: 1, updates: [bytes(2)], edit: { name: null, contributors } };
    expect(await store.log.append([addition])).toEqual(new Map([[id, 2]]));
  });

  it("numbers the rows of several writers without gaps", async () => {
    const { another, store, id } = await setUp(), { store: other } = await another();
    const second = await store.create("map", null, content());
    const numbers = await Promise.all(Array.from({ length: 40 }, async (_, i) => {
      const ids = i % 4 < 2 ? [id, second.id] : [second.id, id];
      const additions = ids.map((id) => ({ id, after: 1, updates: [bytes(i)] }));
      return (await (i % 2 ? store : other).log.append(additions)).get(id)!;
    }));
    const { seq, updates } = await store.log.read(id, 1);
    expect(seq).toBe(41);
    expect(numbers.map((number) => updates[number - 2][0])).toEqual([...Array(40).keys()]);
  });

  it("counts an edit as a change, and compaction as none", async () => {
    const { store, id } = await setUp(), updates = [bytes(2)];
    await store.log.append([{ id, after: 1, updates, edit: { ...edit, name: "Lair" } }]);
    await store.log.append([{ id, after: 2, updates }]);
    expect(await store.documents.get(id)).toMatchObject({ name: "Lair", seq: 3, edited: 2 });
  });

  it("takes nothing for a log that has gone or gone back, and still takes the rest", async () => {
    const { store, id } = await setUp(), behind = await store.create("map", null, content());
    const additions = [[id, 1], ["gone", 1], [behind.id, 5]] as const;
    const numbers = await store.log.append(
      additions.map(([id, after]) => ({ id, after, updates: [bytes(2)], edit })),
    );
    expect([...numbers]).toEqual([[id, 2]]);
    expect((await store.log.read(behind.id)).seq).toBe(1);
  });

  it("gives a checkpoint to a reader that is behind it, whatever order checkpoints come in", async () => {
    const { store, id } = await setUp();
    for (const n of [2, 3, 4]) await store.log.append([{ id, after: 1, updates: [bytes(n)] }]);
    await store.log.checkpoint(id, 3, joinParts([bytes(1, 2, 3)]));
    await store.log.checkpoint(id, 2, joinParts([bytes(1, 2)]));
    expect(plain((await store.log.read(id, 1)).updates)).toEqual([[1, 2, 3], [4]]);
    expect(plain((await store.log.read(id, 3)).updates)).toEqual([[4]]);
  });

  it.each([
    "UPDATE log SET checksum = 5 WHERE seq = 2",
    "DELETE FROM log WHERE seq = 1",
    "DELETE FROM log WHERE seq = 2",
    "DELETE FROM log WHERE seq = 3",
  ])("refuses a log after %s", async (damage) => {
    const { store, database, id } = await setUp();
    for (const n of [2, 3]) await store.log.append([{ id, after: 1, updates: [bytes(n)] }]);
    await database.run([[damage]]);
    await expect(store.log.read(id)).rejects.toThrow("damaged");
  });

  it("commits all of a transaction or none", async () => {
    const { store, database, id } = await setUp();
    const failing = database.run([["UPDATE documents SET name = 'x'"], [
      "INSERT INTO migrations VALUES (1)",
    ]]);
    await expect(failing).rejects.toThrow();
    expect((await store.documents.get(id))!.name).toBe("Cave");
  });

  it("credits each contributor to the version after their edit, then to its heir", async () => {
    const { store, id } = await setUp(), time = Date.now() + 1000;
    const contributors = [{ name: "Ann", time }, { name: "Bo", time: time + 1 }];
    await store.log.append([{
      id,
      after: 1,
      updates: [bytes(2)],
      edit: { ...edit, contributors },
    }]);
    const older = await store.versions.add(id, { ...version, time });
    const heir = await store.versions.add(id, { ...version, time: time + 5 });
    const credits = async () => (await store.versions.list(id)).map((each) => each.contributors);
    expect(await credits()).toEqual([["Bo"], ["Ann"], []]);
    await store.versions.remove(id, [{ id: older, heir }]);
    expect(await credits()).toEqual([["Ann", "Bo"], []]);
  });

  it("shows an image only to the map or project that was given it", async () => {
    const { store, map } = await setUp(), project = await store.create("project", null, content());
    const first = await store.create("map", project.id, content("A", ["aa"]));
    const second = await store.create("map", project.id, content("B"));
    expect([...(await store.images.get(first, "aa"))!]).toEqual([9, 9]);
    expect(await store.images.hashes(second)).toEqual(new Set(["aa"]));
    expect(await store.images.get(map, "aa")).toBeUndefined();
  });

  it("collects only old images that no version and no unversioned edit can name", async () => {
    const { store, map, id } = await setUp(), later = Date.now() + 1000;
    await store.images.add(map, content("", ["kept", "stray"]).images);
    await store.log.append([{ id, after: 1, updates: [bytes(2)], edit }]);
    expect(await store.images.collect(later)).toBe(0);
    await store.versions.add(id, { ...version, hashes: ["kept"], time: 1 });
    await store.versions.add(id, { ...version, seq: 2, time: 2 });
    expect(await store.images.collect(later - 60_000)).toBe(0);
    expect(await store.images.collect(later)).toBe(1);
    expect(await store.images.hashes(map)).toEqual(new Set(["kept"]));
  });

  it("deletes a project with its maps and the images that only they had", async () => {
    const { store, map } = await setUp(), project = await store.create("project", null, content());
    const level = await store.create("map", project.id, content("A", ["aa", "bb"]));
    await store.setThumbnail(level.id, { stamp: "1", data: bytes(1) });
    await store.images.add(map, content("", ["bb"]).images);
    await store.documents.delete(project.id);
    expect(await store.documents.all()).toEqual([map]);
    expect(await store.thumbnail(level.id)).toBeUndefined();
    expect(await store.images.collect(0)).toBe(1);
    expect(await store.images.get(map, "bb")).toBeDefined();
  });

  it("settles on one value when servers start together", async () => {
    const { another, store } = await setUp(), { store: other } = await another();
    const [a, b] = await Promise.all([store.settle("key", "a"), other.settle("key", "b")]);
    expect(a).toBe(b);
  });

  it("refuses data from a newer Grout, and leaves it alone", async () => {
    const { connect, store, database, map } = await setUp();
    await database.run([["INSERT INTO migrations VALUES ($1)", SCHEMA_NUMBER + 1]]);
    await expect(Store.open(await connect())).rejects.toThrow("newer Grout");
    expect(await store.documents.all()).toEqual([map]);
  });
}
