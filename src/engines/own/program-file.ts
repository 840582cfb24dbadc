/** A file's SHA-256, or undefined if it cannot be read. Only for Node. */
export function hashOfFile(file: string): string | undefined {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  try {
    return hash.update(process.getBuiltinModule("node:fs").readFileSync(file)).digest("hex");
  } catch {
    return undefined;
  }
}
