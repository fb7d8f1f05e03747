// A file's contents are a Uint8Array, which is never changed once it is made.

export const encode = (text) => new TextEncoder().encode(text);

export const sameBytes = (a, b) =>
  a === b || (a?.length === b?.length && a.every((byte, i) => byte === b[i]));

// Gives undefined unless the bytes are UTF-8 text.
export function decode(bytes) {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export const base64 = (bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

export const formatSize = (size) =>
  size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`;
