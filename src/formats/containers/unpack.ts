import { InputError } from "../../trace/errors";
import type { Limits } from "../limits";
import { CLUTTER, hexOf } from "../signatures";
import { type Entry, peek } from "../streams";
import { CONTAINERS, type Container } from "./container";

const HEAD_BYTES = 2 ** 16;

export interface Visitor {
  limits: Limits;
  /** Whether to look at what is at this path inside the file. */
  wants(path: string): boolean;
  read(entry: Entry, head: Uint8Array): Promise<void>;
  fail(path: string, error: InputError): void;
}

/** Takes a file out of its containers. A bad entry is reported, and the others are still visited. */
export async function unpack(
  entry: Entry,
  visitor: Visitor,
  within: Container[] = [],
): Promise<void> {
  const iterator = entry.chunks[Symbol.asyncIterator]();
  try {
    const { head, whole } = await peek(iterator, HEAD_BYTES);
    const hex = hexOf(head);
    const container = CONTAINERS.find(({ signature }) => signature.test(hex));
    if (!container || entry.isDocument)
      return await visitor.read({ ...entry, chunks: whole }, head);

    if (container.exclusive && within.includes(container)) {
      throw new InputError(`is a ${container.name} inside another. Unpack the outer one first.`);
    }
    const { nesting } = visitor.limits;
    let visited = 0;
    for await (const inner of withDecodeErrors(
      container.name,
      (await container.load())(whole, visitor.limits),
    )) {
      if (CLUTTER.test(inner.path)) continue;
      if (within.length >= nesting && !inner.isDocument) {
        throw new InputError(`has archives nested more than ${nesting} deep. Unpack it first.`);
      }
      visited++;
      const path = [entry.path, inner.path].filter(Boolean).join("/");
      const chunks = withDecodeErrors(container.name, inner.chunks);
      if (visitor.wants(path))
        await unpack({ ...inner, path, chunks }, visitor, [...within, container]);
    }
    if (visited === 0) throw new InputError(`is a ${container.name} with no file in it.`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    visitor.fail(entry.path, error);
  } finally {
    await iterator.return?.();
  }
}

/** Reports any error from a decoder as a damaged file. */
async function* withDecodeErrors<T>(container: string, items: AsyncIterable<T>): AsyncIterable<T> {
  try {
    yield* items;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `is a ${container} that is cut short or damaged. Download or copy it again.`,
    );
  }
}
