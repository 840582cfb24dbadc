/** How the session worker asks the page for a sandbox. */
export interface SandboxRequest {
  /** What it will run, by path. */
  code: Record<string, unknown>;
  calls: MessagePort;
  /** Carries the page's refusal, and the stop request to it. */
  control: MessagePort;
}
