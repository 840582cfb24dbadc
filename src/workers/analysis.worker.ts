import { expose, transfer } from "comlink";
import { computePacked, handOver } from "../index";

const compute: typeof computePacked = async (...given) => {
  const result = await computePacked(...given);
  return transfer(result, handOver(result));
};

expose(compute);
