import { createHash } from "node:crypto";

const PIECE = 2 ** 26;

/** An array's bytes, in pieces small enough for one read, write or hash. */
export function piecesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array[] {
  return Array.from(
    { length: Math.ceil(byteLength / PIECE) },
    (_, i) =>
      new Uint8Array(buffer, byteOffset + i * PIECE, Math.min(PIECE, byteLength - i * PIECE)),
  );
}

const CHECKSUM_BYTES = 32;

const checksumOf = (bytes: Uint8Array): Buffer => createHash("sha256").update(bytes).digest();

/** An array's bytes, and after them their SHA-256. */
export function withChecksum({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  return Buffer.concat([bytes, checksumOf(bytes)]);
}

/** The bytes that `withChecksum` was given, or undefined if they are damaged. */
export function verified(stored: Buffer): Buffer | undefined {
  const bytes = stored.subarray(0, -CHECKSUM_BYTES);
  return checksumOf(bytes).equals(stored.subarray(-CHECKSUM_BYTES)) ? bytes : undefined;
}
