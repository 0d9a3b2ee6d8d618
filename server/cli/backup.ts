import { GroutError, messageOf } from "../../shared/error.ts";
import { type Storage, writeBackup } from "../backup/backup-file.ts";

export async function backup(path: string, storage: Storage): Promise<void> {
  await writeBackup(path, storage).catch((error) => {
    throw new GroutError(`Cannot back up: ${messageOf(error)}`);
  });
  console.log(`Backed up to ${path}`);
}
