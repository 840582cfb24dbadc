import { expose, transfer } from "comlink";
import { type Loader, loader, memoryOf } from "../index";

// The columns move to the caller's thread, and are not copied.
expose({
  hash: loader.hash,
  async load(...given) {
    const imported = await loader.load(...given);
    return transfer(imported, memoryOf(imported.datasets.map(({ trace }) => trace)));
  },
  async sample(id) {
    const trace = await loader.sample(id);
    return transfer(trace, memoryOf([trace]));
  },
} satisfies Loader);
