import { entriesOf } from "../formats/containers/zip";
import { collect } from "../formats/streams";
import { zipOf } from "../formats/write/zip";

/** From contents by name. */
export async function zipped(files) {
  const named = Object.entries(files).map(([name, bytes]) => ({
    name,
    content: new Blob([bytes]),
  }));
  return Buffer.from(await (await zipOf(named)).arrayBuffer());
}

/** A zip's texts by name, from a Blob or from bytes. */
export async function unzipped(zip) {
  const texts = {};
  for (const { path, chunks } of await entriesOf(new Blob([zip])))
    texts[path] = await (await collect(chunks)).text();
  return texts;
}
