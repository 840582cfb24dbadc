import { expose, transfer } from "comlink";
import { computePacked, largeBuffersIn } from "../index";

const compute: typeof computePacked = async (...given) => {
  const result = await computePacked(...given);
  return transfer(result, largeBuffersIn(result));
};

expose(compute);
