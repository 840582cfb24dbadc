import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { crc32, sha256 } from "./hashes";

const TEXT = "Zoë 😀".repeat(9000);
const EXPECTED = createHash("sha256").update(TEXT).digest("hex");

test("SHA-256 agrees with Node's, on a text and on chunks with other hashing between them", async () => {
  async function* chunks() {
    yield Buffer.from(TEXT).subarray(0, 3);
    expect(await sha256([TEXT])).toBe(EXPECTED);
    yield Buffer.from(TEXT).subarray(3);
  }
  expect(await sha256(chunks())).toBe(EXPECTED);
});

test("CRC-32 has the signed values that stored digests were made from", async () => {
  expect(await crc32(["123456789"])).toBe(0xcbf43926 | 0);
  expect(await crc32([Uint8Array.of(1, 2, 3), '["Zoë","😀"]'])).toBe(1051418538);
});
