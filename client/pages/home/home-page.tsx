import { FolderPlus, KeyRound } from "lucide-preact";
import type { JSX } from "preact";
import { addProject, listAll } from "../../../shared/sync/api.ts";
import { findKey } from "../../../shared/sync/link.ts";
import { Button } from "../../controls/button.tsx";
import { askName, Dialog, DialogActions, openDialog } from "../../controls/dialog.tsx";
import { thisServer } from "../address.tsx";
import { useTitle } from "../message-page.tsx";
import { openMade, serverKey, setKey } from "../places.ts";
import { useFresh } from "../use-fresh.ts";
import { ListPage } from "./list-page.tsx";
import { listMine } from "./listing.ts";

export function HomePage(): JSX.Element {
  const key = serverKey.value, list = useFresh(() => listMine(key), [key]);
  useTitle("");

  async function newProject(): Promise<void> {
    const name = await askName("New project", "My game", "Create");
    if (name) openMade(await addProject(key!, name), key!);
  }

  return (
    <ListPage
      title={key ? "All maps" : "Maps you have opened"}
      list={list}
      project={null}
      place={key}
      actions={key
        ? (
          <Button icon={FolderPlus} tip="Maps that share art and links" onClick={newProject}>
            New project
          </Button>
        )
        : (
          <Button icon={KeyRound} tip="To make maps and see them all" onClick={askKey}>
            Enter the server's key
          </Button>
        )}
    >
      {key && (
        <Button kind="quiet" class="forget-key" onClick={() => setKey(null)}>
          Forget the server's key in this browser
        </Button>
      )}
    </ListPage>
  );
}

function askKey(): Promise<void> {
  let typed = "";
  async function check(close: () => void): Promise<void> {
    const secret = findKey(typed) ?? typed;
    await listAll({ server: thisServer(), secret });
    setKey(secret);
    close();
  }
  return openDialog((close) => (
    <Dialog
      title="The server's key"
      size="small"
      onSubmit={() => check(close)}
      actions={<DialogActions label="Use it" />}
    >
      <p>
        Grout prints an address with its key when it starts. Paste the address, or the key alone.
      </p>
      <input
        type="password"
        aria-label="Key"
        autofocus
        onInput={(event) => typed = event.currentTarget.value.trim()}
      />
    </Dialog>
  ));
}
