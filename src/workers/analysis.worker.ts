import { expose } from "comlink";
import { computePacked } from "../index";
import { moved } from "./transfer";

const compute: typeof computePacked = (...given) => computePacked(...given).then(moved);

expose(compute);
