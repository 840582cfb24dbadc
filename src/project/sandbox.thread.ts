// The worker in which the dashboard runs a user's code. scripts/sandbox.js makes one script of it.
import { handOver } from "./large-arrays";
import { type PackedPlan, unpacked } from "./packed-plan";
import { SANDBOXED } from "./sandboxed";

addEventListener(
  "message",
  ({ ports: [port] }) => {
    port.onmessage = ({ data: plan }: MessageEvent<PackedPlan>) => {
      try {
        const given = unpacked(plan, (progress) => port.postMessage({ progress }));
        const result = SANDBOXED[plan.analysisId](...given);
        port.postMessage({ result }, handOver(result));
      } catch (error) {
        const { name, message } = error as Error;
        port.postMessage({ error: { name, message } });
      }
    };
    port.postMessage({ isReady: true });
  },
  { once: true },
);
