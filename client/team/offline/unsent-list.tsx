import { CloudOff } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../controls/button.tsx";
import { thisServer } from "../../pages/address.tsx";
import { useFresh } from "../../pages/use-fresh.ts";
import { dayAndTime } from "../times.ts";
import { type CopyKey, listUnsent, removeCopy, transact } from "./copy-store.ts";
import { askToDiscard, downloadCopy } from "./rescue.ts";

/** Younger edits are most likely on their way from another tab. */
const ON_THEIR_WAY_MS = 2000;

/** For the home page: the maps of which this browser holds edits that the server lacks. */
export function UnsentList(): JSX.Element {
  const { value = [], refresh } = useFresh(() => listUnsent(thisServer()), []);
  const stuck = value.filter(({ since, refused }) =>
    refused.length > 0 || Date.now() - since > ON_THEIR_WAY_MS
  );

  async function discard(map: CopyKey): Promise<void> {
    if (await askToDiscard()) await transact("readwrite", (tables) => removeCopy(tables, map));
    await refresh();
  }

  return (
    <>
      {stuck.map(({ map, name, since }) => (
        <div key={map[1]} class="notice warning unsent-notice" role="group" aria-label={name}>
          <CloudOff />
          <p class="grow">
            <strong>{name || "Untitled"}</strong> has edits that are only in this browser{" "}
            ({dayAndTime(since)}). They merge when you open it with a link that edits it.
          </p>
          <Button
            onClick={() =>
              downloadCopy(map)}
          >
            Download my copy
          </Button>
          <Button
            onClick={() =>
              discard(map)}
          >
            Discard…
          </Button>
        </div>
      ))}
    </>
  );
}
