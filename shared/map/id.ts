/** A non-zero unsigned 32-bit number. 0 stands for "none". */
export type Id = number;

export function randomId(): Id {
  return crypto.getRandomValues(new Uint32Array(1))[0] || 1;
}

/**
 * An id that follows from what a thing is (FNV-1a), so that reading a file twice gives the same map,
 * and two maps that use one tileset give it one id.
 */
export function stableId(...parts: (string | number)[]): Id {
  const text = parts.join("\0");
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0 || 1;
}
