import { expose } from "comlink";
import { scanService } from "../index";

expose(scanService);
