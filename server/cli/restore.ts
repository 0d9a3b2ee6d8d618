import { GroutError, messageOf } from "../../shared/error.ts";
import { restoreBackup, type Storage } from "../backup/backup-file.ts";

export async function restore(path: string, storage: Storage): Promise<void> {
  await restoreBackup(path, storage).catch((error) => {
    throw new GroutError(`Cannot restore: ${messageOf(error)}`);
  });
  console.log(`Restored ${path}`);
}
