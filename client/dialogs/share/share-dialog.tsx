import { Copy, RefreshCw } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Point } from "../../../shared/map/rect.ts";
import { replaceLink } from "../../../shared/sync/api.ts";
import {
  findLink,
  formatLink,
  isLocalOnly,
  type Link,
  type Role,
} from "../../../shared/sync/link.ts";
import type { Details } from "../../../shared/sync/listing.ts";
import { Button, IconButton } from "../../controls/button.tsx";
import { copyText } from "../../controls/clipboard.ts";
import { askFirst, Dialog, openDialog } from "../../controls/dialog.tsx";
import { Checkbox, Segmented } from "../../controls/fields.tsx";
import { toast } from "../../controls/toast.tsx";
import { address, navigate } from "../../pages/address.tsx";
import { describeFully, noteOpened } from "../../pages/places.ts";

const ROLE_WORDS: [Role, string, string][] = [
  ["edit", "Edit link", "Paints with you, live."],
  ["view", "View link", "Watches and exports, but changes nothing."],
  ["owner", "Owner link", "Also replaces links and deletes. Keep it to yourself."],
];

/** What an open map adds to the dialog. */
interface OpenMapOptions {
  /** The cell that links can point at. */
  at: Point;
  /** Waited for before the link in use is replaced. */
  saved(): Promise<void>;
}

interface Shareable {
  /** How I ask about it. */
  link: Link;
  details: Details;
}

/** Shows the links of a map, of a project, or of a map and its project. */
export async function openShareDialog(links: Link[], open?: OpenMapOptions): Promise<void> {
  const all = await Promise.all(
    links.map(describeFully),
  );
  // A project's editors do not get its maps' own links.
  const first = all.filter(({ details }) => Object.keys(details.secrets).length > 0);
  await openDialog(() => <ShareDialog first={first} mapId={open && links[0].id} open={open} />);
}

function ShareDialog(
  { first, mapId, open }: { first: Shareable[]; mapId?: string; open?: OpenMapOptions },
): JSX.Element {
  const [all, setAll] = useState(first),
    [chosen, setChosen] = useState(0),
    [points, setPoints] = useState(false);
  const { link, details } = all[chosen], server = details.publicUrl ?? link.server;
  const target = points ? { kind: "map", id: mapId!, at: open!.at } as const : details;
  const urlOf = (secret: string) => formatLink({ ...target, server, secret });

  async function replace(role: Role, title: string): Promise<void> {
    const warning = "The old link stops working, and whoever is using it is cut off at once.";
    if (!await askFirst(`Replace the ${title.toLowerCase()}?`, warning, "Replace")) return;
    const old = details.secrets[role], here = findLink(address.value);
    if (here?.secret === old) await open?.saved();
    const replaced = await replaceLink(link, role), secret = replaced.secrets[role]!;
    setAll(all.map((each) => ({
      link: each.link.secret === old ? { ...each.link, secret } : each.link,
      details: each.details === details ? replaced : each.details,
    })));
    if (link.secret === old) noteOpened({ ...replaced, secret });
    if (here && here.secret === old) navigate(formatLink({ ...here, secret }), "replaceState");
    toast(`The ${title.toLowerCase()} is replaced. Send the new one to those who should keep it.`);
  }

  return (
    <Dialog title={`Share "${details.name}"`} class="share">
      {all.length > 1 && (
        <div class="row">
          <Segmented
            bare
            label="What to share"
            value={chosen}
            options={[{ value: 0, label: "This map only" }, {
              value: 1,
              label: "The whole project",
            }]}
            onCommit={setChosen}
          />
        </div>
      )}
      {isLocalOnly(server) && (
        <p class="notice warning">
          These links only work on this machine, as they name {new URL(server).hostname}.
        </p>
      )}
      {details.kind === "project" && <p class="muted">A project's links open every map in it.</p>}
      {ROLE_WORDS.map(([role, title, meaning]) =>
        details.secrets[role] && (
          <div key={role} class="share-link">
            <p>
              <strong>{title}</strong> <span class="muted">{meaning}</span>
            </p>
            <div class="row">
              <input
                type="text"
                readOnly
                aria-label={title}
                value={urlOf(details.secrets[role])}
                onFocus={(event) => event.currentTarget.select()}
              />
              <Button
                kind={role === "edit" ? "primary" : "plain"}
                icon={Copy}
                onClick={() => (copyText(urlOf(details.secrets[role]!)), toast(`${title} copied.`))}
              >
                Copy<span class="unseen">the {title.toLowerCase()}</span>
              </Button>
              {details.role === "owner" && (
                <IconButton
                  icon={RefreshCw}
                  label={`Replace the ${title.toLowerCase()}`}
                  onClick={() => replace(role, title)}
                />
              )}
            </div>
          </div>
        )
      )}
      {open && (
        <Checkbox
          label={`Open where I am looking, at cell ${open.at.x}, ${open.at.y}`}
          value={points}
          onCommit={setPoints}
        />
      )}
      <details open={isLocalOnly(server)}>
        <summary>How teammates get in</summary>
        <p>They need only a browser, a link, and a way to reach this server.</p>
        <p>
          <strong>On a LAN or VPN:</strong> start Grout with{" "}
          <code>--host 0.0.0.0</code>, and open the address that it prints.
        </p>
        <p>
          <strong>Over the internet:</strong>{" "}
          run a tunnel or a reverse proxy, and give its address with <code>--public-url</code>.
        </p>
      </details>
    </Dialog>
  );
}
