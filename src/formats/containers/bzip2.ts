import unbzip2 from "@openpgp/unbzip2-stream";
import { type Chunks, chunksOf, streamOf } from "../streams";

export const bunzip = (packed: Chunks): Chunks => chunksOf(unbzip2(streamOf(packed)));
