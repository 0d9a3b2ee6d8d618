import { describe, onTestFinished } from "vitest";
import { openSqlite } from "../../../server/store/sqlite.ts";
import { type NewDatabase, storeContract } from "./contract.ts";
import { severalServers } from "./several-servers.ts";

const newDatabase: NewDatabase = async () => {
  const folder = await Deno.makeTempDir();
  onTestFinished(() => Deno.remove(folder, { recursive: true }));
  return () => openSqlite(folder, { exclusive: false });
};

/** Within one process, SQLite can be given the channel that it otherwise lacks. */
const withChannel: NewDatabase = async () => {
  const connect = await newDatabase(), listeners = new Set<(text: string) => void>();
  // Switching a new file to WAL is the one thing that two connections cannot do at once.
  await (await connect()).close();
  return async () => {
    let own: unknown;
    const publish = (text: string) => listeners.forEach((hear) => hear !== own && hear(text));
    const listen = (hear: (text: string) => void) => listeners.add(own = hear);
    return { ...await connect(), channel: { publish, listen } };
  };
};

describe("the store on SQLite", () => storeContract(newDatabase));
describe("two servers on one database", () => severalServers(withChannel));
