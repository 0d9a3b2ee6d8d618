import type { Signal } from "@preact/signals";
import * as v from "valibot";
import * as is from "../shared/map/records/fields.ts";
import { remembered } from "./preferences.ts";

/** Each is dark enough to carry white letters. */
export const COLOURS = {
  Red: "#d1343e",
  Amber: "#b45f06",
  Green: "#1a8050",
  Teal: "#0b7f8c",
  Blue: "#1f6fd6",
  Violet: "#7449d9",
  Plum: "#a63bb8",
  Pink: "#c9317c",
};
const ANIMALS =
  "Badger Crane Falcon Fox Gecko Hare Heron Lynx Moth Newt Otter Owl Robin Seal Wren Yak".split(
    " ",
  );

function anyOf<Item>(items: readonly Item[]): Item {
  return items[Math.floor(Math.random() * items.length)];
}

function animalIn(colours: [string, string][]): { name: string; colour: string } {
  const [shade, colour] = anyOf(colours);
  return { name: `${shade} ${anyOf(ANIMALS)}`, colour };
}

const given = animalIn(Object.entries(COLOURS));

/** How teammates see me. Until I choose, I am a coloured animal. */
export const me: Signal<{ name: string; colour: string }> = remembered(
  "me",
  v.object({ name: is.name, colour: is.colour }),
  given,
);

/** On my first visit, those who are already in the map keep their colours, and I take another. */
export function standOutFrom(teammates: readonly { colour: string | null }[]): void {
  if (me.peek() !== given || teammates.length === 0) return;
  const isFree = (colour: string) => teammates.every((other) => other.colour !== colour);
  const free = Object.entries(COLOURS).filter(([, colour]) => isFree(colour));
  me.value = isFree(given.colour) || free.length === 0 ? { ...given } : animalIn(free);
}
