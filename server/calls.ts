import { GroutError, messageOf } from "../shared/error.ts";

/** Deno looks for ports in each property of a message, and so in each byte, but not inside a Set. */
type Envelope = Set<Message>;

interface Port {
  postMessage(envelope: Envelope, moved: ArrayBuffer[]): void;
  on(event: "message", listener: (envelope: Envelope) => void): unknown;
}

type Message =
  & { id: number }
  & ({ name: string; args: unknown[] } | { result: unknown } | { error: string; plain: boolean });

// deno-lint-ignore no-explicit-any
export type Functions = Record<string, (...args: any[]) => unknown>;

/** Copying more than this to another thread is a noticeable pause. */
const LARGE_BYTES = 1 << 20;
const handedOver = new WeakSet<ArrayBufferLike>();

/** Lets a call move these bytes to its thread and not copy them. They may then be empty here. */
export function handOver(bytes: Uint8Array): Uint8Array {
  if (bytes.buffer.byteLength > LARGE_BYTES) handedOver.add(bytes.buffer);
  return bytes;
}

function largeBuffersIn(value: unknown): ArrayBuffer[] {
  if (typeof value !== "object" || value === null) return [];
  if (value instanceof Uint8Array) {
    return value.buffer.byteLength > LARGE_BYTES ? [value.buffer as ArrayBuffer] : [];
  }
  return (value instanceof Map ? [...value.values()] : Object.values(value)).flatMap(
    largeBuffersIn,
  );
}

/** Calls between a worker and its parent, in either direction. A result is handed over. */
export class Calls<Theirs extends Functions> {
  readonly #port: Port;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #nextId = 0;
  #failure: Error | undefined;

  constructor(port: Port, ours: Functions = {}) {
    this.#port = port;
    port.on("message", async ([message]) => {
      const { id } = message;
      if ("name" in message) {
        try {
          const result = await ours[message.name](...message.args);
          this.#post({ id, result }, largeBuffersIn(result));
        } catch (error) {
          this.#post({ id, error: messageOf(error), plain: error instanceof GroutError });
        }
        return;
      }
      const call = this.#waiting.get(id);
      this.#waiting.delete(id);
      if ("result" in message) call?.resolve(message.result);
      else call?.reject(new (message.plain ? GroutError : Error)(message.error));
    });
  }

  call<Name extends keyof Theirs & string>(
    name: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = this.#nextId++, call = Promise.withResolvers<unknown>();
    this.#waiting.set(id, call);
    this.#post({ id, name, args }, largeBuffersIn(args).filter((each) => handedOver.has(each)));
    return call.promise as Promise<Awaited<ReturnType<Theirs[Name]>>>;
  }

  /** For when the other side has gone. */
  failAll(error: Error): void {
    this.#failure = error;
    for (const call of this.#waiting.values()) call.reject(error);
    this.#waiting.clear();
  }

  #post(message: Message, moved: ArrayBuffer[] = []): void {
    this.#port.postMessage(new Set([message]), [...new Set(moved)]);
  }
}
