import { expose } from "comlink";
import { computePacked } from "../index";

expose(computePacked);
