import { expect, it } from "vitest";
import * as links from "../../../shared/sync/link.ts";

it("reads back a link under a sub-path, with its place and with its secret in the fragment", () => {
  const link = {
    server: "https://a.test/b",
    kind: "map",
    id: "12",
    secret: "ab",
    at: { x: 0, y: -4 },
  } as const;
  expect(links.formatLink(link)).toBe("https://a.test/b/?map=12&at=0,-4#ab");
  expect(links.parseLink(links.formatLink(link))).toEqual(link);
});

it("reads back any key", () => {
  const secret = "a+b &=#%/";
  expect(links.findKey(links.homeLink({ server: "http://a.test", secret }))).toBe(secret);
});

it.each([
  ["level.tmx", "not a link"],
  ["http://a.test/#key=k", "not a link"],
  ["http://a.test/?map=12", "incomplete"],
  ["ftp://a.test/?map=12#ab", "http://"],
])("says what is wrong with %s", (address, message) => {
  expect(() => links.parseLink(address)).toThrow(message);
});

it("knows which addresses work only on this machine", () => {
  const hosts = ["localhost", "127.0.0.1", "[::1]", "192.168.1.2", "localhost.a.test"];
  expect(hosts.filter((host) => links.isLocalOnly(`http://${host}:8000/`))).toEqual(
    hosts.slice(0, 3),
  );
});
