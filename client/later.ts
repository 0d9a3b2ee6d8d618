// All that the page loads after it opens. It is one bundle, because each further one splits what
// opening a map loads into more and smaller files, which compress worse.
export * from "./commands/palette.tsx";
export * from "./commands/sheet.tsx";
export * from "./dialogs/collision/collision-dialog.tsx";
export * from "./dialogs/me-dialog.tsx";
export * from "./dialogs/new-map-dialog.tsx";
export * from "./dialogs/resize-dialog.tsx";
export * from "./dialogs/share/share-map.ts";
export * from "./dialogs/sheet/recut-dialog.tsx";
export * from "./dialogs/sheet/sheet-dialog.tsx";
export * from "./dialogs/terrain/terrain-dialog.tsx";
export * from "./files/export-dialog.tsx";
export * from "./files/exporting.ts";
export * from "./files/importing.ts";
export * from "./pages/home/read-whole.ts";
export * from "./panels/palette/pick-tiles.tsx";
export * from "./panels/properties/property-dialog.tsx";
export * from "./team/history/history-panel.tsx";
export * from "./team/history/version-actions.ts";
export { decodePng } from "../shared/picture/png.ts";
