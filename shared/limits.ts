const MB = 1024 * 1024;

/** Every limit, each well above real use. docs/limits.md says what happens past one. */
export const LIMITS = {
  /** Cell coordinates lie in [-coordinate, coordinate), so a chunk's key is a small integer. */
  coordinate: 500_000,
  /** Cells along one side of a map. */
  mapSide: 65_536,
  /** Cells in one layer: 8192 x 8192. */
  mapCells: 8192 * 8192,
  /** Cells in all the layers of one file to import or export. */
  fileCells: 4 * 8192 * 8192,
  layers: 1024,
  /** Pixels along one side of a tile or cell. */
  tileSide: 16_384,
  /** Pixels in one image, read or written: 16384 x 16384. */
  imagePixels: 16_384 * 16_384,
  imageBytes: 128 * MB,
  /** One file to import, or all that one archive unpacks to. */
  fileBytes: 512 * MB,
  /** Characters in a name. */
  nameLength: 1000,
  /** Steps that one person can undo. */
  undoSteps: 10_000,
  /** One map's encoded document. */
  documentBytes: 256 * MB,
  /** The Yjs items in it: one for each painted chunk, each record and each change to a field. */
  documentItems: 4_000_000,
  /** One websocket message, and one from a view link. */
  messageBytes: 128 * MB,
  viewerMessageBytes: 16 * MB,
  messageItems: 1_000_000,
  /** Messages from one socket in a second, and how many may come at once. */
  messageRate: 5000,
  messageBurst: 50_000,
  /** One person's name, cursor and selection, as JSON. */
  presenceBytes: 4096,
  /** How deeply lists and objects nest in one value of a document. */
  valueDepth: 200,
  /** What may wait to be sent to one socket, beyond the map itself. */
  backlogBytes: 16 * MB,
  /** All the uploads that the server is working on at one time. */
  uploadingBytes: 1024 * MB,
  connections: 10_000,
  connectionsPerMap: 1000,
  /** Different wrong secrets from one address in a minute. */
  failedSecrets: 100,
  /** One export, import or thumbnail on the server, and how many of one map's may wait. */
  jobSeconds: 120,
  jobHeapMegabytes: 2048,
  waitingJobs: 500,
} as const;
