// The bit-level half of deflate (RFC 1951): literals and copies in, Huffman-coded blocks out.

const END_OF_BLOCK = 256, LENGTH_SYMBOLS = 286, DISTANCE_SYMBOLS = 30, LONGEST_CODE = 15;
/** A token takes at most 48 bits, and a block's header under 200 bytes. */
const TOKEN_BYTES = 6, HEADER_BYTES = 256;
const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

const SHORTEST_COPY = 3, LONGEST_COPY = 258, LONGEST_COPY_SYMBOL = 285;

/**
 * A token is a byte as it is, or a copy. This adds those that copy 3 bytes or more from at most 32768
 * back, and returns the new count.
 */
export function addCopy(tokens: Int32Array, count: number, bytes: number, back: number): number {
  while (bytes > LONGEST_COPY) {
    const length = Math.min(LONGEST_COPY, bytes - SHORTEST_COPY);
    tokens[count++] = length << 16 | (back - 1);
    bytes -= length;
  }
  tokens[count] = bytes << 16 | (back - 1);
  return count + 1;
}

/** Lengths and distances come in ranges that double; each doubling has 2 ** `split` symbols. */
function extraBits(value: number, split: number): number {
  return Math.max(0, 31 - Math.clz32(value) - split);
}

function symbolOf(value: number, split: number): number {
  const extra = extraBits(value, split);
  return (extra << split) + (value >> extra);
}

/** By a copy's length: its symbol, and how many bits follow. The longest has a symbol to itself. */
const LENGTH_SYMBOL = new Uint16Array(LONGEST_COPY + 1).fill(LONGEST_COPY_SYMBOL);
const LENGTH_EXTRA = new Uint8Array(LONGEST_COPY + 1);
for (let length = SHORTEST_COPY; length < LONGEST_COPY; length++) {
  LENGTH_SYMBOL[length] = END_OF_BLOCK + 1 + symbolOf(length - SHORTEST_COPY, 2);
  LENGTH_EXTRA[length] = extraBits(length - SHORTEST_COPY, 2);
}

export class BlockWriter {
  #out = new Uint8Array();
  #size = 0;
  /** Bits that do not fill a byte yet, which the next block carries on from. */
  #pending = 0;
  #pendingBits = 0;

  write(tokens: Int32Array, isLast = false): Uint8Array {
    const lengths = new Uint32Array(LENGTH_SYMBOLS), distances = new Uint32Array(DISTANCE_SYMBOLS);
    // Every code needs two symbols to be complete.
    lengths[0] = lengths[END_OF_BLOCK] = 1;
    distances.fill(1, 0, 2);
    countSymbols(tokens, lengths, distances);
    this.#out = new Uint8Array(tokens.length * TOKEN_BYTES + HEADER_BYTES);
    this.#size = 0;
    const lengthCode = huffmanCode(lengths), distanceCode = huffmanCode(distances);
    this.#writeHeader(isLast, [...lengthCode.sizes, ...distanceCode.sizes]);
    this.#writeTokens(tokens, lengthCode, distanceCode);
    this.#put(lengthCode.bits[END_OF_BLOCK], lengthCode.sizes[END_OF_BLOCK]);
    if (isLast) this.#put(0, 7);
    return this.#out.subarray(0, this.#size);
  }

  /** Each symbol's size is written in four bits, which is simple and costs little a block. */
  #writeHeader(isLast: boolean, sizes: number[]): void {
    this.#put(isLast ? 0b101 : 0b100, 3);
    this.#put(LENGTH_SYMBOLS - 257, 5);
    this.#put(DISTANCE_SYMBOLS - 1, 5);
    this.#put(CODE_LENGTH_ORDER.length - 4, 4);
    for (const symbol of CODE_LENGTH_ORDER) this.#put(symbol < 16 ? 4 : 0, 3);
    for (const size of sizes) this.#put(reversed(size, 4), 4);
  }

  #writeTokens(tokens: Int32Array, lengths: Code, distances: Code): void {
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i];
      if (token < 256) this.#put(lengths.bits[token], lengths.sizes[token]);
      else {
        const length = token >> 16, back = token & 0xffff;
        this.#putRanged(
          lengths,
          LENGTH_SYMBOL[length],
          length - SHORTEST_COPY,
          LENGTH_EXTRA[length],
        );
        this.#putRanged(distances, symbolOf(back, 1), back, extraBits(back, 1));
      }
    }
  }

  #putRanged(code: Code, symbol: number, value: number, extra: number): void {
    this.#put(code.bits[symbol], code.sizes[symbol]);
    this.#put(value & ((1 << extra) - 1), extra);
  }

  /** At most 15 bits. Both bytes that they may fill are written, which saves a loop. */
  #put(bits: number, count: number): void {
    const all = this.#pending | bits << this.#pendingBits, total = this.#pendingBits + count;
    this.#out[this.#size] = all;
    this.#out[this.#size + 1] = all >> 8;
    this.#size += total >> 3;
    this.#pending = all >> (total & ~7);
    this.#pendingBits = total & 7;
  }
}

function countSymbols(tokens: Int32Array, lengths: Uint32Array, distances: Uint32Array): void {
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token < 256) lengths[token]++;
    else lengths[LENGTH_SYMBOL[token >> 16]]++, distances[symbolOf(token & 0xffff, 1)]++;
  }
}

interface Code {
  sizes: Uint8Array;
  bits: Uint16Array;
}

function reversed(bits: number, count: number): number {
  let result = 0;
  for (let bit = 0; bit < count; bit++) result = result << 1 | bits >> bit & 1;
  return result;
}

function huffmanCode(counts: Uint32Array): Code {
  const sizes = new Uint8Array(counts.length), bits = new Uint16Array(counts.length);
  const trees = [...counts].flatMap((weight, symbol) =>
    weight ? { weight, symbols: [symbol] } : []
  );
  trees.sort((a, b) => b.weight - a.weight);
  while (trees.length > 1) {
    const a = trees.pop()!, b = trees.pop()!;
    const joined = { weight: a.weight + b.weight, symbols: a.symbols.concat(b.symbols) };
    for (const symbol of joined.symbols) sizes[symbol]++;
    trees.splice(trees.findLastIndex(({ weight }) => weight > joined.weight) + 1, 0, joined);
  }
  // Evening out the counts makes the tree shallower.
  if (Math.max(...sizes) > LONGEST_CODE) {
    return huffmanCode(counts.map((count) => (count + 3) >> 2));
  }
  for (let size = 1, next = 0; size <= LONGEST_CODE; size++, next <<= 1) {
    for (let at = -1; (at = sizes.indexOf(size, at + 1)) >= 0;) bits[at] = reversed(next++, size);
  }
  return { sizes, bits };
}
